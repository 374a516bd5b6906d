tests_unit_tests_SOURCES += tests/unit/viewer/test-draft.c
tests_unit_tests_SOURCES += tests/unit/viewer/test-stream.c
tests_unit_tests_SOURCES += tests/unit/viewer/window/canvas/test-viewport.c viewer/window/canvas/viewport.c
