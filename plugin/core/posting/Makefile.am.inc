plugin_libcore_a_SOURCES += plugin/core/posting/briefing.c plugin/core/posting/briefing.h
plugin_libcore_a_SOURCES += plugin/core/posting/exploration.c plugin/core/posting/exploration.h
plugin_libcore_a_SOURCES += plugin/core/posting/fogged.c plugin/core/posting/fogged.h
plugin_libcore_a_SOURCES += plugin/core/posting/naming.c plugin/core/posting/naming.h
plugin_libcore_a_SOURCES += plugin/core/posting/posting.c plugin/core/posting/posting.h
