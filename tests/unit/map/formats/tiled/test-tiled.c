/* In these maps a single quote stands for a double one. */
#include "base/error.h"
#include "map/formats/formats.h"
#include "tests/unit/suite.h"

#define XML(body) "<map width='2' height='1' tilewidth='8' tileheight='8'>\n" body "</map>"
#define JSON(members) "{'width':2,'height':1,'tilewidth':8,'tileheight':8,\n" members "}"
#define LAYER(data) XML ("<layer name='ground'>" data "</layer>")
#define PACKED(compression, text) LAYER ("<data encoding='base64' compression='" compression "'>" text "</data>")
#define OBJECTS(objects) XML ("<objectgroup name='things'>" objects "</objectgroup>")
#define INFINITE(chunks)                                                                                               \
  "<map infinite='1' tilewidth='8' tileheight='8'><layer name='ground'><data encoding='csv'>" chunks                   \
  "</data></layer></map>"

static const struct
{
  const char *name, *text;
} files[] = {
  { "set.tsx", "<tileset name='set' tilewidth='8' tileheight='8'><image source='..\\art\\set.png'/></tileset>" },
  { "other.tsj", "{'name':'other','tilewidth':8,'tileheight':8,'image':'other.png'}" },
  { "chest.tx", "<template><tileset firstgid='5' source='set.tsx'/><object name='chest' gid='2147483655' width='9'>"
                "<properties><property name='gold' value='1'/><property name='locked' value='true'/></properties>"
                "</object></template>" },
  { "zone.tj", "{'type':'template','object':{'type':'zone','polygon':[{'x':0,'y':0},{'x':1.5,'y':-2}]}}" },
  { "a.tsx", "<tileset source='b.tsj'/>" },
  { "b.tsj", "{'source':'a.tsx'}" },
  { "loop.tx", "<template><object template='loop.tx'/></template>" },
  { "back.tx", "<template><tileset firstgid='1' source='map.tmx'/><object gid='1'/></template>" },
  { "broken.tsx", "<tileset>\n\n<image></tileset>" },
  { "page.tsx", "<html><body>Not found</body></html>" },
};

static GBytes *
make_bytes (const char *text)
{
  return g_bytes_new_take (g_strdelimit (g_strdup (text), "'", '"'), strlen (text));
}

static gboolean
supply (const char *location, TmapFile *file, gpointer data, GError **error)
{
  g_autofree char *name = g_path_get_basename (location);
  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    if (g_str_equal (name, files[i].name))
      {
        *file = (TmapFile){ make_bytes (files[i].text), location };
        return TRUE;
      }
  return tmap_fail (error, g_str_has_prefix (name, "late") ? TMAP_ERROR_PENDING : TMAP_ERROR_IO, "not there");
}

static TmapMap *
read_at (const char *location, const char *text, GError **error)
{
  g_autoptr (GBytes) bytes = make_bytes (text);
  return tmap_formats_read (&(TmapFile){ bytes, location }, &(TmapReader){ .supply = supply }, error);
}

static TmapMap *
read_map (const char *text)
{
  g_autoptr (GError) error = NULL;
  TmapMap *map = read_at ("/game/maps/map.tmx", text, &error);
  tmap_assert_no_error (error);
  return map;
}

static const TmapObject *
get_object (const TmapMap *map, guint index)
{
  return g_ptr_array_index (tmap_map_get_layer (map, 0)->objects, index);
}

static void
assert_facts (const GPtrArray *facts, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; facts != NULL && i < facts->len; i++)
    {
      const TmapFact *fact = g_ptr_array_index (facts, i);
      g_string_append_printf (text, "%s=%s;", fact->name, fact->value);
    }
  ck_assert_str_eq (text->str, expected);
}

