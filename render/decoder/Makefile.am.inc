render_librender_a_SOURCES += render/decode.c render/decode.h render/decoder/reply.h
render_librender_a_SOURCES += render/image-header.c render/image-header.h

module_PROGRAMS += lib/chat-tilemap/tilemap-decode
lib_chat_tilemap_tilemap_decode_SOURCES = render/decoder/main.c render/decoder/confine.c render/decoder/confine.h
lib_chat_tilemap_tilemap_decode_CPPFLAGS = $(AM_CPPFLAGS) $(PIXBUF_CFLAGS) $(SECCOMP_CFLAGS)
lib_chat_tilemap_tilemap_decode_LDADD = $(PIXBUF_LIBS) $(SECCOMP_LIBS)
