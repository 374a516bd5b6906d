noinst_LIBRARIES += viewer/libviewer.a
viewer_libviewer_a_SOURCES = viewer/windows.h
