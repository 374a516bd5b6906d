EXTRA_DIST += tests/cli tests/e2e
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
tests_unit_tests_SOURCES += tests/unit/base/test-link.c
tests_unit_tests_SOURCES += tests/unit/base/test-location.c
tests_unit_tests_SOURCES += tests/unit/base/test-settings.c
tests_unit_tests_SOURCES += tests/unit/base/test-text.c
tests_unit_tests_SOURCES += tests/unit/fetch/test-address.c
tests_unit_tests_SOURCES += tests/unit/fetch/test-http.c
tests_unit_tests_SOURCES += tests/unit/fetch/test-policy.c
tests_unit_tests_SOURCES += tests/unit/viewer/test-stream.c
tests_unit_tests_SOURCES += tests/unit/render/test-decode.c render/decoder/confine.c
tests_unit_tests_SOURCES += tests/unit/map/test-cells.c
tests_unit_tests_SOURCES += tests/unit/render/test-scene.c
tests_unit_tests_SOURCES += tests/unit/render/test-painter.c
tests_unit_tests_SOURCES += tests/unit/render/test-export.c
tests_unit_tests_SOURCES += tests/unit/render/test-deflate.c
tests_unit_tests_SOURCES += tests/unit/render/scenes.h
tests_unit_tests_SOURCES += tests/unit/render/scenes.c
tests_unit_tests_SOURCES += tests/unit/plugin/core/fake.c
tests_unit_tests_SOURCES += tests/unit/plugin/core/fake.h
tests_unit_tests_SOURCES += tests/unit/plugin/core/test-adapter.c
tests_unit_tests_SOURCES += tests/unit/plugin/core/test-core.c
tests_unit_tests_SOURCES += tests/unit/plugin/core/test-joiner.c
tests_unit_tests_SOURCES += tests/unit/plugin/core/test-posting.c
tests_unit_tests_SOURCES += tests/unit/plugin/core/test-previews.c
tests_unit_tests_SOURCES += tests/unit/plugin/core/test-store.c
tests_unit_tests_SOURCES += tests/unit/plugin/core/test-viewer.c
tests_unit_tests_SOURCES += tests/unit/map/test-animation.c
tests_unit_tests_SOURCES += tests/unit/map/test-autotile.c
tests_unit_tests_SOURCES += tests/unit/map/test-choice.c
tests_unit_tests_SOURCES += tests/unit/map/test-walk.c
tests_unit_tests_SOURCES += tests/unit/map/maps.h
tests_unit_tests_SOURCES += tests/unit/map/formats/test-defs.c
tests_unit_tests_SOURCES += tests/unit/map/formats/test-town.c
tests_unit_tests_SOURCES += tests/unit/map/formats/test-growtopia.c
tests_unit_tests_SOURCES += tests/unit/map/test-find.c tests/unit/map/test-inspect.c
tests_unit_tests_SOURCES += tests/unit/map/village.c tests/unit/map/village.h
tests_unit_tests_SOURCES += tests/unit/viewer/window/test-viewport.c viewer/window/viewport.c
tests_unit_tests_SOURCES += tests/unit/map/test-grid.c
tests_unit_tests_SOURCES += tests/unit/map/formats/tiled/test-tiled.c
tests_unit_tests_SOURCES += tests/unit/render/test-export-tiled.c
tests_unit_tests_SOURCES += tests/unit/map/formats/test-tag.c
tests_unit_tests_SOURCES += tests/unit/map/formats/test-gmcp.c
tests_unit_tests_SOURCES += tests/unit/map/edit/test-edit.c
tests_unit_tests_SOURCES += tests/unit/viewer/test-draft.c
tests_unit_tests_SOURCES += tests/unit/map/table/test-token.c
tests_unit_tests_SOURCES += tests/unit/render/test-table.c
tests_unit_tests_SOURCES += tests/unit/plugin/core/party.c tests/unit/plugin/core/party.h
tests_unit_tests_SOURCES += tests/unit/plugin/core/test-tables.c tests/unit/plugin/core/test-table-sender.c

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
tests_bench_all_SOURCES += tests/bench/bench-frame.c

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
