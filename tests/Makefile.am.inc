EXTRA_DIST += tests/cli tests/e2e $(patsubst $(srcdir)/%,%,$(wildcard $(srcdir)/tests/debian13))
EXTRA_DIST += tests/data
EXTRA_DIST += tests/samples

if HAVE_CHECK
check_PROGRAMS += tests/unit-tests
endif
tests_unit_tests_CPPFLAGS = $(AM_CPPFLAGS) $(CHECK_CFLAGS) -DSRCDIR='"$(top_srcdir)"'
tests_unit_tests_LDFLAGS = $(PROGRAM_LINKING)
tests_unit_tests_LDADD = $(PROGRAM_LIBS) $(CHECK_LIBS) $(SECCOMP_LIBS)
EXTRA_tests_unit_tests_DEPENDENCIES = $(PROGRAM_ARCHIVES)
tests_unit_tests_SOURCES = tests/unit/main.c tests/unit/suite.h
include tests/unit/base/Makefile.am.inc
include tests/unit/chat/Makefile.am.inc
include tests/unit/map/Makefile.am.inc
include tests/unit/table/Makefile.am.inc
include tests/unit/fetch/Makefile.am.inc
include tests/unit/render/Makefile.am.inc
include tests/unit/plugin/Makefile.am.inc
include tests/unit/plugin/core/maps/Makefile.am.inc
include tests/unit/plugin/core/posting/Makefile.am.inc
include tests/unit/plugin/core/sharing/Makefile.am.inc
include tests/unit/viewer/Makefile.am.inc

EXTRA_PROGRAMS += tests/bench-all
tests_bench_all_CPPFLAGS = $(AM_CPPFLAGS) -DSRCDIR='"$(top_srcdir)"'
tests_bench_all_LDFLAGS = $(PROGRAM_LINKING)
tests_bench_all_LDADD = $(PROGRAM_LIBS)
EXTRA_tests_bench_all_DEPENDENCIES = $(PROGRAM_ARCHIVES)
tests_bench_all_SOURCES = tests/bench/bench.c tests/bench/bench.h
tests_bench_all_SOURCES += tests/bench/bench-core.c
tests_bench_all_SOURCES += tests/bench/bench-choice.c
tests_bench_all_SOURCES += tests/bench/bench-growtopia.c
tests_bench_all_SOURCES += tests/bench/bench-edit.c
tests_bench_all_SOURCES += tests/bench/bench-table.c
tests_bench_all_SOURCES += tests/bench/bench-sight.c
tests_bench_all_SOURCES += tests/bench/bench-frame.c
tests_bench_all_SOURCES += tests/bench/bench-picture.c

EXTRA_PROGRAMS += tests/empty-window
tests_empty_window_CPPFLAGS = $(GTK_CFLAGS)
tests_empty_window_LDADD = $(GTK_LIBS)
tests_empty_window_SOURCES = tests/bench/empty-window.c
EXTRA_DIST += $(patsubst $(srcdir)/%,%,$(wildcard $(srcdir)/tests/bench/*.py))
if HAVE_GTK
BENCH_PEERS = tests/empty-window
endif

# Benchmarks of whole processes are the scripts tests/bench/bench_*.py.
.PHONY: bench
bench: all tests/bench-all $(BENCH_PEERS)
	tests/bench-all
	for script in $(top_srcdir)/tests/bench/bench_*.py; do \
	  TILEMAP_BUILD=$(abs_top_builddir) $(PYTHON) -B $$script || exit 1; \
	done

# `make check` runs the tests that need no chat client. scripts/check runs them all.
EXTRA_DIST += tests/run.py
check-local: all $(check_PROGRAMS)
	cd $(top_srcdir) && TILEMAP_BUILD=$(abs_top_builddir) $(PYTHON) -B -m tests.run $(CHECK_PARTS)
CHECK_PARTS = tests/unit tests/cli
