if HAVE_GTK
module_PROGRAMS += lib/chat-tilemap/window.so
endif
lib_chat_tilemap_window_so_CPPFLAGS = $(AM_CPPFLAGS) $(GTK_CFLAGS)
lib_chat_tilemap_window_so_LDFLAGS = $(MODULE_LINKING)
lib_chat_tilemap_window_so_LDADD = $(GTK_LIBS) -lm
lib_chat_tilemap_window_so_SOURCES = viewer/window/module.c viewer/window/parts.h viewer/window/tool.h
lib_chat_tilemap_window_so_SOURCES += viewer/window/actions.c viewer/window/actions.h
lib_chat_tilemap_window_so_SOURCES += viewer/window/bar.c
lib_chat_tilemap_window_so_SOURCES += viewer/window/canvas-draw.c viewer/window/canvas-private.h
lib_chat_tilemap_window_so_SOURCES += viewer/window/canvas-input.c
lib_chat_tilemap_window_so_SOURCES += viewer/window/canvas.c viewer/window/canvas.h
lib_chat_tilemap_window_so_SOURCES += viewer/window/layout.c viewer/window/layout.h
lib_chat_tilemap_window_so_SOURCES += viewer/window/loading.c viewer/window/loading.h
lib_chat_tilemap_window_so_SOURCES += viewer/window/menu.c
lib_chat_tilemap_window_so_SOURCES += viewer/window/overlay.c viewer/window/overlay.h
lib_chat_tilemap_window_so_SOURCES += viewer/window/viewport.c viewer/window/viewport.h
lib_chat_tilemap_window_so_SOURCES += viewer/window/watch.c viewer/window/watch.h
lib_chat_tilemap_window_so_SOURCES += viewer/window/widgets.c viewer/window/widgets.h
lib_chat_tilemap_window_so_SOURCES += viewer/window/window.c viewer/window/window.h
lib_chat_tilemap_window_so_SOURCES += viewer/window/zoom.c
