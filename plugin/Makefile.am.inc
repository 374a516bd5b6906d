noinst_LIBRARIES += plugin/libcore.a
plugin_libcore_a_SOURCES = plugin/core/core.h plugin/core/host.h
