lib_chat_tilemap_window_so_SOURCES += viewer/window/table/fog.c
lib_chat_tilemap_window_so_SOURCES += viewer/window/table/pings.c
lib_chat_tilemap_window_so_SOURCES += viewer/window/table/table.c viewer/window/table/table.h
lib_chat_tilemap_window_so_SOURCES += viewer/window/table/tokens.c