/* Each holds the cells 1 and 0x80000002. */
static const char *const spellings[] = {
  LAYER ("<data encoding='csv'>\r\n1,\r\n2147483650\r\n</data>"),
  LAYER ("<data><tile gid='1'/> <tile gid='2147483650'/></data>"),
  PACKED ("", "\n  AQAAAAIAAIA=\n"),
  PACKED ("", "AQAAAAIAAIA"),
  PACKED ("zlib", "eJxjZGBgYGJgaAAAAJgAhA=="),
  PACKED ("gzip", "H4sIAAAAAAACA2NkYGBgYmBoAABclDnuCAAAAA=="),
  PACKED ("zstd", "KLUv/SAIQQAAAQAAAAIAAIA="),
  "\xef\xbb\xbf<?xml version='1.0'?><!-- note --><!DOCTYPE map SYSTEM 'map.dtd' [<!ENTITY unused 'x'>]>" LAYER (
      "<data encoding='csv'><![CDATA[1,2147483650]]></data><unknown><layer/></unknown>"),
  INFINITE ("<chunk x='0' y='0' width='2' height='1'>1,2147483650</chunk>"),
  "\xef\xbb\xbf" JSON ("'layers':[{'type':'tilelayer','data':[\r\n1,\r\n2147483650\r\n]}]"),
  JSON ("'layers':[{'data':[1.0, 2147483650.0]}]"),
  JSON ("'layers':[{'type':'tilelayer','encoding':'base64','compression':'','data':'AQAAAAIAAIA='}]"),
  JSON ("'infinite':true,'layers':[{'type':'tilelayer','chunks':[{'x':0,'y':0,'width':2,'height':1,"
        "'data':[1,2147483650]}]}]"),
};

START_TEST (test_every_spelling_gives_the_same_cells)
{
  g_autoptr (TmapMap) map = read_map (spellings[_i]);
  ck_assert_uint_eq (map->layers->len, 1);
  ck_assert_uint_eq (tmap_cells_get (tmap_map_get_layer (map, 0)->cells, 0, 0), 1);
  ck_assert_uint_eq (tmap_cells_get (tmap_map_get_layer (map, 0)->cells, 1, 0), TMAP_FLIP_X | 2);
  ck_assert_uint_eq (map->warnings->len, 0);
}
END_TEST

static const struct
{
  const char *text, *message;
} refusals[] = {
  { LAYER ("<data encoding='csv'>1</data>"), "line 2: layer 'ground': the data holds 1 cells; expected 2" },
  { LAYER ("<data encoding='csv'>1,2,3</data>"), "holds 3 cells; expected 2" },
  { LAYER ("<data encoding='csv'>1,x</data>"), "cell 2 of the data is 'x'" },
  { LAYER ("<data encoding='csv'>1,4294967296</data>"), "cell 2 of the data is '4294967296'" },
  { LAYER ("<data encoding='csv'>1 2</data>"), "no comma follows cell 1" },
  { LAYER ("<data encoding='hex'>0102</data>"), "the encoding is 'hex'" },
  { PACKED ("lzma", "AAAA"), "the compression is 'lzma'" },
  { PACKED ("", "AQAA*AIAAIA="), "not base64" },
  { PACKED ("", "AQAAAAIA"), "6 bytes; expected 2 cells" },
  { PACKED ("zlib", "eJxjZGBgYGJgaAAAAA=="), "damaged or cut short" },
  { PACKED ("zlib", "eJztwTEBAAAAwqD1T20MH6AAAACAtwEPoAAB"), "more than the 2 cells expected" },
  { PACKED ("zstd", "KLUv/SDIQwYAAA=="), "more than the 2 cells expected" },
  { PACKED ("zstd", "AAAAAAAAAAAA"), "damaged or cut short" },
  { INFINITE ("\n\n<chunk width='2' height='2'>1</chunk>"), "line 3: layer 'ground': chunk: the data holds 1" },
  { INFINITE ("<chunk x='9999999999' width='1' height='1'>1</chunk>"), "limit of 536870912" },
  { JSON ("'layers':[{'name':'ground','data':[1,-2]}]"), "layer 'ground': cell 2 of the data is '-2'" },
  { JSON ("'layers':[{'name':'ground','data':[1,'2']}]"), "layer 'ground': \"data\" is not an array of numbers" },
  { JSON ("'layers':[{'data':[\n1,\n2]},\n{]"), "line 5: bad JSON" },
  { JSON ("'layers':7"), "\"layers\" is not an array" },
  { "<map width='2' height='1' tilewidth='8' tileheight='8'>\n<layer>", "line 2: bad XML: the file ends too soon" },
  { "<map width=2>", "line 1: bad XML" },
  { "<map width='two' height='1' tilewidth='8' tileheight='8'/>", "width is 'two'; expected a number" },
  { "<map width='-2' height='1' tilewidth='8' tileheight='8'/>", "width is '-2'; expected 0 or more" },
  { "<map width='2' height='1' tilewidth='8'/>", "tileheight is missing" },
  { "<map orientation='round'/>", "the orientation is 'round'" },
  { "<map width='4097' height='4096' tilewidth='8' tileheight='8'/>", "limit of 16M" },
  { "<!DOCTYPE map [<!ENTITY e 'x'>]>" LAYER ("<data>&e;</data>"), "the entity &e;" },
  { "<!DOCTYPE map SYSTEM 'map.dtd'>" XML ("<layer name='&e;'/>"), "the entity &e;" },
  { "<tileset name='set'/>", "is a Tiled tileset; expected a map" },
  { XML ("<tileset firstgid='0'/>"), "firstgid is 0" },
  { XML ("<tileset firstgid='1' tilewidth='0'><image source='a.png'/></tileset>"), "expected 1 or more" },
  { XML ("<tileset firstgid='1' source='broken.tsx'/>"), "in broken.tsx: line 3: bad XML" },
  { XML ("<tileset firstgid='1' source='page.tsx'/>"), "in page.tsx: found an HTML page" },
  { XML ("<tileset firstgid='1' source='chest.tx'/>"), "in chest.tx: the file is a Tiled template" },
  { XML ("<tileset firstgid='1' source='a.tsx'/>"), "circle, through a.tsx" },
  { XML ("<tileset firstgid='1' source='../maps/map.tmx'/>"), "circle, through map.tmx" },
  { OBJECTS ("<object template='loop.tx'/>"), "circle, through loop.tx" },
  { OBJECTS ("<object template='back.tx'/>"), "circle, through map.tmx" },
};

