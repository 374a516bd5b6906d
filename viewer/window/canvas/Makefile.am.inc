lib_chat_tilemap_window_so_SOURCES += viewer/window/canvas/canvas.c viewer/window/canvas/canvas.h
lib_chat_tilemap_window_so_SOURCES += viewer/window/canvas/draw.c viewer/window/canvas/draw.h
lib_chat_tilemap_window_so_SOURCES += viewer/window/canvas/input.c viewer/window/canvas/input.h
lib_chat_tilemap_window_so_SOURCES += viewer/window/canvas/pen.c viewer/window/canvas/pen.h
lib_chat_tilemap_window_so_SOURCES += viewer/window/canvas/state.h
lib_chat_tilemap_window_so_SOURCES += viewer/window/canvas/tool.h
lib_chat_tilemap_window_so_SOURCES += viewer/window/canvas/viewport.c viewer/window/canvas/viewport.h
