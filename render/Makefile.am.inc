noinst_LIBRARIES += render/librender.a
render_librender_a_SOURCES = render/art.c render/art.h
render_librender_a_SOURCES += render/box.c render/box.h
render_librender_a_SOURCES += render/cairo-auto.h
render_librender_a_SOURCES += render/census.c render/census.h
render_librender_a_SOURCES += render/fog.c render/fog.h
render_librender_a_SOURCES += render/ink.c render/ink.h
render_librender_a_SOURCES += render/label.c render/label.h
render_librender_a_SOURCES += render/piece.c render/piece.h
render_librender_a_SOURCES += render/dots.c render/dots.h
render_librender_a_SOURCES += render/floor.c
render_librender_a_SOURCES += render/frame.c render/frame.h
render_librender_a_SOURCES += render/means.c render/means.h
render_librender_a_SOURCES += render/motion.c
render_librender_a_SOURCES += render/objects.c render/objects.h
render_librender_a_SOURCES += render/outline.c render/outline.h
render_librender_a_SOURCES += render/overview.c render/overview.h
render_librender_a_SOURCES += render/painter.c render/painter.h
render_librender_a_SOURCES += render/pixels.c render/pixels.h
render_librender_a_SOURCES += render/poster.c render/poster.h
render_librender_a_SOURCES += render/preview.c render/preview.h
render_librender_a_SOURCES += render/resample.c render/resample.h
render_librender_a_SOURCES += render/rulers.c render/rulers.h
render_librender_a_SOURCES += render/scene.c render/scene.h
render_librender_a_SOURCES += render/specks.c
render_librender_a_SOURCES += render/sprites.c render/sprites.h
render_librender_a_SOURCES += render/stage.h
render_librender_a_SOURCES += render/overlay.c render/overlay.h
render_librender_a_SOURCES += render/target.c render/target.h
render_librender_a_SOURCES += render/terminal.c render/terminal.h
render_librender_a_SOURCES += render/tiles.c render/tiles.h
render_librender_a_SOURCES += render/vector.c render/vector.h
render_librender_a_SOURCES += render/modules/jpeg.h render/modules/terminal.h render/modules/text.h render/modules/webp.h
include render/export/Makefile.am.inc
include render/images/Makefile.am.inc
include render/plan/Makefile.am.inc

module_PROGRAMS += lib/chat-tilemap/text.so
lib_chat_tilemap_text_so_SOURCES = render/modules/text.c
lib_chat_tilemap_text_so_CPPFLAGS = $(AM_CPPFLAGS) $(PANGO_CFLAGS)
lib_chat_tilemap_text_so_LDFLAGS = $(MODULE_LINKING)
lib_chat_tilemap_text_so_LDADD = $(PANGO_LIBS) $(GLIB_LIBS) -lm

module_PROGRAMS += lib/chat-tilemap/jpeg.so
lib_chat_tilemap_jpeg_so_SOURCES = render/modules/jpeg.c
lib_chat_tilemap_jpeg_so_CPPFLAGS = $(AM_CPPFLAGS) $(JPEG_CFLAGS)
lib_chat_tilemap_jpeg_so_LDFLAGS = $(MODULE_LINKING)
lib_chat_tilemap_jpeg_so_LDADD = $(JPEG_LIBS) $(GLIB_LIBS)

module_PROGRAMS += lib/chat-tilemap/webp.so
lib_chat_tilemap_webp_so_SOURCES = render/modules/webp.c
lib_chat_tilemap_webp_so_CPPFLAGS = $(AM_CPPFLAGS) $(WEBP_CFLAGS)
lib_chat_tilemap_webp_so_LDFLAGS = $(MODULE_LINKING)
lib_chat_tilemap_webp_so_LDADD = $(WEBP_LIBS) $(GLIB_LIBS) -lm

module_PROGRAMS += lib/chat-tilemap/terminal.so
lib_chat_tilemap_terminal_so_SOURCES = render/modules/terminal.c
lib_chat_tilemap_terminal_so_CPPFLAGS = $(AM_CPPFLAGS) $(CHAFA_CFLAGS)
lib_chat_tilemap_terminal_so_LDFLAGS = $(MODULE_LINKING)
lib_chat_tilemap_terminal_so_LDADD = $(CHAFA_LIBS) $(GLIB_LIBS) -lm
