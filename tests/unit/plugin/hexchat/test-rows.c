#include "plugin/hexchat/rows.h"
#include "tests/unit/suite.h"

#define KEY 0xc0ffee00u
#define N_SLOTS 4

/* A client's list of lines, which drops its first when there are too many. */
typedef struct
{
  TmapXtextBuffer buffer;
  int most_lines;
  TmapRowsWish wishes[N_SLOTS];
} Client;

static void
remove_entry (TmapXtextBuffer *buffer, TmapXtextEntry *entry)
{
  *(entry == buffer->first ? &buffer->first : &entry->previous->next) = entry->next;
  *(entry == buffer->last ? &buffer->last : &entry->next->previous) = entry->previous;
  buffer->n_lines--;
  g_slist_free (entry->wraps);
  g_free (entry->text);
  g_free (entry);
}

static void
append (TmapXtextBuffer *buffer, const char *text, time_t time)
{
  TmapXtextEntry *entry = g_new (TmapXtextEntry, 1);
  *entry = (TmapXtextEntry){ NULL, buffer->last, g_strdup (text), .length = (gint16) strlen (text),
                             .wraps = g_slist_prepend (NULL, NULL) };
  *(buffer->last != NULL ? &buffer->last->next : &buffer->first) = entry;
  buffer->last = entry;
  if (++buffer->n_lines > ((Client *) buffer)->most_lines)
    remove_entry (buffer, buffer->first);
}

static void
remove_last (TmapXtextBuffer *buffer, int n_entries)
{
  while (n_entries-- > 0)
    remove_entry (buffer, buffer->last);
}

static TmapRowsWish
ask (guint slot, int n_rows, gpointer client)
{
  return ((Client *) client)->wishes[slot];
}

static gboolean
arrange (Client *client)
{
  return tmap_rows_arrange (&client->buffer, KEY, &(TmapRowsEditor){ append, remove_last }, ask, client);
}

/* "2.0" is the first row of picture 2, and any other word is a chat line. */
static void
add_lines (Client *client, const char *lines)
{
  g_auto (GStrv) words = g_strsplit (lines, " ", -1);
  for (char **word = words; *word != NULL; word++)
    {
      g_autofree char *text = g_ascii_isdigit (**word)
                                  ? tmap_rows_dup_text (KEY, (TmapRow){ **word - '0', (*word)[2] - '0' })
                                  : g_strdup (*word);
      append (&client->buffer, text, 0);
    }
}

/* Empties the list, and checks its links on the way. */
static char *
take_lines (Client *client)
{
  GString *lines = g_string_new (NULL);
  for (TmapXtextEntry *entry; (entry = client->buffer.first) != NULL; remove_entry (&client->buffer, entry))
    {
      ck_assert (entry->previous == NULL
                 && (entry->next != NULL ? entry->next->previous : client->buffer.last) == entry);
      TmapRow row = tmap_rows_read (KEY, entry);
      if (row.slot != 0)
        g_string_append_printf (lines, "%u.%d ", row.slot, row.index);
      else
        g_string_append_printf (lines, "%s ", entry->text);
    }
  ck_assert_int_eq (client->buffer.n_lines, 0);
  return g_strchomp (g_string_free (lines, FALSE));
}

static const struct
{
  const char *before, *after;
  TmapRowsWish first, second;
  int most_lines;
} cases[] = {
  { "a 1.0 1.1 b", "a 1.0 1.1 b", { 2 } },
  { "a 1.0 1.1 b", "a 1.0 1.1 b", { -1 } },
  { "a 1.0 b 2.0 2.1 2.2 c", "a 1.0 1.1 1.2 b 2.0 c", { 3 }, { 1 } },
  { "1.0 1.1 a 2.0", "a", { 0 }, { 0 } },
  { "1.0 1.1", "", { 0 } },
  { "x map y map z 1.0 1.1 w", "x map y map 1.0 1.1 1.2 z w", { 3, "map" } },
  { "a b 1.0", "a b 1.0", { 1, "map" } },
  { "1.0", "1.0", { 1, "map" } },
  { "one+two 1.0 a 2.0 2.1", "one+two 1.0 2.0 2.1 a", { 1 }, { 2, "two" } },
  /* The top of the scrollback. */
  { "1.2 1.3 a", "1.2 1.3 a", { 6 } },
  { "1.2 1.3 a", "1.2 a", { 3 } },
  { "a 1.0 1.1 b", "1.1 1.2 1.3 b", { 4 }, .most_lines = 4 },
  { "1.0 a b c", "b c", { 3 }, .most_lines = 4 },
};