START_TEST (test_bad_input_is_named)
{
  g_autoptr (GError) error = NULL;
  ck_assert_ptr_null (read_at ("/game/maps/map.tmx", refusals[_i].text, &error));
  tmap_assert_contains (error->message, refusals[_i].message);
}
END_TEST

static const struct
{
  const char *text, *warning;
} bad_objects[] = {
  { OBJECTS ("\n<object id='7' x='nan'/><object/>"), "line 3: object 7: x is 'nan'" },
  { OBJECTS ("<object/><object><polygon points='0,0 1'/></object>"), "its point 2" },
};

START_TEST (test_a_bad_object_is_left_out)
{
  g_autoptr (TmapMap) map = read_map (bad_objects[_i].text);
  ck_assert_uint_eq (tmap_map_get_layer (map, 0)->objects->len, 1);
  ck_assert_uint_eq (map->warnings->len, 1);
  tmap_assert_contains ((const char *) map->warnings->pdata[0], bad_objects[_i].warning);
}
END_TEST

static const struct
{
  const char *text, *warning;
} repairs[] = {
  { XML ("<tileset firstgid='1' source='gone.tsx'/>"), "the tileset 'gone.tsx' is missing" },
  { OBJECTS ("<object template='gone.tx'/><object template='gone.tx'/>"), "the template 'gone.tx' is missing" },
  { JSON ("'tilesets':[{'name':'road'}]"), "tileset 'road' has no firstgid" },
  { JSON ("'layers':[]\n'version':1"), "line 2: a missing comma was supplied" },
  { JSON ("'properties':{'a':'b \\' c'\n'd':true 'e':1}"), "line 2: a missing comma was supplied, and 1 more" },
  { JSON ("'layers':[{'name':'road','data':[1\n2]}]"), "layer 'road': missing commas" },
};

START_TEST (test_each_repair_gives_one_warning)
{
  g_autoptr (TmapMap) map = read_map (repairs[_i].text);
  ck_assert_uint_eq (map->warnings->len, 1);
  tmap_assert_contains ((char *) g_ptr_array_index (map->warnings, 0), repairs[_i].warning);
}
END_TEST

START_TEST (test_files_that_are_still_to_come_are_needed_without_a_warning)
{
  g_autoptr (TmapMap) map = read_map (
      XML ("<tileset firstgid='1' source='late.tsx'/><objectgroup><object template='late.tx'/></objectgroup>"));
  ck_assert_uint_eq (map->warnings->len, 0);
  ck_assert_uint_eq (map->needs->len, 2);
  ck_assert_str_eq (g_ptr_array_index (map->needs, 0), "/game/maps/late.tsx");
  ck_assert (((TmapTileset *) g_ptr_array_index (map->tilesets, 0))->pending);
}
END_TEST

