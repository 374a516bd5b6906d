# Pidgin has loaded GTK 2 and libpurple already, so the plugin links neither.
pidgindir = $(libdir)/pidgin
if HAVE_PIDGIN
pidgin_PROGRAMS = lib/pidgin/tilemap.so
endif
lib_pidgin_tilemap_so_SOURCES = $(GTK_ADAPTER) plugin/pidgin/adapter.h plugin/pidgin/conversations.c \
  plugin/pidgin/html.c plugin/pidgin/html.h plugin/pidgin/labels.c plugin/pidgin/lines.c \
  plugin/pidgin/pictures.c plugin/pidgin/plugin.c
lib_pidgin_tilemap_so_CPPFLAGS = $(AM_CPPFLAGS) $(PIDGIN_CFLAGS)
lib_pidgin_tilemap_so_LDFLAGS = $(PLUGIN_LINKING)
lib_pidgin_tilemap_so_LDADD = $(PLUGIN_LIBS)
lib_pidgin_tilemap_so_DEPENDENCIES = $(PLUGIN_ARCHIVES)
