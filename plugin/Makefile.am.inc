noinst_LIBRARIES += plugin/libcore.a
plugin_libcore_a_SOURCES = plugin/core/core.c plugin/core/core.h
plugin_libcore_a_SOURCES += plugin/core/adapter.c plugin/core/adapter.h
plugin_libcore_a_SOURCES += plugin/core/glib-loop.c plugin/core/glib-loop.h
plugin_libcore_a_SOURCES += plugin/core/shelf.c plugin/core/shelf.h
plugin_libcore_a_SOURCES += plugin/core/inbox.c plugin/core/inbox.h
include plugin/core/host/Makefile.am.inc
include plugin/core/sharing/Makefile.am.inc
include plugin/core/store/Makefile.am.inc
include plugin/core/maps/Makefile.am.inc
include plugin/core/viewer/Makefile.am.inc
include plugin/core/outbox/Makefile.am.inc
include plugin/core/table/Makefile.am.inc
include plugin/core/healing/Makefile.am.inc
include plugin/core/posting/Makefile.am.inc
include plugin/core/previews/Makefile.am.inc
include plugin/core/views/Makefile.am.inc
include plugin/core/commands/Makefile.am.inc
include plugin/tty/Makefile.am.inc

GTK_ADAPTER = plugin/gtk/panes.c plugin/gtk/panes.h plugin/gtk/picture.c plugin/gtk/picture.h

# Each plugin's folder can be set for a distribution: make install hexchatdir=... weechatdir=... and so on.
include plugin/hexchat/Makefile.am.inc
include plugin/irssi/Makefile.am.inc
include plugin/pidgin/Makefile.am.inc
include plugin/weechat/Makefile.am.inc
