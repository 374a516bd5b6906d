#include "base/error.h"
#include "map/formats/town.h"
#include "tests/unit/map/maps.h"

#define TILES                                                                                                          \
  "RSC {'images':{'0':'a.png','1':'unused.png'},'tilesets':{'':{'a':{'name':'a','pic':[0,0,0]},"                       \
  "'b':{'name':'b','pic':[0,1,0],'menu_pic':[1,0,0]},'roof':{'name':'roof','pic':[0,2,0],'over':true},"                \
  "'spare':{'pic':[1,0,0]}}}}\n"
#define START TILES "MAI {'name':'Café','id':1,'size':[2,1],'default':'a'}\n"

/* The names in each layer, as "a b/- roof". */
static char *
dup_names (const TmapMap *map)
{
  GString *text = g_string_new (NULL);
  for (guint layer = 0; layer < map->layers->len; layer++)
    for (int x = 0; x < map->grid.cells.width; x++)
      {
        const TmapTile *tile = tmap_map_find_tile (map, tmap_test_get_id (map, layer, x, 0));
        g_string_append (text, x > 0 ? " " : layer > 0 ? "/" : "");
        g_string_append (text, tile == NULL ? "-" : tile->name != NULL ? tile->name : "?");
      }
  return g_string_free (text, FALSE);
}

static const struct
{
  const char *text, *names, *warning;
} maps[] = {
  { "\xef\xbb\xbf" START "BAT MAP={'pos':[1,0,1,0],'default':'b'}\r", "a b", NULL },
  { START "MAP {'pos':[0,0,1,0],'obj':[[0,0,['roof','a','b']],[1,0,['b']]]}", "a a/a b/b -/roof -", NULL },
  { START "MAP {'pos':[0,0,1,0],'obj':[[0,0,['a']],[1,0,['b']]]}\nMAP {'pos':[1,0,9,9]}", "a a/a -", NULL },
  { START "MAP {'pos':[-9e9,-9e9,9e9,9e9],'default':'b'}\nMAI {'id':'1','size':[2,1],'default':'a'}", "b b", NULL },
  { START "MAP {'pos':[0,0,1,0],'default':'b'}\nMAI {'id':2,'size':[2,1],'default':'a'}", "a a", NULL },
  { START "MAP {'pos':[0,0,1,0],'default':'b','remote_map':2}\nMAP is a word", "a a", NULL },
  { START "MAP {'pos':[0,0,0,0],'default':'gone'}\nMAP {'pos':[0,0,0,0],'default':'b'}", "b a", NULL },
  { START "MAP {'pos':[0,0,0,0],'default':'7:k'}\nTSD {'id':7,'data':{'k':{'name':'k','pic':[0,0,0]}}}", "k a", NULL },
  { START "MAP {'pos':[0,0,0,0],'default':'7:k'}\nTSD {'id':7,'data':{'k':{}}}\nTSD {'id':'7','data':{}}", "? a",
    "tile '7:k' is unknown" },
  { START "MAP {'pos':[0,0,0,0],'default':{'name':'blank'}}", "? a", "tile 'blank': its definition is skipped" },
  { START "MAP {'pos':[0,0,0,0],'default':{'name':'far','pic':[9,0,0]}}", "far a", "sheet 9 is missing" },
  { START "MAP {'pos':[0,0,1,0],'turf':[[2,0,'b'],[1,0,'b']]}", "a b", "line 3: entry 1 of 'turf' is skipped: 2,0" },
  { START "MAP {'pos':[0,0,1,0],'obj':[[1,0,[7,'b']]]}", "a a/- b", "an object at 1,0 is skipped" },
  { START "MAP {'turf':[[1,0,'b']]}", "a b", "expected 'pos'" },
  { START "MAP {'pos':[0,0,1,0],'turf':[[1,0,", "a a", "line 3 (MAP) is skipped: bad JSON" },
  { START "TSD {'id':7,'data':[]}", "a a", "tileset '7' is skipped" },
  { "MAP {}\n" START, "a a", "expected MAI before MAP" },
};

START_TEST (test_messages)
{
  g_autoptr (TmapMap) map = tmap_test_read_town (maps[_i].text);
  g_autofree char *names = dup_names (map);
  g_autofree char *warnings = tmap_test_dup_warnings (map);
  ck_assert_str_eq (names, maps[_i].names);
  ck_assert_msg (map->warnings->len == (maps[_i].warning != NULL), "%s", warnings);
  tmap_assert_contains (warnings, maps[_i].warning != NULL ? maps[_i].warning : "");
}
END_TEST

START_TEST (test_only_the_sheets_that_are_drawn_are_needed)
{
  g_autoptr (TmapMap) map = tmap_test_read_town (START "MAP {'pos':[0,0,1,0],'obj':[[0,0,['b','roof']]]}");
  ck_assert_str_eq (map->name, "Café");
  ck_assert_uint_eq (map->sheets->len, 1);
  ck_assert_str_eq (tmap_map_get_sheet (map, 0)->location, "/maps/a.png");
  ck_assert_int_eq (tmap_map_get_layer (map, 1)->role, TMAP_ROLE_OBJECT);
  ck_assert_int_eq (tmap_map_get_layer (map, 2)->role, TMAP_ROLE_OVER);
}
END_TEST

START_TEST (test_resources_that_have_not_arrived_give_placeholders)
{
  static const char *const resources[] = { "resources=https://example.org/resources.json", NULL };
  g_autoptr (TmapMap) map =
      tmap_test_try_town ("MAI {'size':[2,1],'default':'grass'}", &(TmapReader){ .options = resources }, NULL);
  ck_assert_str_eq (map->needs->pdata[0], "https://example.org/resources.json");
  ck_assert_uint_eq (map->warnings->len, 0);
  guint32 number = 0;
  ck_assert (tmap_map_find_tileset (map, tmap_test_get_id (map, 0, 0, 0), &number)->pending);
}
END_TEST

static const struct
{
  const char *text, *message;
} refusals[] = {
  { TILES, "expected a MAI message" },
  { "TilemapTownMapExport\nMAI={'size':[2,", "line 2 (MAI) is skipped: bad JSON" },
  { "MAI {'size':[0,4]}", "line 1: expected the 'size'" },
  { "MAI {'size':[4097,4096]}", "16777216" },
  { "MAI {'size':[4294967297,4294967297]}", "16777216" },
};

START_TEST (test_refusal)
{
  g_autoptr (GError) error = NULL;
  ck_assert_ptr_null (tmap_test_try_town (refusals[_i].text, &(TmapReader){ 0 }, &error));
  tmap_assert_contains (error->message, refusals[_i].message);
}
END_TEST

START_TEST (test_talk_is_not_a_town_map)
{
  g_autoptr (GBytes) bytes = tmap_test_json ("hello\nMAP {is what I need}\nMAI\n<nick> MAI {'size':[1,1]}");
  ck_assert (!tmap_format_town.recognises (bytes, &(TmapReader){ 0 }));
}
END_TEST

TMAP_SUITE (town, tests)
{
  tcase_add_loop_test (tests, test_messages, 0, G_N_ELEMENTS (maps));
  tcase_add_test (tests, test_only_the_sheets_that_are_drawn_are_needed);
  tcase_add_test (tests, test_resources_that_have_not_arrived_give_placeholders);
  tcase_add_loop_test (tests, test_refusal, 0, G_N_ELEMENTS (refusals));
  tcase_add_test (tests, test_talk_is_not_a_town_map);
}
