plugin_libcore_a_SOURCES += plugin/core/maps/choice.c plugin/core/maps/choice.h
plugin_libcore_a_SOURCES += plugin/core/maps/consent.c plugin/core/maps/consent.h
plugin_libcore_a_SOURCES += plugin/core/maps/label.c plugin/core/maps/label.h
plugin_libcore_a_SOURCES += plugin/core/maps/in-play.c plugin/core/maps/in-play.h
