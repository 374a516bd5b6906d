tests_unit_tests_SOURCES += tests/unit/chat/test-bridge.c
tests_unit_tests_SOURCES += tests/unit/chat/test-joiner.c