START_TEST (test_arranging)
{
  Client client = { .most_lines = cases[_i].most_lines != 0 ? cases[_i].most_lines : G_MAXINT,
                    .wishes = { [1] = cases[_i].first, [2] = cases[_i].second } };
  add_lines (&client, cases[_i].before);
  ck_assert (arrange (&client) || g_str_equal (cases[_i].before, cases[_i].after));
  g_autofree char *lines = take_lines (&client);
  ck_assert_str_eq (lines, cases[_i].after);
}
END_TEST

START_TEST (test_text_that_is_being_read_stays_in_its_place)
{
  Client client = { .most_lines = G_MAXINT, .wishes[1] = { 5 } };
  add_lines (&client, "a 1.0 1.1 read");
  client.buffer.top = client.buffer.last;
  client.buffer.scrolled = 3.5F;
  add_lines (&client, "b c");
  ck_assert (arrange (&client));
  ck_assert_float_eq (client.buffer.scrolled, 6.5F);
  ck_assert_ptr_null (client.buffer.top);
  g_free (take_lines (&client));
}
END_TEST

START_TEST (test_no_chat_line_is_lost_or_moved)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (_i);
  Client client = { .most_lines = g_rand_int_range (random, 3, 40) };
  int n_said = 0;
  for (guint slot = 1; slot < N_SLOTS; slot++)
    for (int step = 0; step < 12; step++)
      {
        g_autofree char *line = step == 3 ? g_strdup_printf ("%u.0", slot) : g_strdup_printf ("n%d", n_said++);
        add_lines (&client, line);
        for (guint i = 1; i < N_SLOTS; i++)
          client.wishes[i] = (TmapRowsWish){ g_rand_int_range (random, 1, 9), step == 5 ? "1" : NULL };
        arrange (&client);
      }

  memset (client.wishes, 0, sizeof client.wishes);
  arrange (&client);
  g_autoptr (GString) expected = g_string_new (NULL);
  for (int n = n_said - client.buffer.n_lines; n < n_said; n++)
    g_string_append_printf (expected, "n%d ", n);
  g_autofree char *lines = take_lines (&client);
  ck_assert_str_eq (lines, g_strchomp (expected->str));
}
END_TEST

START_TEST (test_a_mark_is_only_formatting_and_needs_the_key)
{
  TmapRow row = { TMAP_ROWS_MOST_SLOTS - 1, TMAP_ROWS_MOST - 1 };
  g_autofree char *mark = tmap_rows_dup_text (KEY, row);
  for (const char *p = mark; *p != '\0'; p += 2)
    ck_assert (p[0] == p[1] && strchr ("\002\037", p[0]) != NULL);

  g_autofree char *text = g_strconcat ("12:00 ", mark, NULL);
  TmapXtextEntry entry = { .text = text, .length = (gint16) strlen (text) };
  ck_assert_uint_eq (tmap_rows_read (KEY, &entry).slot, row.slot);
  ck_assert_int_eq (tmap_rows_read (KEY, &entry).index, row.index);
  ck_assert_uint_eq (tmap_rows_read (KEY + 1, &entry).slot, 0);
}
END_TEST

TMAP_SUITE (hexchat_rows, tests)
{
  tcase_add_loop_test (tests, test_arranging, 0, G_N_ELEMENTS (cases));
  tcase_add_test (tests, test_text_that_is_being_read_stays_in_its_place);
  tcase_add_loop_test (tests, test_no_chat_line_is_lost_or_moved, 0, 30);
  tcase_add_test (tests, test_a_mark_is_only_formatting_and_needs_the_key);
}
