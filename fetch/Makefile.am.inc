noinst_LIBRARIES += fetch/libfetch.a
fetch_libfetch_a_SOURCES = fetch/address.c fetch/address.h
fetch_libfetch_a_SOURCES += fetch/cache.c fetch/cache.h
fetch_libfetch_a_SOURCES += fetch/download.c fetch/download.h
fetch_libfetch_a_SOURCES += fetch/fetcher.c fetch/fetcher.h
fetch_libfetch_a_SOURCES += fetch/policy.c fetch/policy.h
fetch_libfetch_a_SOURCES += fetch/queue.c fetch/queue.h

module_PROGRAMS += lib/chat-tilemap/http.so
lib_chat_tilemap_http_so_SOURCES = fetch/http.c fetch/http.h
lib_chat_tilemap_http_so_CPPFLAGS = $(AM_CPPFLAGS) $(CURL_CFLAGS)
lib_chat_tilemap_http_so_LDFLAGS = $(MODULE_LINKING)
lib_chat_tilemap_http_so_LDADD = $(CURL_LIBS) $(GLIB_LIBS)

module_PROGRAMS += lib/chat-tilemap/upload.so
lib_chat_tilemap_upload_so_SOURCES = fetch/upload.c fetch/upload.h
lib_chat_tilemap_upload_so_CPPFLAGS = $(AM_CPPFLAGS) $(CURL_CFLAGS)
lib_chat_tilemap_upload_so_LDFLAGS = $(MODULE_LINKING)
lib_chat_tilemap_upload_so_LDADD = $(CURL_LIBS) $(GLIB_LIBS)
