noinst_LIBRARIES += base/libbase.a
base_libbase_a_SOURCES = base/limits.h base/shapes.h
base_libbase_a_SOURCES += base/error.c base/error.h
base_libbase_a_SOURCES += base/location.c base/location.h
base_libbase_a_SOURCES += base/module.c base/module.h
base_libbase_a_SOURCES += base/text.c base/text.h
