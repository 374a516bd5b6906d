plugin_libcore_a_SOURCES += plugin/core/posting/naming.c plugin/core/posting/naming.h
plugin_libcore_a_SOURCES += plugin/core/posting/posting.c plugin/core/posting/posting.h
