plugin_libcore_a_SOURCES += plugin/core/outbox/outbox.c plugin/core/outbox/outbox.h
