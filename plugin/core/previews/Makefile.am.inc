plugin_libcore_a_SOURCES += plugin/core/previews/blocks.c plugin/core/previews/blocks.h
plugin_libcore_a_SOURCES += plugin/core/previews/previews.c plugin/core/previews/previews.h
