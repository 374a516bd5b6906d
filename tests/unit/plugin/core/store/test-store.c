#include "base/limits.h"
#include "plugin/core/store/ids.h"
#include "plugin/core/store/store.h"
#include "tests/unit/plugin/core/fake.h"
#include "tests/unit/suite.h"

#define SAMPLE SRCDIR "/tests/samples/maps-1"

static TmapMapKey
key_of (const char *sender, const char *name)
{
  return (TmapMapKey){ FAKE_PLACE, sender, name, g_str_equal (sender, "me") };
}

/* Returns the id, lent by the record. */
static const char *
put (TmapStore *store, const char *sender, const char *name, guint16 cell)
{
  g_autoptr (TmapLock) lock = tmap_store_lock (store);
  g_autoptr (TmapTag) tag = tmap_tag_new (name, "builtin:terrain", (TmapSize){ 16, 16 }, (TmapSize){ 1, 1 }, 1);
  tag->cells[0] = cell;
  TmapRecord *record = tmap_store_find (store, key_of (sender, name));
  if (record != NULL)
    tmap_record_set_tag (record, tag, NULL);
  else
    record = tmap_store_add (store, key_of (sender, name), tag, NULL);
  tmap_store_save (store, record);
  return record->id;
}

static char *
read_text (const char *path)
{
  char *text = NULL;
  ck_assert (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

START_TEST (test_the_first_format_opens_and_keeps_what_it_does_not_know)
{
  g_autofree char *folder = tmap_suite_make_folder ();
  static const char *const names[] = { "maps/ids", "maps/7kq2.map" };
  g_autofree char *path = NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *source = g_build_filename (SAMPLE, names[i], NULL);
      g_autofree char *text = read_text (source);
      g_free (path);
      path = g_build_filename (folder, names[i], NULL);
      ck_assert (tmap_files_write_private (path, text, strlen (text), NULL));
    }
  g_autoptr (TmapStore) store = tmap_store_new (folder);
  const TmapRecord *record = tmap_store_find (store, key_of ("Ann", "Old café"));
  ck_assert_str_eq (record->id, "7kq2");
  ck_assert_uint_eq (record->revision, 3);
  ck_assert_uint_eq (record->tag->cells[3], 3);

  ck_assert_str_eq (put (store, "ann", "Old café", 1), "7kq2");
  g_autofree char *rewritten = read_text (path);
  tmap_assert_contains (rewritten, "[later]\nkept=yes");
  ck_assert_uint_eq (strlen (put (store, "bo", "New", 1)), 4);
  ck_assert (!tmap_store_has_problem (store));
}
END_TEST

START_TEST (test_ids_never_repeat)
{
  g_autofree char *folder = tmap_suite_make_folder ();
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  TmapIds *clients[] = { tmap_ids_new (folder), tmap_ids_new (folder) };
  gboolean is_fine = TRUE;
  for (int i = 0; i < 5000; i++)
    {
      char *id = tmap_ids_take (clients[i % 3 == 0], NULL);
      is_fine &= strlen (id) == 4 && tmap_id_is_valid (id) && g_hash_table_add (seen, id);
    }
  ck_assert (is_fine);
  tmap_ids_free (clients[0]);
  tmap_ids_free (clients[1]);
}
END_TEST

START_TEST (test_a_map_that_was_being_written_is_found_later)
{
  g_autofree char *folder = tmap_suite_make_folder ();
  g_autoptr (TmapStore) a = tmap_store_new (folder);
  g_autoptr (TmapStore) b = tmap_store_new (folder);
  put (b, "bo", "First", 0);
  g_autoptr (TmapTag) tag = tmap_tag_new ("Yard", "builtin:terrain", (TmapSize){ 16, 16 }, (TmapSize){ 1, 1 }, 1);
  TmapRecord *record = tmap_store_add (a, key_of ("ann", "Yard"), tag, NULL);
  g_ptr_array_unref (tmap_store_list (b));
  tmap_store_save (a, record);
  ck_assert_str_eq (put (b, "ann", "Yard", 0), record->id);
}
END_TEST

START_TEST (test_two_clients_that_get_the_same_lines_agree)
{
  g_autofree char *folder = tmap_suite_make_folder ();
  g_autoptr (TmapStore) a = tmap_store_new (folder);
  g_autoptr (TmapStore) b = tmap_store_new (folder);
  put (b, "bo", "First", 0);
  const char *id = put (a, "ann", "Yard", 1);
  ck_assert_str_eq (put (b, "ann", "Yard", 1), id);
  ck_assert_str_ne (put (b, "bo", "Yard", 1), id);
  put (b, "ann", "Yard", 200);
  ck_assert_uint_eq (tmap_store_get (a, id, NULL)->tag->cells[0], 200);
  g_autoptr (GPtrArray) records = tmap_store_list (a);
  ck_assert_uint_eq (records->len, 3);
}
END_TEST

START_TEST (test_one_sender_cannot_push_out_the_others)
{
  g_autofree char *folder = tmap_suite_make_folder ();
  g_autoptr (TmapStore) store = tmap_store_new (folder);
  put (store, "me", "Mine", 0);
  put (store, "ann", "Yard", 0);
  for (int i = 0; i < TMAP_MAX_STORED_MAPS + 100; i++)
    {
      g_autofree char *name = g_strdup_printf ("%d", i);
      put (store, _i == 0 ? "flood" : name, name, 0);
    }

  g_autoptr (TmapStore) restarted = tmap_store_new (folder);
  g_autoptr (GPtrArray) records = tmap_store_list (restarted);
  ck_assert_uint_eq (records->len, TMAP_MAX_STORED_MAPS + 1);
  ck_assert_ptr_nonnull (tmap_store_find (restarted, key_of ("me", "Mine")));
  /* Among many senders with a map each, the oldest goes. */
  ck_assert ((tmap_store_find (restarted, key_of ("ann", "Yard")) != NULL) == (_i == 0));
  ck_assert_ptr_null (tmap_store_find (restarted, key_of (_i == 0 ? "flood" : "0", "0")));
}
END_TEST

static const struct
{
  const char *text, *message;
} bad_files[] = {
  { "", "is damaged" },
  { "\xff\xfe garbage", "is damaged" },
  { "[map]\nversion=2\n", "newer" },
  { "[map]\nversion=1\nnetwork=net\nchannel=#maps\nsender=ann\nname=Yard\n\n[content]\ntag=<tilemap na", "is damaged" },
};

START_TEST (test_a_bad_file_is_reported_and_left_alone)
{
  g_autofree char *folder = tmap_suite_make_folder ();
  g_autoptr (TmapStore) running = tmap_store_new (folder);
  const char *id = put (running, "ann", "Yard", 1);
  g_autofree char *path = g_strdup_printf ("%s/maps/%s.map", folder, id);
  g_file_set_contents (path, bad_files[_i].text, -1, NULL);

  ck_assert_str_eq (put (running, "ann", "Yard", 2), id);
  ck_assert_uint_eq (tmap_store_get (running, id, NULL)->tag->cells[0], 2);
  g_autofree char *problem = tmap_store_take_problem (running);
  tmap_assert_contains (problem, bad_files[_i].message);

  g_autoptr (TmapStore) restarted = tmap_store_new (folder);
  g_autoptr (GError) error = NULL;
  ck_assert_ptr_null (tmap_store_get (restarted, id, &error));
  tmap_assert_contains (error->message, bad_files[_i].message);
  ck_assert_str_ne (put (restarted, "ann", "Yard", 3), id);
  g_autofree char *text = read_text (path);
  ck_assert_str_eq (text, bad_files[_i].text);
}
END_TEST

START_TEST (test_maps_live_in_memory_when_the_disk_is_full)
{
  g_autofree char *folder = tmap_suite_make_folder ();
  g_autoptr (TmapStore) store = tmap_store_new (folder);
  const char *old_id = put (store, "ann", "Old", 1);
  fake_fill_disk ();
  put (store, "ann", "Old", 2);
  g_autofree char *problem = tmap_store_take_problem (store);
  const char *new_id = put (store, "ann", "New", 3);
  for (char name[] = "a"; *name < 'k'; ++*name)
    put (store, "bo", name, 0);
  fake_free_disk ();

  tmap_assert_contains (problem, "cannot save");
  ck_assert_uint_eq (tmap_store_get (store, old_id, NULL)->tag->cells[0], 2);
  ck_assert_uint_eq (tmap_store_get (store, new_id, NULL)->tag->cells[0], 3);
  g_autoptr (TmapStore) other = tmap_store_new (folder);
  ck_assert_uint_eq (tmap_store_get (other, old_id, NULL)->tag->cells[0], 1);

  tmap_store_retry (store);
  ck_assert_uint_eq (tmap_store_get (other, old_id, NULL)->tag->cells[0], 2);
  ck_assert_uint_eq (tmap_store_get (other, new_id, NULL)->tag->cells[0], 3);
}
END_TEST

static const struct
{
  const char *text;
  gssize length;
} torn_files[] = { { "", 0 }, { "[map]\nvers\0\0\0\0", 14 } };

START_TEST (test_the_users_own_map_outlasts_a_power_cut)
{
  g_autofree char *folder = tmap_suite_make_folder ();
  TmapStore *running = tmap_store_new (folder);
  put (running, "me", "Mine", 1);
  g_autofree char *id = g_strdup (put (running, "me", "Mine", 2));
  tmap_store_free (running);
  g_autofree char *path = g_strdup_printf ("%s/maps/%s.map", folder, id);
  g_file_set_contents (path, torn_files[_i].text, torn_files[_i].length, NULL);

  g_autoptr (TmapStore) store = tmap_store_new (folder);
  ck_assert_uint_eq (tmap_store_find (store, key_of ("me", "Mine"))->tag->cells[0], 2);
  ck_assert_str_eq (put (store, "me", "Mine", 3), id);
  ck_assert (!tmap_store_has_problem (store));
}
END_TEST

START_TEST (test_a_damaged_sequence_gives_long_ids)
{
  g_autofree char *folder = tmap_suite_make_folder ();
  g_autofree char *path = g_build_filename (folder, "maps", "ids", NULL);
  tmap_files_write_private (path, "junk", 4, NULL);
  g_autoptr (TmapStore) store = tmap_store_new (folder);
  const char *id = put (store, "ann", "Yard", 1);
  ck_assert_uint_gt (strlen (id), 8);
  g_autofree char *problem = tmap_store_take_problem (store);
  tmap_assert_contains (problem, "damaged");
  g_autofree char *text = read_text (path);
  ck_assert_str_eq (text, "junk");
  g_autoptr (TmapStore) restarted = tmap_store_new (folder);
  ck_assert_str_eq (tmap_store_find (restarted, key_of ("ann", "Yard"))->id, id);
}
END_TEST

START_TEST (test_a_change_of_nick_moves_a_bounded_number_of_cells)
{
  g_autoptr (Fake) fake = fake_new ();
  fake_receive (fake, "ann", FAKE_BUILTIN ("Small"));
  g_autofree char *cells = g_strnfill (256 * 255, '0');
  for (int i = 0; i < 34; i++)
    {
      g_autofree char *tag = g_strdup_printf (
          "<tilemap name='%d' tiles='builtin:terrain' mapSize='256,255' enc='hex_4'>%s</tilemap>", i, cells);
      fake_receive (fake, "ann", tag);
    }
  tmap_core_rename (fake->core, FAKE_PLACE.network, "ann", "anna");

  g_autoptr (TmapStore) store = tmap_store_new (NULL);
  static const char *const senders[][2] = { { "Small", "anna" }, { "1", "ann" }, { "2", "anna" }, { "33", "anna" } };
  for (gsize i = 0; i < G_N_ELEMENTS (senders); i++)
    ck_assert_ptr_nonnull (tmap_store_find (store, (TmapMapKey){ FAKE_PLACE, senders[i][1], senders[i][0] }));
}
END_TEST

TMAP_SUITE (store, tests)
{
  tcase_add_test (tests, test_the_first_format_opens_and_keeps_what_it_does_not_know);
  tcase_add_test (tests, test_ids_never_repeat);
  tcase_add_test (tests, test_a_map_that_was_being_written_is_found_later);
  tcase_add_test (tests, test_two_clients_that_get_the_same_lines_agree);
  tcase_add_loop_test (tests, test_one_sender_cannot_push_out_the_others, 0, 2);
  tcase_add_loop_test (tests, test_a_bad_file_is_reported_and_left_alone, 0, G_N_ELEMENTS (bad_files));
  tcase_add_test (tests, test_a_change_of_nick_moves_a_bounded_number_of_cells);
  tcase_add_test (tests, test_maps_live_in_memory_when_the_disk_is_full);
  tcase_add_loop_test (tests, test_the_users_own_map_outlasts_a_power_cut, 0, G_N_ELEMENTS (torn_files));
  tcase_add_test (tests, test_a_damaged_sequence_gives_long_ids);
}
