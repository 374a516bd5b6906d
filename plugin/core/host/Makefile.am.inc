plugin_libcore_a_SOURCES += plugin/core/host/client.c plugin/core/host/client.h
plugin_libcore_a_SOURCES += plugin/core/host/host.h
plugin_libcore_a_SOURCES += plugin/core/host/ration.c plugin/core/host/ration.h
