noinst_LIBRARIES += render/librender.a
render_librender_a_SOURCES = render/cairo-auto.h
