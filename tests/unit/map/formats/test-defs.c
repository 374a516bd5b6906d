#include "base/error.h"
#include "base/limits.h"
#include "map/formats/defs.h"
#include "tests/unit/map/maps.h"

#define SITE "https://example.org/maps/"

static TmapMap *
make_map (void)
{
  TmapMap *map = tmap_map_new ("tag");
  TmapTileset *tileset = tmap_tileset_new ();
  tileset->sheet = tmap_map_add_sheet (map, SITE "sheet.png");
  g_ptr_array_add (map->tilesets, tileset);
  return map;
}

static gboolean
apply (TmapMap *map, const char *text, GError **error)
{
  g_autoptr (GBytes) bytes = tmap_test_json (text);
  return tmap_defs_read (&(TmapFile){ bytes, SITE "defs.json" }, &(TmapReader){ 0 }, map, map->tilesets->pdata[0],
                         error);
}

static TmapMap *
read_defs (const char *text)
{
  TmapMap *map = make_map ();
  g_autoptr (GError) error = NULL;
  apply (map, text, &error);
  tmap_assert_no_error (error);
  return map;
}

static const TmapTile *
get_tile (const TmapMap *map, guint32 value)
{
  return tmap_map_find_tile (map, value + 1);
}

START_TEST (test_a_value_starts_with_its_own_name_and_place)
{
  g_autoptr (TmapMap) map =
      read_defs ("\xef\xbb\xbf{'3':{'name':'','future':[1]},\r\n'4':{'name':'9','legend':'é','ground':3}}");
  ck_assert_uint_eq (map->warnings->len, 0);
  ck_assert_str_eq (get_tile (map, 3)->name, "3");
  ck_assert (get_tile (map, 3)->pic.kind == TMAP_PIC_NUMBER && get_tile (map, 3)->pic.x == 3);
  ck_assert_str_eq (get_tile (map, 4)->legend, "é");
  ck_assert_int_eq (get_tile (map, 4)->ground, 3);
  /* 4 has taken the name of 9, which has no entry, and must join it. */
  ck_assert_str_eq (get_tile (map, 9)->name, "9");
}
END_TEST

START_TEST (test_sheets_are_relative_shared_and_never_local)
{
  g_autoptr (TmapMap) map = read_defs ("{'1':{'pic':['a.png',1,2]},'2':{'pic':['0',0,0]},'3':{'pic':['./a.png',0,0]},"
                                       "'4':{'pic':['file:///a.png',0,0]},'5':{'pic':[7,0,0]}}");
  ck_assert_str_eq (tmap_map_get_sheet (map, get_tile (map, 1)->pic.sheet)->location, SITE "a.png");
  ck_assert_int_eq (get_tile (map, 2)->pic.sheet, 0);
  ck_assert_int_eq (get_tile (map, 3)->pic.sheet, get_tile (map, 1)->pic.sheet);
  ck_assert_ptr_null (tmap_map_get_sheet (map, get_tile (map, 4)->pic.sheet)->location);
  ck_assert_ptr_null (tmap_map_get_sheet (map, get_tile (map, 5)->pic.sheet)->location);
  g_autofree char *warnings = tmap_test_dup_warnings (map);
  tmap_assert_contains (warnings, "local file");
  tmap_assert_contains (warnings, "sheet 7 is missing");
}
END_TEST

START_TEST (test_later_definitions_build_on_earlier_ones)
{
  g_autoptr (TmapMap) map =
      read_defs ("{'1':{'name':'sea','autotile_layout':4},'2':{'density':true,'autotile_layout':4}}");
  ck_assert (apply (map, "{'1':{'density':true},'2':{'pic':[0,1,1]}}", NULL));
  ck_assert (get_tile (map, 1)->density && get_tile (map, 1)->autotile_layout == 4);
  ck_assert_str_eq (get_tile (map, 1)->name, "sea");
  ck_assert (get_tile (map, 2)->density && get_tile (map, 2)->autotile_layout == 0);
}
END_TEST

#define ANY "'match':['...','...','...']"

