noinst_LIBRARIES += map/libmap.a
map_libmap_a_SOURCES = map/map.c map/map.h
map_libmap_a_SOURCES += map/builtin.c map/builtin.h
map_libmap_a_SOURCES += map/cells.c map/cells.h
map_libmap_a_SOURCES += map/cell-name.c map/cell-name.h
map_libmap_a_SOURCES += map/layer.c map/layer.h
map_libmap_a_SOURCES += map/reader.c map/reader.h
map_libmap_a_SOURCES += map/tileset.c map/tileset.h
map_libmap_a_SOURCES += map/grid.c map/grid.h
map_libmap_a_SOURCES += map/animation.c map/animation.h
map_libmap_a_SOURCES += map/autotile.c map/autotile.h
map_libmap_a_SOURCES += map/choice.c map/choice.h
map_libmap_a_SOURCES += map/choice-table.c map/choice-table.h
map_libmap_a_SOURCES += map/joining.c map/joining.h
map_libmap_a_SOURCES += map/rules.c map/rules.h
map_libmap_a_SOURCES += map/walk.c map/walk.h
map_libmap_a_SOURCES += map/directions.h
map_libmap_a_SOURCES += map/edit/edit.c map/edit/edit.h
map_libmap_a_SOURCES += map/edit/paint.c map/edit/paint.h
map_libmap_a_SOURCES += map/edit/arrange.c map/edit/arrange.h
map_libmap_a_SOURCES += map/text-tree.c map/text-tree.h
map_libmap_a_SOURCES += map/find.c map/find.h
map_libmap_a_SOURCES += map/inspect.c map/inspect.h
include map/tag/Makefile.am.inc
include map/formats/Makefile.am.inc
map_libmap_a_SOURCES += map/options.c map/options.h
map_libmap_a_SOURCES += map/picture-grid.c map/picture-grid.h
map_libmap_a_SOURCES += map/plain-notes.c map/plain-notes.h
