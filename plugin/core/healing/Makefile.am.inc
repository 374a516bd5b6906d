plugin_libcore_a_SOURCES += plugin/core/healing/game.c plugin/core/healing/game.h
plugin_libcore_a_SOURCES += plugin/core/healing/healer.c plugin/core/healing/healer.h
plugin_libcore_a_SOURCES += plugin/core/healing/owner.c plugin/core/healing/owner.h
plugin_libcore_a_SOURCES += plugin/core/healing/player.c plugin/core/healing/player.h
plugin_libcore_a_SOURCES += plugin/core/healing/refusals.c plugin/core/healing/refusals.h
