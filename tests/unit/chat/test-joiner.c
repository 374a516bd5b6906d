#include "base/limits.h"
#include "chat/bridge.h"
#include "chat/joiner.h"
#include "map/tag/tag.h"
#include "tests/unit/plugin/core/fake.h"
#include "tests/unit/suite.h"

#define HEAD "<tilemap name='Old yard' tiles='builtin:terrain' tileSize='16,16' mapSize='2,2' enc='hex_4'>"
#define TAG HEAD "0123</tilemap>"
#define HEAD64 "<tilemap name='Sea' tiles='builtin:terrain' tileSize='16,16' mapSize='10,6' enc='base64_8'>"
#define TEN(text) text text text text text text text text text text
#define FORTY "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
#define LAST64 (FORTY "</tilemap>")

typedef struct
{
  TmapJoiner *joiner;
  GString *screen;
  GPtrArray *tags; /* as written again */
  gboolean shows_events;
} Chat;

static gboolean
take_tag (gpointer data, const TmapLine *line, const char *text, gsize length, TmapSpans *shown, GError **error)
{
  g_autoptr (TmapTag) tag = tmap_tag_parse (text, length, NULL, NULL, error);
  if (tag == NULL)
    return FALSE;
  g_autofree char *label = g_strdup_printf ("{%s}", tag->name);
  tmap_spans_add_label (shown, label, "id");
  g_ptr_array_add (((Chat *) data)->tags, tmap_tag_write (tag, tag->encoding, NULL));
  return TRUE;
}

static gpointer
keep_event (gpointer data, gconstpointer event)
{
  return g_strdup (event);
}

static void
show (gpointer data, TmapPlace place, gconstpointer event, TmapShown line)
{
  Chat *chat = data;
  if (chat->shows_events)
    g_string_append (chat->screen, event);
  fake_append_shown (chat->screen, line);
}

static Chat *
chat_new (void)
{
  Chat *chat = g_new0 (Chat, 1);
  chat->joiner = tmap_joiner_new (&(TmapJoinerHandlers){ take_tag, keep_event, g_free, show }, chat);
  chat->screen = g_string_new (NULL);
  chat->tags = g_ptr_array_new_with_free_func (g_free);
  return chat;
}

static void
chat_free (Chat *chat)
{
  tmap_joiner_free (chat->joiner);
  g_string_free (chat->screen, TRUE);
  g_ptr_array_unref (chat->tags);
  g_free (chat);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Chat, chat_free)

static void
feed (Chat *chat, TmapLine line, gint64 now_ms)
{
  TmapShown shown = { &(TmapSpan){ TMAP_SPAN_TALK, line.text }, 1 };
  if (tmap_joiner_feed (chat->joiner, &line, now_ms, &shown) != TMAP_VERDICT_HIDE)
    show (chat, line.place, line.event, shown);
}

static void
say (Chat *chat, const char *sender, const char *text)
{
  feed (chat, (TmapLine){ FAKE_PLACE, sender, text, .is_quiet = strlen (text) % 2 }, 0);
}

