tests_unit_tests_SOURCES += tests/unit/plugin/core/sharing/test-guests.c
