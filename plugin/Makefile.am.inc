noinst_LIBRARIES += plugin/libcore.a
plugin_libcore_a_SOURCES = plugin/core/core.h plugin/core/host.h
plugin_libcore_a_SOURCES += plugin/core/blocks.c
plugin_libcore_a_SOURCES += plugin/core/blocks.h
plugin_libcore_a_SOURCES += plugin/core/child.c
plugin_libcore_a_SOURCES += plugin/core/child.h
plugin_libcore_a_SOURCES += plugin/core/commands-maps.c
plugin_libcore_a_SOURCES += plugin/core/commands-settings.c
plugin_libcore_a_SOURCES += plugin/core/commands.c
plugin_libcore_a_SOURCES += plugin/core/commands.h
plugin_libcore_a_SOURCES += plugin/core/completion.c
plugin_libcore_a_SOURCES += plugin/core/completion.h
plugin_libcore_a_SOURCES += plugin/core/consent.c
plugin_libcore_a_SOURCES += plugin/core/consent.h
plugin_libcore_a_SOURCES += plugin/core/core.c
plugin_libcore_a_SOURCES += plugin/core/eviction.c
plugin_libcore_a_SOURCES += plugin/core/eviction.h
plugin_libcore_a_SOURCES += plugin/core/examples.c
plugin_libcore_a_SOURCES += plugin/core/examples.h
plugin_libcore_a_SOURCES += plugin/core/ids.c
plugin_libcore_a_SOURCES += plugin/core/ids.h
plugin_libcore_a_SOURCES += plugin/core/label.c
plugin_libcore_a_SOURCES += plugin/core/label.h
plugin_libcore_a_SOURCES += plugin/core/maps.c
plugin_libcore_a_SOURCES += plugin/core/maps.h
plugin_libcore_a_SOURCES += plugin/core/outbox.c
plugin_libcore_a_SOURCES += plugin/core/outbox.h
plugin_libcore_a_SOURCES += plugin/core/posting.c
plugin_libcore_a_SOURCES += plugin/core/posting.h
plugin_libcore_a_SOURCES += plugin/core/previews.c
plugin_libcore_a_SOURCES += plugin/core/previews.h
plugin_libcore_a_SOURCES += plugin/core/ration.c
plugin_libcore_a_SOURCES += plugin/core/ration.h
plugin_libcore_a_SOURCES += plugin/core/record.c
plugin_libcore_a_SOURCES += plugin/core/record.h
plugin_libcore_a_SOURCES += plugin/core/request.c
plugin_libcore_a_SOURCES += plugin/core/request.h
plugin_libcore_a_SOURCES += plugin/core/state.h
plugin_libcore_a_SOURCES += plugin/core/store.c
plugin_libcore_a_SOURCES += plugin/core/store.h
plugin_libcore_a_SOURCES += plugin/core/viewer.c
plugin_libcore_a_SOURCES += plugin/core/viewer.h
plugin_libcore_a_SOURCES += plugin/core/windows.c
plugin_libcore_a_SOURCES += plugin/core/windows.h
plugin_libcore_a_SOURCES += plugin/core/words.c
plugin_libcore_a_SOURCES += plugin/core/words.h
plugin_libcore_a_SOURCES += plugin/core/adapter.c plugin/core/adapter.h
plugin_libcore_a_SOURCES += plugin/core/glib-loop.c plugin/core/glib-loop.h
plugin_libcore_a_SOURCES += plugin/core/commands-table.c
plugin_libcore_a_SOURCES += plugin/core/table-finder.c plugin/core/table-finder.h
plugin_libcore_a_SOURCES += plugin/core/table-record.c plugin/core/table-record.h
plugin_libcore_a_SOURCES += plugin/core/table-sender.c plugin/core/table-sender.h
plugin_libcore_a_SOURCES += plugin/core/tables.c plugin/core/tables.h

# Each plugin's folder can be set for a distribution: make install hexchatdir=... weechatdir=... and so on.
include plugin/hexchat/Makefile.am.inc
include plugin/irssi/Makefile.am.inc
include plugin/pidgin/Makefile.am.inc
include plugin/weechat/Makefile.am.inc
