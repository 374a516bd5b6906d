noinst_LIBRARIES += fetch/libfetch.a
fetch_libfetch_a_SOURCES =
