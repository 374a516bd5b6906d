noinst_LIBRARIES += data/libdata.a
data_libdata_a_SOURCES = data/data.h data/empty.c
