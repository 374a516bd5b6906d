plugin_libcore_a_SOURCES += plugin/core/outbox/outbox.c plugin/core/outbox/outbox.h
plugin_libcore_a_SOURCES += plugin/core/outbox/pace.c plugin/core/outbox/pace.h
