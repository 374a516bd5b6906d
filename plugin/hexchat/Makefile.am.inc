# Each client has loaded its own GTK already, so the plugins link none.
HEXCHAT_ADAPTER = $(GTK_ADAPTER) plugin/hexchat/adapter.h plugin/hexchat/api.h plugin/hexchat/images.c \
  plugin/hexchat/images.h plugin/hexchat/lines.c plugin/hexchat/palette.c plugin/hexchat/palette.h \
  plugin/hexchat/pictures.c plugin/hexchat/plugin.c plugin/hexchat/rows.c plugin/hexchat/rows.h plugin/hexchat/tabs.c \
  plugin/hexchat/view.c plugin/hexchat/view.h plugin/hexchat/xtext.c plugin/hexchat/xtext.h

hexchatdir = $(libdir)/hexchat/plugins
if HAVE_HEXCHAT
hexchat_PROGRAMS = lib/hexchat/plugins/tilemap.so
endif
lib_hexchat_plugins_tilemap_so_SOURCES = $(HEXCHAT_ADAPTER)
lib_hexchat_plugins_tilemap_so_CPPFLAGS = $(AM_CPPFLAGS) $(HEXCHAT_CFLAGS)
lib_hexchat_plugins_tilemap_so_LDFLAGS = $(PLUGIN_LINKING)
lib_hexchat_plugins_tilemap_so_LDADD = $(PLUGIN_LIBS)
lib_hexchat_plugins_tilemap_so_DEPENDENCIES = $(PLUGIN_ARCHIVES)

zoitechatdir = $(libdir)/zoitechat/plugins
if HAVE_ZOITECHAT
zoitechat_PROGRAMS = lib/zoitechat/plugins/tilemap.so
endif
lib_zoitechat_plugins_tilemap_so_SOURCES = $(HEXCHAT_ADAPTER)
lib_zoitechat_plugins_tilemap_so_CPPFLAGS = $(AM_CPPFLAGS) $(ZOITECHAT_CFLAGS) -DTMAP_ZOITECHAT
lib_zoitechat_plugins_tilemap_so_LDFLAGS = $(PLUGIN_LINKING)
lib_zoitechat_plugins_tilemap_so_LDADD = $(PLUGIN_LIBS)
lib_zoitechat_plugins_tilemap_so_DEPENDENCIES = $(PLUGIN_ARCHIVES)
