tests_unit_tests_SOURCES += tests/unit/table/test-token.c
tests_unit_tests_SOURCES += tests/unit/table/repost/test-likeness.c
tests_unit_tests_SOURCES += tests/unit/table/game.c tests/unit/table/game.h
tests_unit_tests_SOURCES += tests/unit/table/rules/test-rules.c
tests_unit_tests_SOURCES += tests/unit/table/test-update.c
tests_unit_tests_SOURCES += tests/unit/plugin/core/table/test-fight.c
tests_unit_tests_SOURCES += tests/unit/plugin/core/table/test-links.c