static const struct
{
  const char *entry, *warning;
} faults[] = {
  { "'1':7", "tile '1': its definition is skipped" },
  { "'1':{'pic':[0,1]}", "tile '1': its definition is skipped: expected 'pic'" },
  { "'one':{}", "'one' is skipped" },
  { "'-1':{}", "'-1' is skipped" },
  { "'99999999999999999999':{}", "'99999999999999999999' is skipped" },
  { "'1':{'anim_frames':'four'}", "tile '1': 'anim_frames' is ignored" },
  { "'1':{'rules':{}}", "tile '1': 'rules' is ignored" },
  { "'1':{'rules_outside':'wrapped'}", "'rules_outside' is ignored" },
  { "'1':{'rules':[{" ANY ",'pic':[0,0,0]},[]]}", "tile '1': rule 2 is skipped: expected an object" },
  { "'1':{'rules':[{'match':['...','...','..x'],'pic':[0,0,0]}]}", "rule 1 is skipped: expected 'match'" },
  { "'1':{'rules':[{" ANY ",'pics':[]}]}", "rule 1 is skipped: expected a 'pic'" },
  { "'1':{'rules':[{" ANY ",'pics':[[0,0,0],3]}]}", "rule 1 is skipped: expected a 'pic'" },
  { "'1':{'rules':[{" ANY ",'pic':[0,0,0],'transform':4}]}", "rule 1 is skipped: expected 'transform'" },
};

START_TEST (test_a_fault_is_named_and_the_rest_is_read)
{
  g_autofree char *text = g_strdup_printf ("{%s,'2':{'density':true}}", faults[_i].entry);
  g_autoptr (TmapMap) map = read_defs (text);
  ck_assert_uint_eq (map->warnings->len, 1);
  tmap_assert_contains ((const char *) map->warnings->pdata[0], faults[_i].warning);
  ck_assert (get_tile (map, 2)->density);
}
END_TEST

START_TEST (test_a_long_list_keeps_only_the_rules_that_can_win)
{
  g_autoptr (GString) text = g_string_new ("{'1':{'rules':[");
  for (int i = 0; i < 1000; i++)
    g_string_append (text, "{'match':['?#?','...','...'],'pic':[0,0,0],'transform':'rotated'},");
  g_autoptr (TmapMap) map = read_defs (g_string_append (text, "{" ANY ",'pic':[0,1,0]}]}}")->str);
  ck_assert_uint_eq (get_tile (map, 1)->rules->len, 2);
  ck_assert_uint_eq (g_array_index (get_tile (map, 1)->rules, TmapRule, 1).position, 1001);
}
END_TEST

START_TEST (test_huge_numbers_are_clamped)
{
  g_autoptr (TmapMap) map =
      read_defs ("{'1':{'anim_frames':99999999999999999999,'anim_offset':5000000001,'pic':[0,-1e300,0]}}");
  ck_assert_int_eq (get_tile (map, 1)->strip.frames, G_MAXINT);
  ck_assert_int_eq (get_tile (map, 1)->strip.offset, 5000000001);
  ck_assert_int_eq (get_tile (map, 1)->pic.x, -TMAP_MAX_COORDINATE);
}
END_TEST

START_TEST (test_only_an_object_is_definitions)
{
  g_autoptr (TmapMap) map = make_map ();
  g_autoptr (GError) error = NULL;
  ck_assert (!apply (map, _i == 0 ? "[]" : "{\n'1':", &error));
  tmap_assert_contains (error->message, _i == 0 ? "expected an object" : "line 2");
}
END_TEST

START_TEST (test_the_limit_on_sheets)
{
  g_autoptr (GString) text = g_string_new ("{'0':{}");
  for (int i = 1; i <= TMAP_MAX_REFERENCED_FILES + _i; i++)
    g_string_append_printf (text, ",'%d':{'pic':['%d.png',0,0]}", i, i);
  g_autoptr (TmapMap) map = make_map ();
  g_autoptr (GError) error = NULL;
  ck_assert_int_eq (apply (map, g_string_append (text, "}")->str, &error), _i == 0);
  ck_assert (_i == 0 || (error->code == TMAP_ERROR_LIMIT && strstr (error->message, "2048") != NULL));
}
END_TEST

TMAP_SUITE (defs, tests)
{
  tcase_add_test (tests, test_a_value_starts_with_its_own_name_and_place);
  tcase_add_test (tests, test_sheets_are_relative_shared_and_never_local);
  tcase_add_test (tests, test_later_definitions_build_on_earlier_ones);
  tcase_add_loop_test (tests, test_a_fault_is_named_and_the_rest_is_read, 0, G_N_ELEMENTS (faults));
  tcase_add_test (tests, test_a_long_list_keeps_only_the_rules_that_can_win);
  tcase_add_test (tests, test_huge_numbers_are_clamped);
  tcase_add_loop_test (tests, test_only_an_object_is_definitions, 0, 2);
  tcase_add_loop_test (tests, test_the_limit_on_sheets, 0, 2);
}
