if HAVE_GTK
module_PROGRAMS += lib/chat-tilemap/window.so
endif
lib_chat_tilemap_window_so_CPPFLAGS = $(AM_CPPFLAGS) $(GTK_CFLAGS)
lib_chat_tilemap_window_so_LDFLAGS = $(MODULE_LINKING)
lib_chat_tilemap_window_so_LDADD = $(GTK_LIBS) -lm
lib_chat_tilemap_window_so_SOURCES = viewer/window/module.c
lib_chat_tilemap_window_so_SOURCES += viewer/window/widgets.c viewer/window/widgets.h
include viewer/window/canvas/Makefile.am.inc
include viewer/window/shell/Makefile.am.inc
include viewer/window/parts/Makefile.am.inc
include viewer/window/editor/Makefile.am.inc
include viewer/window/table/Makefile.am.inc
