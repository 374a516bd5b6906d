#include "tests/unit/map/formats/json-peer.h"
#include "tests/unit/suite.h"

static const char sample[] =
    "{\"a\": [0, -0, 12, -3.25, 0.1, 1e3, 2.5E-2, 123456789.012345, 9223372036854775808, true, false, null],\r\n"
    "\t\"b\": {\"a\": {}, \"c\": [[], [{}]], \"a\": \"x\\\"\\\\\\/\\b\\n\\u00e9\\ud83d\\ude00\\u0000 \xc3\xa9\"}, "
    "\"\": 1}";

START_TEST (test_damaged_text_is_judged_as_jansson_does)
{
  static const char pieces[] = "{}[]\",:\\ 019-+.eEudn\n\xc3\xa9";
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  for (int round = 0; round < 20000; round++)
    {
      g_autoptr (GString) text = g_string_new (sample);
      for (int i = 0; i < round % 4; i++)
        {
          int at = g_rand_int_range (random, 0, (int) text->len - 3);
          g_string_erase (text, at, g_rand_int_range (random, 0, 3));
          g_string_insert_len (text, at, pieces + g_rand_int_range (random, 0, sizeof pieces - 1), round / 4 % 2);
        }
      if (!agrees_with_jansson (text->str, text->len))
        ck_abort_msg ("%s", text->str);
    }
}
END_TEST

START_TEST (test_the_later_of_two_names_wins_in_objects_of_any_size)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  for (int n_members = 1; n_members < 3000; n_members += 1 + n_members / 8)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      for (int i = 0; i < n_members; i++)
        g_string_append_printf (text, "%c\"%d\":%d", i == 0 ? '{' : ',', g_rand_int_range (random, 0, n_members), i);
      g_string_append_c (text, '}');
      ck_assert (agrees_with_jansson (text->str, text->len));
      g_autoptr (TmapJson) root = tmap_json_parse (text->str, text->len, NULL);
      ck_assert_ptr_null (tmap_json_get (root, "absent"));
    }
}
END_TEST

START_TEST (test_integers_are_told_from_reals)
{
  const char *text = "[-9223372036854775808, 9223372036854775808, 1.0, 1e2]";
  g_autoptr (TmapJson) root = tmap_json_parse (text, strlen (text), NULL);
  ck_assert_int_eq (tmap_json_to_integer (tmap_json_get_item (root, 0)), G_MININT64);
  for (int i = 1; i < 4; i++)
    ck_assert (tmap_json_is (tmap_json_get_item (root, i), TMAP_JSON_REAL));
}
END_TEST

static const struct
{
  const char *text, *message;
} faults[] = {
  { "", "line 1: bad JSON: found the end; expected '{' or '['" },
  { "[1,\n2,]", "line 2: bad JSON: found ']'; expected a value" },
  { "{'a': 1}", "line 1: bad JSON: found ''a':'; expected a name in double quotes" },
  { "[\"a\\nb\\nc\n]", "line 1: bad JSON: found the end of the line; expected the string's closing quote" },
  { "[\"C:\\maps\"]", "line 1: bad JSON: found '\\maps\"]'; expected an escape such as \\\\, \\n or \\u00e9" },
  { "[\"caf\xe9\"]", "line 1: bad JSON: found the byte 0xe9; expected text in UTF-8" },
  { "[1e999]", "line 1: bad JSON: found '1e999]'; expected a smaller number" },
  { "{}\n{}", "line 2: bad JSON: found '{}'; expected nothing more" },
};

START_TEST (test_a_fault_is_named)
{
  g_autoptr (GError) error = NULL;
  ck_assert_ptr_null (tmap_json_parse (faults[_i].text, strlen (faults[_i].text), &error));
  ck_assert_str_eq (error->message, faults[_i].message);
}
END_TEST

TMAP_SUITE (json_parser, tests)
{
  tcase_add_test (tests, test_damaged_text_is_judged_as_jansson_does);
  tcase_add_test (tests, test_the_later_of_two_names_wins_in_objects_of_any_size);
  tcase_add_test (tests, test_integers_are_told_from_reals);
  tcase_add_loop_test (tests, test_a_fault_is_named, 0, G_N_ELEMENTS (faults));
}
