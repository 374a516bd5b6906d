plugin_libcore_a_SOURCES += plugin/core/table/arrivals.c plugin/core/table/arrivals.h
plugin_libcore_a_SOURCES += plugin/core/table/finder.c plugin/core/table/finder.h
plugin_libcore_a_SOURCES += plugin/core/table/forecast.c plugin/core/table/forecast.h
plugin_libcore_a_SOURCES += plugin/core/table/lookout.c plugin/core/table/lookout.h
plugin_libcore_a_SOURCES += plugin/core/table/secrets.c plugin/core/table/secrets.h
plugin_libcore_a_SOURCES += plugin/core/table/sender.c plugin/core/table/sender.h
plugin_libcore_a_SOURCES += plugin/core/table/tables.c plugin/core/table/tables.h
plugin_libcore_a_SOURCES += plugin/core/table/identity.c plugin/core/table/identity.h
