plugin_libcore_a_SOURCES += plugin/core/sharing/guests.c plugin/core/sharing/guests.h
plugin_libcore_a_SOURCES += plugin/core/sharing/local-picture.c plugin/core/sharing/local-picture.h
plugin_libcore_a_SOURCES += plugin/core/sharing/register.c plugin/core/sharing/register.h
plugin_libcore_a_SOURCES += plugin/core/sharing/shares.c plugin/core/sharing/shares.h
plugin_libcore_a_SOURCES += plugin/core/sharing/standby.c plugin/core/sharing/standby.h
