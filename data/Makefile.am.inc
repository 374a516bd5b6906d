noinst_LIBRARIES += data/libdata.a
data_libdata_a_SOURCES = data/data.h
nodist_data_libdata_a_SOURCES = data/tilesets-generated.c data/examples-generated.c data/play-generated.c

data_generator = \
  data/generator/artwork.py \
  data/generator/figures.py \
  data/generator/generate.py \
  data/generator/rim.py \
  data/generator/scene.py \
  data/generator/sheet.py \
  data/generator/source.py \
  data/generator/tile.py \
  data/generator/tileset.py

data_art = \
  data/art/dungeon.tiles \
  data/art/figures.art \
  data/art/props.art \
  data/art/space.tiles \
  data/art/terrain.tiles \
  data/art/tilemap1.scene \
  data/art/tilemap2.scene \
  data/art/tilemap3.scene

data/tilesets-generated.c: $(data_generator) $(data_art)
	$(AM_V_GEN)$(PYTHON) -B $(srcdir)/data/generator/generate.py tilesets $@

data/examples-generated.c: $(data_generator) $(data_art)
	$(AM_V_GEN)$(PYTHON) -B $(srcdir)/data/generator/generate.py examples $@

data/play-generated.c: $(data_generator) $(data_art)
	$(AM_V_GEN)$(PYTHON) -B $(srcdir)/data/generator/generate.py play $@

exampledir = $(pkgdatadir)/examples
dist_example_DATA = \
  data/examples/cave.txt \
  data/examples/goblin-den.txt \
  data/examples/starship-heron.tilemap \
  data/examples/the-sunken-crypt.tilemap \
  data/examples/willow-harbour.tilemap

icondir = $(datadir)/icons/hicolor/scalable/apps
dist_icon_DATA = data/chat-tilemap.svg

EXTRA_DIST += $(data_generator) $(data_art)
CLEANFILES += $(nodist_data_libdata_a_SOURCES)
