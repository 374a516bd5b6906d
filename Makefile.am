# One Makefile, with a fragment for each folder. The build tree has the layout of an installation (bin/, lib/), so
# the program and the plugins find each other in the same way before and after `make install`.

AM_CPPFLAGS = -I$(top_srcdir) -D_GNU_SOURCE -DBINDIR='"$(bindir)"' -DLIBDIR='"$(libdir)"' \
  $(GLIB_CFLAGS) $(XML_CFLAGS) $(JANSSON_CFLAGS) $(CAIRO_CFLAGS)
AM_CFLAGS = -std=c11 -fPIC -fno-semantic-interposition $(WARN_CFLAGS)
AM_LDFLAGS = -Wl,--as-needed
ARFLAGS = cr

# A module is opened by the program when first needed, and calls back into it.
moduledir = $(libdir)/chat-tilemap
# A small module needs libc only for a weak symbol, which --as-needed does not count, but Debian's policy does.
MODULE_LINKING = $(AM_LDFLAGS) -shared -Wl,--push-state,--no-as-needed,-lc,--pop-state

# A plugin lives in a chat client. It takes what it calls from these libraries, and exports none of it.
PLUGIN_ARCHIVES = plugin/libcore.a table/libtable.a map/libmap.a chat/libchat.a data/libdata.a base/libbase.a
PLUGIN_LINKING = $(AM_LDFLAGS) -shared -Wl,--exclude-libs,ALL
PLUGIN_LIBS = $(PLUGIN_ARCHIVES) $(GLIB_LIBS) $(XML_LIBS) $(ZLIB_LIBS) -lm

# The program, the unit tests and the benchmarks hold these libraries whole, because modules call into them.
PROGRAM_ARCHIVES = viewer/libviewer.a render/librender.a fetch/libfetch.a plugin/libcore.a table/libtable.a \
  map/libmap.a chat/libchat.a data/libdata.a base/libbase.a
PROGRAM_LINKING = $(AM_LDFLAGS) -Wl,--export-dynamic -Wl,--whole-archive $(PROGRAM_ARCHIVES) -Wl,--no-whole-archive
PROGRAM_LIBS = $(GLIB_LIBS) $(GMODULE_LIBS) $(XML_LIBS) $(ZLIB_LIBS) $(ZSTD_LIBS) $(JANSSON_LIBS) $(CAIRO_LIBS) \
  $(DEFLATE_LIBS) -lm

bin_PROGRAMS =
module_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
noinst_LIBRARIES =
BUILT_SOURCES =
CLEANFILES = $(EXTRA_PROGRAMS)
EXTRA_DIST = .ci .clang-format .clang-tidy .gitignore LICENSE autogen.sh docs scripts setup.cfg

include base/Makefile.am.inc
include data/Makefile.am.inc
include data/desktop/Makefile.am.inc
include chat/Makefile.am.inc
include map/Makefile.am.inc
include table/Makefile.am.inc
include table/repost/Makefile.am.inc
include fetch/Makefile.am.inc
include render/Makefile.am.inc
include plugin/Makefile.am.inc
include viewer/Makefile.am.inc
include viewer/web/Makefile.am.inc
include viewer/window/Makefile.am.inc
include tests/Makefile.am.inc
include tests/fuzz/Makefile.am.inc

# The manual keeps the shape that it has in the source, so that its links hold.
MANUAL = $(patsubst $(srcdir)/%,%,$(wildcard $(srcdir)/*.md $(srcdir)/docs/*.md $(srcdir)/docs/images/*))
EXTRA_DIST += $(filter-out docs/%,$(MANUAL))
EXTRA_DIST += debian/changelog debian/control debian/copyright debian/rules debian/source/format
EXTRA_DIST += $(patsubst $(srcdir)/%,%,$(wildcard $(srcdir)/debian/*.install))
dist_man1_MANS = docs/tilemap.1

install-data-local:
	$(MKDIR_P) "$(DESTDIR)$(docdir)/docs/images"
	@for file in $(MANUAL); do $(INSTALL_DATA) "$(srcdir)/$$file" "$(DESTDIR)$(docdir)/$$file" || exit 1; done

uninstall-local:
	@for file in $(MANUAL); do rm -f "$(DESTDIR)$(docdir)/$$file" || exit 1; done

# Under DESTDIR the caches are the package manager's job.
UPDATE_CACHES = test -n "$(DESTDIR)" || $(srcdir)/scripts/update-desktop-caches "$(datadir)"

install-data-hook:
	@$(UPDATE_CACHES)
	@test -n "$(DESTDIR)" || echo "Run $(bindir)/tilemap doctor: it says how to make each chat client load its plugin."

uninstall-hook:
	@$(UPDATE_CACHES)
	@for folder in "$(moduledir)" "$(exampledir)" "$(pkgdatadir)" "$(docdir)/docs/images" "$(docdir)/docs" "$(docdir)"; do \
	  rmdir "$(DESTDIR)$$folder" 2>/dev/null || :; \
	done

# The parts find each other by their layout, so the prefix that they were built for does not matter.
USER_LAYOUT = bindir=/bin libdir=/lib datadir=/share mandir=/share/man docdir=/share/doc

.PHONY: install-user uninstall-user
install-user: all
	@stage=$$(mktemp -d) && trap 'rm -rf "$$stage"' EXIT && \
	  $(MAKE) install-exec install-data DESTDIR="$$stage" $(USER_LAYOUT) >/dev/null && \
	  $(PYTHON) -B $(srcdir)/scripts/user-install install "$$stage"

uninstall-user:
	@$(PYTHON) -B $(srcdir)/scripts/user-install uninstall

dist-hook:
	find "$(distdir)" -name __pycache__ -prune -exec sh -c 'chmod -R u+w "$$1/.." && rm -r "$$1"' sh {} ';'
