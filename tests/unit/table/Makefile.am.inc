tests_unit_tests_SOURCES += tests/unit/table/test-token.c
tests_unit_tests_SOURCES += tests/unit/table/repost/test-likeness.c
