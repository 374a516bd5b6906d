noinst_LIBRARIES += render/librender.a
render_librender_a_SOURCES = render/cairo-auto.h
render_librender_a_SOURCES += render/bake.c render/bake.h
render_librender_a_SOURCES += render/export-tiled.c render/export-tiled.h
