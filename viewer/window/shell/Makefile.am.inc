lib_chat_tilemap_window_so_SOURCES += viewer/window/shell/actions.c viewer/window/shell/actions.h
lib_chat_tilemap_window_so_SOURCES += viewer/window/shell/feed.c viewer/window/shell/feed.h
lib_chat_tilemap_window_so_SOURCES += viewer/window/shell/layout.c viewer/window/shell/layout.h
lib_chat_tilemap_window_so_SOURCES += viewer/window/shell/shell.c viewer/window/shell/shell.h
lib_chat_tilemap_window_so_SOURCES += viewer/load/watch.c viewer/load/watch.h
