plugin_libcore_a_SOURCES += plugin/core/previews/pins.c plugin/core/previews/pins.h
plugin_libcore_a_SOURCES += plugin/core/previews/previews.c plugin/core/previews/previews.h
plugin_libcore_a_SOURCES += plugin/core/previews/room.c plugin/core/previews/room.h
plugin_libcore_a_SOURCES += plugin/core/previews/style.c plugin/core/previews/style.h
