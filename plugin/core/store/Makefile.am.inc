plugin_libcore_a_SOURCES += plugin/core/store/eviction.c plugin/core/store/eviction.h
plugin_libcore_a_SOURCES += plugin/core/store/ids.c plugin/core/store/ids.h
plugin_libcore_a_SOURCES += plugin/core/store/record.c plugin/core/store/record.h
plugin_libcore_a_SOURCES += plugin/core/store/store.c plugin/core/store/store.h
plugin_libcore_a_SOURCES += plugin/core/store/table-record.c plugin/core/store/table-record.h
plugin_libcore_a_SOURCES += plugin/core/store/flusher.c plugin/core/store/flusher.h
