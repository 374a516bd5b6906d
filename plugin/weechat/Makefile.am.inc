weechatdir = $(libdir)/weechat/plugins
if HAVE_WEECHAT
weechat_PROGRAMS = lib/weechat/plugins/tilemap.so
endif
lib_weechat_plugins_tilemap_so_SOURCES = plugin/weechat/adapter.h plugin/weechat/bar.c plugin/weechat/buffers.c \
  plugin/weechat/lines.c plugin/weechat/loop.c plugin/weechat/pictures.c plugin/weechat/plugin.c
lib_weechat_plugins_tilemap_so_CPPFLAGS = $(AM_CPPFLAGS) $(WEECHAT_CFLAGS)
lib_weechat_plugins_tilemap_so_LDFLAGS = $(PLUGIN_LINKING)
lib_weechat_plugins_tilemap_so_LDADD = $(PLUGIN_LIBS)
lib_weechat_plugins_tilemap_so_DEPENDENCIES = $(PLUGIN_ARCHIVES)
