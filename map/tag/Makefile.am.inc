map_libmap_a_SOURCES += map/tag/cells.c map/tag/cells.h
map_libmap_a_SOURCES += map/tag/markup.c map/tag/markup.h
map_libmap_a_SOURCES += map/tag/postable.c map/tag/postable.h
map_libmap_a_SOURCES += map/tag/tag.c map/tag/tag.h
