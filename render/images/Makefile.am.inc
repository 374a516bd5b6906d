render_librender_a_SOURCES += render/images/decode.c render/images/decode.h render/images/reply.h

module_PROGRAMS += lib/chat-tilemap/tilemap-decode
lib_chat_tilemap_tilemap_decode_SOURCES = render/images/decoder/main.c render/images/decoder/confine.c render/images/decoder/confine.h
lib_chat_tilemap_tilemap_decode_CPPFLAGS = $(AM_CPPFLAGS) $(PIXBUF_CFLAGS) $(SECCOMP_CFLAGS)
lib_chat_tilemap_tilemap_decode_LDADD = $(PIXBUF_LIBS) $(SECCOMP_LIBS)
