module_PROGRAMS += lib/chat-tilemap/web.so
lib_chat_tilemap_web_so_CPPFLAGS = $(AM_CPPFLAGS) $(WEB_CFLAGS)
lib_chat_tilemap_web_so_LDFLAGS = $(MODULE_LINKING)
lib_chat_tilemap_web_so_LDADD = $(WEB_LIBS) $(JANSSON_LIBS)
lib_chat_tilemap_web_so_SOURCES = viewer/web-module.h viewer/web/module.c viewer/web/assets.h
lib_chat_tilemap_web_so_SOURCES += viewer/web/edition.c viewer/web/edition.h
lib_chat_tilemap_web_so_SOURCES += viewer/web/press.c viewer/web/press.h viewer/load/watch.c
lib_chat_tilemap_web_so_SOURCES += viewer/web/server.c viewer/web/server.h
nodist_lib_chat_tilemap_web_so_SOURCES = viewer/web/assets-generated.c
bin_tilemap_SOURCES += viewer/cli/web.c

page_files = viewer/web/page/page.html viewer/web/page/page.css viewer/web/page/page.js viewer/web/page/view.js
EXTRA_DIST += $(page_files) viewer/web/page/.eslintrc.json viewer/web/page/jsconfig.json
CLEANFILES += viewer/web/assets-generated.c

viewer/web/assets-generated.c: $(page_files)
	@$(MKDIR_P) viewer/web
	$(AM_V_GEN)for file in $^; do \
	  echo "const char tmap_$$(basename "$$file" | tr . _)[] ="; \
	  od -An -v -to1 "$$file" | sed 's/ /\\/g; s/.*/"&"/'; \
	  echo ";"; \
	done >$@
