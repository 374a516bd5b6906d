plugin_libcore_a_SOURCES += plugin/core/views/views.c plugin/core/views/views.h
