tests_unit_tests_SOURCES += tests/unit/plugin/core/posting/test-fogged.c
