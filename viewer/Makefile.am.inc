noinst_LIBRARIES += viewer/libviewer.a
viewer_libviewer_a_SOURCES = viewer/windows.h
viewer_libviewer_a_SOURCES += viewer/images.c viewer/images.h
viewer_libviewer_a_SOURCES += viewer/load.c viewer/load.h viewer/source.c
viewer_libviewer_a_SOURCES += viewer/sheets.c viewer/sheets.h
viewer_libviewer_a_SOURCES += viewer/draft.c viewer/draft.h
