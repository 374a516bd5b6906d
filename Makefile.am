# One Makefile, with a fragment for each folder. The build tree has the layout of an installation (bin/, lib/), so
# the program and the plugins find each other in the same way before and after `make install`.

AM_CPPFLAGS = -I$(top_srcdir) -D_GNU_SOURCE -DBINDIR='"$(bindir)"' -DLIBDIR='"$(libdir)"' \
  $(GLIB_CFLAGS) $(XML_CFLAGS) $(JANSSON_CFLAGS) $(CAIRO_CFLAGS)
AM_CFLAGS = -std=c11 -fPIC -fno-semantic-interposition $(WARN_CFLAGS)
AM_LDFLAGS = -Wl,--as-needed
ARFLAGS = cr

# A module is opened by the program when first needed, and calls back into it.
moduledir = $(libdir)/chat-tilemap
MODULE_LINKING = $(AM_LDFLAGS) -shared

# A plugin lives in a chat client. It takes what it calls from these libraries, and exports none of it.
PLUGIN_ARCHIVES = plugin/libcore.a map/libmap.a data/libdata.a base/libbase.a
PLUGIN_LINKING = $(AM_LDFLAGS) -shared -Wl,--exclude-libs,ALL
PLUGIN_LIBS = $(PLUGIN_ARCHIVES) $(GLIB_LIBS) $(XML_LIBS) $(ZLIB_LIBS) -lm

# The program, the unit tests and the benchmarks hold these libraries whole, because modules call into them.
PROGRAM_ARCHIVES = viewer/libviewer.a render/librender.a fetch/libfetch.a plugin/libcore.a map/libmap.a \
  data/libdata.a base/libbase.a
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
EXTRA_DIST = LICENSE autogen.sh docs scripts

include base/Makefile.am.inc
include data/Makefile.am.inc
include map/Makefile.am.inc
include fetch/Makefile.am.inc
include render/Makefile.am.inc
include render/decoder/Makefile.am.inc
include plugin/Makefile.am.inc
include viewer/Makefile.am.inc
include viewer/window/Makefile.am.inc
include tests/Makefile.am.inc
include tests/fuzz/Makefile.am.inc
