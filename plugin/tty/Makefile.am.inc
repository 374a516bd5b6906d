# What the adapters of the clients that run in a terminal share.
plugin_libcore_a_SOURCES += plugin/tty/gallery.c plugin/tty/gallery.h
plugin_libcore_a_SOURCES += plugin/tty/sensor.c plugin/tty/sensor.h