/* A line that starts with "bo:" is from a second sender. The screen is a glob. */
static const struct
{
  const char *name, *lines[6], *screen;
} scenes[] = {
  { "talk", { "a < b", ">_<", "<3" }, "a < b\n>_<\n<3\n" },
  { "talk about tags",
    { "Use the <tilemap> tag for that", "try <tilemap>", "<tilemap>...</tilemap>", "<tilemaps are fun",
      "<tilemap name='x'> is how it starts" },
    "Use the <tilemap> tag for that\ntry <tilemap>\n<tilemap>...</tilemap>\n<tilemaps are fun\n"
    "<tilemap name='x'> is how it starts\n" },
  { "talk that ends like a start", { "it is called <tilemap", "I think" }, "it is called <tilemap\nI think\n" },
  { "words and several tags", { "\002a\002 " TAG " b " TAG " c" }, "\002a\002 {Old yard} b {Old yard} c\n" },
  { "a tag after talk about one", { "a <tilemap> like " TAG }, "a <tilemap> like {Old yard}\n" },
  { "codes", { "\00304,01<TileMap \002name='A' src='http://a.invalid/m'\00312 />\017" }, "\00304,01{A}\017\n" },
  { "a link", { "<tilemap name='A' src='http://a.invalid/m'", "/> ok" }, "{A} ok\n" },
  { "a split link", { "<tilemap name='A'", "src='http://a.invalid/m'/", "> ok" }, "{A} ok\n" },
  { "words share the label's line", { "see " HEAD "01", "23</tile", "map>" }, "see {Old yard}\n" },
  { "words after", { HEAD "01", "23</tilemap> nice?" }, "{Old yard} nice?\n" },
  { "talk stays in order", { "see " HEAD "01", "bo:hi", "23</tilemap> !" }, "see \nhi\n{Old yard} !\n" },
  { "brb", { HEAD64, "brb", FORTY, "you need </tilemap>", LAST64 }, "brb\nyou need </tilemap>\n{Sea}\n" },
  { "a link in mid-tag", { HEAD64 FORTY, "https://a.invalid/" FORTY, LAST64 }, "https://a.invalid/" FORTY "\n{Sea}\n" },
  { "hex words", { HEAD "01", "a bad face", "23</tilemap>" }, "a bad face\n{Old yard}\n" },
  { "talk inside a name",
    { "<tilemap name='Old", "brb", "it's late", "it's", "yard' src='http://a.invalid/m'/>" },
    "brb\nit's late\nit's\n{Old yard}\n" },
  { "a full line cut between the words of a name",
    { TEN (FORTY) " <tilemap name='Old", "Yard' src='http://a.invalid/m'/>" },
    "* {Old Yard}\n" },
  { "a full line cut inside a word",
    { TEN (FORTY) " <tilemap name='Ya", "rd' src='http://a.invalid/m'/>" },
    "* {Yard}\n" },
  { "a bouncer", { "[17:39:10] " HEAD "0", "[17:39:12] 12", "[17:39:14] 3</tilemap>" }, "[17:39:10] {Old yard}\n" },
  { "a cut after the element's name", { "<tilemap", "name='A' src='http://a.invalid/m'/>" }, "{A}\n" },
  { "two senders",
    { HEAD "01", "bo:" HEAD64 FORTY, "23</tilemap>", ("bo:" FORTY "</tilemap>") },
    "{Old yard}\n{Sea}\n" },
  { "another's piece", { HEAD "01", "bo:23</tilemap>" }, "23</tilemap>\n" HEAD "01 [tilemap: *unfinished*]\n" },
  { "a whole tag in mid-tag", { HEAD64 FORTY, TAG, LAST64 }, "{Old yard}\n{Sea}\n" },
  { "a tag after a tag", { HEAD "01", "23</tilemap> " HEAD "01", "23</tilemap>" }, "{Old yard} \n{Old yard}\n" },
  { "a new start", { HEAD "0", HEAD "01", "23</tilemap>" }, HEAD "0 [tilemap: *another tag*]\n{Old yard}\n" },
  { "too few cells", { "a " HEAD "012</tilemap> b" }, "a " HEAD "012</tilemap> b [tilemap: *3*]\n" },
  { "broken in pieces", { "a " HEAD "0", "1", "2</tilemap> b" }, "a " HEAD "0\n1\n2</tilemap> b [tilemap: *3*]\n" },
  { "a stray byte", { HEAD "01", "2!</tilemap>" }, HEAD "01\n2!</tilemap> [tilemap: *hex*]\n" },
  { "no quotes", { "<tilemap name=A>0</tilemap>" }, "<tilemap name=A>0</tilemap> [tilemap: found 'A>0*quotes]\n" },
  { "no end", { HEAD "0123 what now" }, HEAD "0123 what now [tilemap: found 'what now'*</tilemap>]\n" },
};

START_TEST (test_scene)
{
  g_autoptr (Chat) chat = chat_new ();
  for (const char *const *line = scenes[_i].lines; *line != NULL; line++)
    if (g_str_has_prefix (*line, "bo:"))
      say (chat, "bo", *line + 3);
    else
      say (chat, "ann", *line);
  tmap_joiner_expire (chat->joiner, TMAP_NEVER);
  ck_assert_msg (g_pattern_match_simple (scenes[_i].screen, chat->screen->str), "%s: %s", scenes[_i].name,
                 chat->screen->str);
}
END_TEST

