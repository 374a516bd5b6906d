tests_unit_tests_SOURCES += tests/unit/fetch/test-address.c
tests_unit_tests_SOURCES += tests/unit/fetch/test-http.c
tests_unit_tests_SOURCES += tests/unit/fetch/test-policy.c
