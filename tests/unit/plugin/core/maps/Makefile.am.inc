tests_unit_tests_SOURCES += tests/unit/plugin/core/maps/test-in-play.c