START_TEST (test_a_cut_can_fall_anywhere)
{
  const char *text =
      "<tilemap name='Yard' tiles='builtin:terrain' tileSize='16,16' mapSize='2,2' enc = 'hex_4'>0123</tilemap>";
  for (gsize cut = 1; cut < strlen (text); cut++)
    {
      g_autoptr (Chat) chat = chat_new ();
      g_autofree char *first = g_strchomp (g_strndup (text, cut));
      say (chat, "ann", first);
      say (chat, "ANN", text + cut);
      ck_assert_msg (chat->tags->len == 1, "at %zu: %s", cut, chat->screen->str);
      tmap_assert_contains ((char *) chat->tags->pdata[0], "builtin:terrain");
    }
}
END_TEST

START_TEST (test_words_keep_the_event_of_their_line)
{
  g_autoptr (Chat) chat = chat_new ();
  chat->shows_events = TRUE;
  feed (chat, (TmapLine){ FAKE_PLACE, "ann", "me: " HEAD "01", .event = "(first)" }, 0);
  feed (chat, (TmapLine){ FAKE_PLACE, "ann", "23</tilemap> and bo", .event = "(last)", .is_quiet = _i }, 0);
  ck_assert_str_eq (chat->screen->str,
                    _i ? "(first)me: {Old yard} and bo\n" : "(first)me: {Old yard}\n(last) and bo\n");
}
END_TEST

START_TEST (test_places_are_apart_and_nicks_are_followed)
{
  g_autoptr (Chat) chat = chat_new ();
  feed (chat, (TmapLine){ { "net", "ann" }, "ann", HEAD "01" }, 0);
  feed (chat, (TmapLine){ { "other", "ann" }, "ann", "23</tilemap>" }, 0);
  feed (chat, (TmapLine){ { "net", "#maps" }, "ann", "23</tilemap>" }, 0);
  ck_assert_uint_eq (chat->tags->len, 0);
  tmap_joiner_rename (chat->joiner, "net", "ann", "anna");
  feed (chat, (TmapLine){ { "net", "anna" }, "anna", "23</tilemap>" }, 0);
  ck_assert_uint_eq (chat->tags->len, 1);
}
END_TEST

START_TEST (test_time_outs)
{
  g_autoptr (Chat) chat = chat_new ();
  feed (chat, (TmapLine){ FAKE_PLACE, "ann", "see " HEAD "0" }, 0);
  tmap_joiner_expire (chat->joiner, tmap_joiner_get_deadline (chat->joiner));
  ck_assert_str_eq (chat->screen->str, "see \n");
  feed (chat, (TmapLine){ FAKE_PLACE, "ann", "1" }, 29000);
  ck_assert_int_eq (tmap_joiner_get_deadline (chat->joiner), 59000);
  tmap_joiner_expire (chat->joiner, 59000);
  tmap_assert_contains (chat->screen->str, "see \n" HEAD "0\n1 [tilemap: nothing more of the tag came for 30 s");
  ck_assert_int_eq (tmap_joiner_get_deadline (chat->joiner), TMAP_NEVER);
}
END_TEST

static gsize
count_byte (const GString *text, char byte)
{
  gsize n = 0;
  for (gsize i = 0; i < text->len; i++)
    n += text->str[i] == byte;
  return n;
}

/* One sender passes the limit of a tag, and many that of all tags. */
START_TEST (test_limits_lose_nothing)
{
  g_autoptr (Chat) chat = chat_new ();
  g_autofree char *piece = g_strnfill (400, 'Q');
  int n_senders = _i == 0 ? 1 : 20, n_pieces = _i == 0 ? TMAP_MAX_TAG_BYTES / 400 + 10 : 1000;
  for (int i = -1; i < n_pieces; i++)
    for (char sender[] = "a"; *sender < 'a' + n_senders; ++*sender)
      say (chat, sender, i < 0 ? HEAD64 : piece);
  ck_assert (strstr (chat->screen->str, _i == 0 ? "limit of 2 MiB" : "limit of 16 MiB") != NULL);
  tmap_joiner_expire (chat->joiner, TMAP_NEVER);
  ck_assert_uint_eq (count_byte (chat->screen, 'Q'), (gsize) n_senders * n_pieces * 400);
}
END_TEST

