irssidir = $(libdir)/irssi/modules
if HAVE_IRSSI
irssi_PROGRAMS = lib/irssi/modules/libtilemap.so
endif
lib_irssi_modules_libtilemap_so_SOURCES = plugin/irssi/adapter.h plugin/irssi/lines.c plugin/irssi/pictures.c \
  plugin/irssi/plugin.c plugin/irssi/split.c plugin/irssi/windows.c
lib_irssi_modules_libtilemap_so_CPPFLAGS = $(AM_CPPFLAGS) $(IRSSI_CFLAGS)
lib_irssi_modules_libtilemap_so_LDFLAGS = $(PLUGIN_LINKING)
lib_irssi_modules_libtilemap_so_LDADD = $(PLUGIN_LIBS)
lib_irssi_modules_libtilemap_so_DEPENDENCIES = $(PLUGIN_ARCHIVES)
