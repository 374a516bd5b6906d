tests_unit_tests_SOURCES += tests/unit/render/export/test-deflate.c
tests_unit_tests_SOURCES += tests/unit/render/export/test-export.c
tests_unit_tests_SOURCES += tests/unit/render/export/test-tiled.c
tests_unit_tests_SOURCES += tests/unit/render/images/test-decode.c render/images/decoder/confine.c
tests_unit_tests_SOURCES += tests/unit/render/scenes.c tests/unit/render/scenes.h
tests_unit_tests_SOURCES += tests/unit/render/test-painter.c
tests_unit_tests_SOURCES += tests/unit/render/test-scene.c
tests_unit_tests_SOURCES += tests/unit/render/test-table.c