/* Properties */

static char *
make_tag (GRand *rand, int number)
{
  static const char *const encodings[] = { "hex_4", "hex_8", "base64_8", "zbase64_8", "hex_16", "zbase64_16" };
  g_autofree char *name = g_strdup_printf ("Thé old yard %d", number);
  TmapSize size = { g_rand_int_range (rand, 1, 40), g_rand_int_range (rand, 1, 40) };
  g_autoptr (TmapTag) tag = tmap_tag_new (name, "http://a.invalid/s.png?a=1&b=2", (TmapSize){ 8, 8 }, size, 1);
  for (gsize i = 0; i < tmap_tag_count_cells (tag); i++)
    tag->cells[i] = g_rand_int_range (rand, 0, 16);
  return tmap_tag_write (tag, encodings[g_rand_int_range (rand, 0, G_N_ELEMENTS (encodings))], NULL);
}

/* The last entry is the project's own way. */
static const struct
{
  gsize line_bytes, space_reach;
} cutters[] = {
  { 478, 20 } /* HexChat */, { 392, 392 } /* WeeChat */, { 446, 0 } /* Pidgin */, { 418, 418 } /* Irssi */, { 368 }
};

static void
cut_like_client (GQueue *lines, const char *text, gsize line_bytes, gsize space_reach)
{
  while (strlen (text) > line_bytes)
    {
      gsize length = g_utf8_find_prev_char (text, text + line_bytes + 1) - text;
      const char *space = memrchr (text + 1, ' ', length);
      if (space != NULL && (gsize) (text + length - space) < space_reach)
        length = space - text;
      g_queue_push_tail (lines, g_strchomp (g_strndup (text, length)));
      text += length + (text[length] == ' ');
    }
  g_queue_push_tail (lines, g_strdup (text));
}

static void
cut (GQueue *lines, const char *text, gsize cutter)
{
  if (cutter + 1 < G_N_ELEMENTS (cutters))
    {
      cut_like_client (lines, text, cutters[cutter].line_bytes, cutters[cutter].space_reach);
      return;
    }
  g_autofree GStrv pieces = tmap_tag_cut (text, cutters[cutter].line_bytes);
  for (GStrv piece = pieces; *piece != NULL; piece++)
    g_queue_push_tail (lines, *piece);
}

/* Says the senders' lines in a random order, and returns them in that order. */
static char *
interleave (Chat *chat, GRand *rand, GQueue *lines, int n_senders)
{
  GString *said = g_string_new (NULL);
  for (int n_idle = 0; n_idle < 50 * n_senders;)
    {
      int sender = g_rand_int_range (rand, 0, n_senders);
      g_autofree char *line = g_queue_pop_head (&lines[sender]);
      n_idle = line != NULL ? 0 : n_idle + 1;
      if (line == NULL)
        continue;
      g_string_append_printf (said, "%s\n", line);
      say (chat, (char[]){ 'a' + sender, '\0' }, line);
    }
  tmap_joiner_expire (chat->joiner, TMAP_NEVER);
  return g_string_free (said, FALSE);
}

START_TEST (test_write_cut_join_and_read_give_back_the_map)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (_i);
  g_autoptr (Chat) chat = chat_new ();
  g_autoptr (GPtrArray) tags = g_ptr_array_new_with_free_func (g_free);
  GQueue lines[G_N_ELEMENTS (cutters)] = { 0 };
  for (int i = 0; i < 200; i++)
    {
      gsize sender = i % G_N_ELEMENTS (cutters);
      g_ptr_array_add (tags, make_tag (rand, i));
      cut (&lines[sender], tags->pdata[i], sender);
    }
  g_free (interleave (chat, rand, lines, G_N_ELEMENTS (cutters)));
  ck_assert_uint_eq (chat->tags->len, tags->len);
  for (guint i = 0; i < tags->len; i++)
    ck_assert (g_ptr_array_find_with_equal_func (chat->tags, tags->pdata[i], g_str_equal, NULL));
}
END_TEST

