tests_unit_tests_SOURCES += tests/unit/base/test-link.c
tests_unit_tests_SOURCES += tests/unit/base/test-location.c
tests_unit_tests_SOURCES += tests/unit/base/test-settings.c
tests_unit_tests_SOURCES += tests/unit/base/test-text.c
tests_unit_tests_SOURCES += tests/unit/base/tty/test-terminal.c
tests_unit_tests_SOURCES += tests/unit/base/test-link-advice.c
tests_unit_tests_SOURCES += tests/unit/base/tty/test-palette.c
tests_unit_tests_SOURCES += tests/unit/base/test-image-metadata.c
