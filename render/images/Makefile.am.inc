render_librender_a_SOURCES += render/images/decode.c render/images/decode.h render/images/reply.h
render_librender_a_SOURCES += render/images/pyramid.c render/images/pyramid.h
render_librender_a_SOURCES += render/images/samples.c render/images/samples.h

module_PROGRAMS += lib/chat-tilemap/tilemap-decode
lib_chat_tilemap_tilemap_decode_SOURCES = render/images/decoder/main.c
lib_chat_tilemap_tilemap_decode_SOURCES += render/images/decoder/aseprite.c render/images/decoder/aseprite.h
lib_chat_tilemap_tilemap_decode_SOURCES += render/images/decoder/blend.c render/images/decoder/blend.h
lib_chat_tilemap_tilemap_decode_SOURCES += render/images/decoder/bmp.c
lib_chat_tilemap_tilemap_decode_SOURCES += render/images/decoder/codecs.c render/images/decoder/codecs.h
lib_chat_tilemap_tilemap_decode_SOURCES += render/images/decoder/confine.c render/images/decoder/confine.h
lib_chat_tilemap_tilemap_decode_SOURCES += render/images/decoder/rows.c render/images/decoder/rows.h
lib_chat_tilemap_tilemap_decode_CPPFLAGS = $(AM_CPPFLAGS) $(PNG_CFLAGS) $(JPEG_CFLAGS) $(WEBPDEMUX_CFLAGS) $(SECCOMP_CFLAGS)
lib_chat_tilemap_tilemap_decode_LDADD = base/libbase.a $(PNG_LIBS) $(JPEG_LIBS) $(GIF_LIBS) $(WEBPDEMUX_LIBS) $(SECCOMP_LIBS) $(ZLIB_LIBS) $(GLIB_LIBS) -lm