static char *
dup_marked_words (const char *text)
{
  GString *words = g_string_new (NULL);
  for (const char *p = text; (p = strchr (p, '~')) != NULL; p++)
    g_string_append_len (words, p, 1 + strspn (p + 1, "0123456789"));
  return g_string_free (words, FALSE);
}

START_TEST (test_every_word_of_a_flood_is_shown_once_and_in_order)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (_i);
  g_autoptr (Chat) chat = chat_new ();
  GQueue lines[8] = { 0 };
  for (int i = 0; i < 1500; i++)
    {
      int sender = g_rand_int_range (rand, 0, G_N_ELEMENTS (lines)), kind = g_rand_int_range (rand, 0, 5);
      g_autofree char *tag = kind < 2 ? g_strdup (kind == 0 ? "it's <3" : "the <tilemap> tag") : make_tag (rand, i);
      if (kind == 3)
        tag[g_rand_int_range (rand, 0, strlen (tag)) | 1] = '\0';
      if (kind == 4)
        strstr (tag, "mapSize")[g_rand_int_range (rand, 0, 14)] = '9';
      g_autofree char *valid = g_utf8_make_valid (tag, -1);
      g_autofree char *text = g_strdup_printf (kind == 3 ? "~%d %s" : "~%d %s ~%d", 2 * i, valid, 2 * i + 1);
      cut (&lines[sender], text, sender % (G_N_ELEMENTS (cutters) - 1));
    }
  g_autofree char *said = interleave (chat, rand, lines, G_N_ELEMENTS (lines));
  g_autofree char *expected = dup_marked_words (said);
  g_autoptr (GRegex) notes = g_regex_new (" \\[tilemap: .*", 0, 0, NULL);
  g_autofree char *talk = g_regex_replace_literal (notes, chat->screen->str, -1, 0, "", 0, NULL);
  g_autofree char *shown = dup_marked_words (talk);
  gsize n_same = 0;
  while (expected[n_same] != '\0' && expected[n_same] == shown[n_same])
    n_same++;
  ck_assert_msg (g_str_equal (expected, shown), "%.30s became %.30s", expected + n_same, shown + n_same);
  ck_assert_uint_gt (chat->tags->len, 200);
}
END_TEST

START_TEST (test_writers_across_a_bridge_are_apart)
{
  static const char *const lines[] = {
    "[discord] <ann> " HEAD "01",   "<bo> see " HEAD64 FORTY,     "<cy> 23</tilemap>",
    "[discord] <ann> 23</tilemap>", "<bo> " FORTY "</tilemap> !",
  };
  g_autoptr (Chat) chat = chat_new ();
  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++)
    {
      TmapLine line = { FAKE_PLACE, "relay", lines[i] };
      g_autofree char *sender = tmap_bridge_take_writer (&line);
      feed (chat, line, 0);
    }
  ck_assert_str_eq (chat->screen->str, "<bo> see \n<cy> 23</tilemap>\n[discord] <ann> {Old yard}\n<bo> {Sea} !\n");
}
END_TEST

TMAP_SUITE (joiner, tests)
{
  tcase_add_test (tests, test_writers_across_a_bridge_are_apart);
  tcase_add_loop_test (tests, test_scene, 0, G_N_ELEMENTS (scenes));
  tcase_add_test (tests, test_a_cut_can_fall_anywhere);
  tcase_add_loop_test (tests, test_words_keep_the_event_of_their_line, 0, 2);
  tcase_add_test (tests, test_places_are_apart_and_nicks_are_followed);
  tcase_add_test (tests, test_time_outs);
  tcase_add_loop_test (tests, test_limits_lose_nothing, 0, 2);
  tcase_add_loop_test (tests, test_write_cut_join_and_read_give_back_the_map, 0, 5);
  tcase_add_loop_test (tests, test_every_word_of_a_flood_is_shown_once_and_in_order, 0, 5);
}
