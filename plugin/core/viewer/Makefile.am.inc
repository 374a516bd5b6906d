plugin_libcore_a_SOURCES += plugin/core/viewer/child.c plugin/core/viewer/child.h
plugin_libcore_a_SOURCES += plugin/core/viewer/request.c plugin/core/viewer/request.h
plugin_libcore_a_SOURCES += plugin/core/viewer/viewer.c plugin/core/viewer/viewer.h