START_TEST (test_a_map_from_the_web_names_no_local_file)
{
  g_autoptr (TmapMap) map =
      read_at ("http://127.0.0.1/a/b/map.json",
               JSON ("'tilesets':[{'firstgid':1,'source':'sets/set.tsx'},{'firstgid':9,'image':'file:///art/x.png'},"
                     "{'firstgid':19,'source':'file:///art/set.tsx'},{'firstgid':29,'image':'/art/y.png'}]"),
               NULL);
  ck_assert_str_eq (tmap_map_get_sheet (map, 0)->location, "http://127.0.0.1/a/b/art/set.png");
  ck_assert_ptr_null (tmap_map_get_sheet (map, 1)->location);
  ck_assert_ptr_null (tmap_map_get_sheet (map, 2)->location);
  ck_assert_str_eq (tmap_map_get_sheet (map, 3)->location, "http://127.0.0.1/art/y.png");
  ck_assert_str_eq (tmap_map_get_sheet (map, 3)->fallbacks[0], "http://127.0.0.1/a/b/y.png");
  ck_assert_uint_eq (map->warnings->len, 2);
}
END_TEST

START_TEST (test_utf16_reads_like_utf8)
{
  gsize size = 0;
  char *text = g_convert ("\xef\xbb\xbf" XML ("<layer name='\xc3\x89 &amp;#38; b'/>"), -1, _i ? "UTF-16BE" : "UTF-16LE",
                          "UTF-8", NULL, &size, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new_take (text, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (TmapMap) map = tmap_formats_read (&(TmapFile){ bytes }, &(TmapReader){ 0 }, &error);
  tmap_assert_no_error (error);
  ck_assert_str_eq (tmap_map_get_layer (map, 0)->name, "\xc3\x89 &#38; b");
}
END_TEST

START_TEST (test_an_instance_overrides_its_template)
{
  g_autoptr (TmapMap) map = read_map (
      XML ("<tileset firstgid='1' source='other.tsj'/><tileset firstgid='20' source='set.tsx'/><objectgroup>"
           "<object template='zone.tj' y='9'/><object template='chest.tx' y='2' gid='3' name='crate'/>"
           "<object template='chest.tx' y='1'><properties><property name='gold' value='50'/></properties></object>"
           "</objectgroup>"));
  ck_assert_uint_eq (get_object (map, 0)->tile, TMAP_FLIP_X | 22);
  ck_assert_str_eq (get_object (map, 0)->name, "chest");
  assert_facts (get_object (map, 0)->properties, "gold=50;locked=true;");
  ck_assert_uint_eq (get_object (map, 1)->tile, 3);
  ck_assert_str_eq (get_object (map, 1)->name, "crate");
  ck_assert_double_eq (get_object (map, 1)->width, 9);
  ck_assert_str_eq (get_object (map, 2)->type, "zone");
  ck_assert_double_eq (g_array_index (get_object (map, 2)->points, TmapPoint, 1).x, 1.5);
}
END_TEST

START_TEST (test_a_template_brings_its_own_tileset)
{
  g_autoptr (TmapMap) map = read_map (OBJECTS ("<object template='chest.tx'/><object template='chest.tx'/>"));
  guint32 number = 0;
  ck_assert_str_eq (tmap_map_find_tileset (map, get_object (map, 1)->tile, &number)->name, "set");
  ck_assert_uint_eq (number, 2);
  ck_assert_uint_eq (map->tilesets->len, 1);
}
END_TEST

static const char *const recent[] = {
  "<map orientation='oblique' skewx='3' skewy='-2' width='2' height='1' tilewidth='8' tileheight='8'>"
  "<properties><property name='spawn' type='class'><properties><property name='hp' "
  "value='0.1'/></properties></property>"
  "<property name='loot' type='list'><item value='key'/><item type='int' value='2'/></property></properties>"
  "<tileset firstgid='1' tilerendersize='grid' fillmode='preserve-aspect-fit'>"
  "<image format='png'><data encoding='base64'>QUJD</data></image></tileset>"
  "<group name='cave' opacity='0.5' tintcolor='#808080' offsetx='-1.5'>"
  "<objectgroup name='doors' mode='color-dodge' opacity='0.5' tintcolor='#80ff0000'>"
  "<object class='gate' opacity='0.25'><capsule/></object></objectgroup></group></map>",
  JSON ("'orientation':'oblique','skewx':3,'skewy':-2,'properties':[{'name':'spawn','type':'class','value':{'hp':0.1}},"
        "{'name':'loot','type':'list','value':[{'type':'string','value':'key'},{'type':'int','value':2}]}],"
        "'tilesets':[{'firstgid':1,'tilerendersize':'grid','fillmode':'preserve-aspect-fit',"
        "'image':'data:image/png;base64,QUJD'}],"
        "'layers':[{'type':'group','name':'cave','opacity':0.5,'tintcolor':'#808080','offsetx':-1.5,'layers':["
        "{'type':'objectgroup','name':'doors','mode':'color-dodge','opacity':0.5,'tintcolor':'#80ff0000',"
        "'objects':[{'type':'gate','opacity':0.25,'ellipse':false,'capsule':true}]}]}]"),
};

START_TEST (test_recent_features_reach_the_model)
{
  g_autoptr (TmapMap) map = read_map (recent[_i]);
  const TmapTileset *tileset = g_ptr_array_index (map->tilesets, 0);
  const TmapLayer *layer = tmap_map_get_layer (map, 0);
  ck_assert (map->grid.kind == TMAP_GRID_OBLIQUE && map->grid.skew_x_px == 3 && map->grid.skew_y_px == -2);
  ck_assert_double_eq (map->grid.pad_left_px, 2);
  assert_facts (map->properties, "spawn.hp=0.1;loot[1]=key;loot[2]=2;");
  ck_assert (tileset->fit_to_grid && tileset->keep_aspect);
  ck_assert_uint_eq (g_bytes_get_size (tmap_map_get_sheet (map, tileset->sheet)->bytes), 3);
  ck_assert_str_eq (layer->name, "cave/doors");
  ck_assert (layer->blend == TMAP_BLEND_COLOR_DODGE && layer->opacity == 0.25 && layer->tint == 0x80800000);
  ck_assert (get_object (map, 0)->kind == TMAP_OBJECT_CAPSULE && get_object (map, 0)->opacity == 0.25);
  ck_assert_str_eq (get_object (map, 0)->type, "gate");
}
END_TEST

START_TEST (test_far_chunks_cost_what_they_hold)
{
  g_autoptr (TmapMap) map = read_map (INFINITE ("<chunk x='-100000001' y='3' width='1' height='1'>1</chunk>"
                                                "<chunk x='100000000' y='-1' width='1' height='1'>2</chunk>"
                                                "<chunk x='0' y='900' width='1' height='1'>0</chunk>"));
  TmapRect cells = map->grid.cells;
  ck_assert (cells.x == -100000016 && cells.y == -16 && cells.width == 200000032 && cells.height == 32);
  ck_assert_uint_eq (tmap_cells_count_stored (tmap_map_get_layer (map, 0)->cells), 2 * 16 * 16);
}
END_TEST

START_TEST (test_jest_tiles_are_numbered_on_and_named)
{
  g_autoptr (TmapMap) map =
      read_map (JSON ("'tilesets':[{'name':'mapdata','image':'a.png','imagewidth':16,'imageheight':8,"
                      "'properties':{'0':'path-NE','1':'path-NS','by':'me'}},"
                      "{'name':'roads','image':'b.png','properties':{'1':'road-east','2':'road-west'}}]"));
  ck_assert_str_eq (tmap_map_find_tile (map, 2)->name, "path-NS");
  ck_assert_str_eq (tmap_map_find_tile (map, 3)->name, "road-east");
  tmap_map_set_sheet_size (map, 0, (TmapSize){ 32, 32 });
  ck_assert_str_eq (tmap_map_find_tile (map, 18)->name, "road-west");
  assert_facts (((TmapTileset *) g_ptr_array_index (map->tilesets, 0))->properties, "by=me;");
}
END_TEST

TMAP_SUITE (tiled, tests)
{
  tcase_add_loop_test (tests, test_every_spelling_gives_the_same_cells, 0, G_N_ELEMENTS (spellings));
  tcase_add_loop_test (tests, test_a_bad_object_is_left_out, 0, G_N_ELEMENTS (bad_objects));
  tcase_add_loop_test (tests, test_bad_input_is_named, 0, G_N_ELEMENTS (refusals));
  tcase_add_loop_test (tests, test_each_repair_gives_one_warning, 0, G_N_ELEMENTS (repairs));
  tcase_add_test (tests, test_files_that_are_still_to_come_are_needed_without_a_warning);
  tcase_add_test (tests, test_a_map_from_the_web_names_no_local_file);
  tcase_add_loop_test (tests, test_utf16_reads_like_utf8, 0, 2);
  tcase_add_test (tests, test_an_instance_overrides_its_template);
  tcase_add_test (tests, test_a_template_brings_its_own_tileset);
  tcase_add_loop_test (tests, test_recent_features_reach_the_model, 0, G_N_ELEMENTS (recent));
  tcase_add_test (tests, test_far_chunks_cost_what_they_hold);
  tcase_add_test (tests, test_jest_tiles_are_numbered_on_and_named);
}
