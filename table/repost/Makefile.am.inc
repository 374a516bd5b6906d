table_libtable_a_SOURCES += table/repost/likeness.c table/repost/likeness.h
table_libtable_a_SOURCES += table/repost/refit.c table/repost/refit.h
