/* The commands that show, save and edit maps. */
#include "base/error.h"
#include "base/location.h"
#include "chat/place.h"
#include "plugin/core/commands/call.h"
#include "plugin/core/maps/choice.h"
#include "plugin/core/maps/label.h"
#include "plugin/core/store/ids.h"

#include <string.h>

#define LISTED_MAPS 15

static gboolean
run_test (const TmapCall *call, GError **error)
{
  return tmap_examples_play (call->examples, call->place, call->words[0], error);
}

static void
print_listed (const TmapCall *call, const TmapRecord *record)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (record->time_us / G_USEC_PER_SEC);
  g_autofree char *when = time != NULL ? g_date_time_format (time, "%Y-%m-%d %H:%M") : NULL;
  TmapPlace place = record->key.place;
  g_autoptr (TmapSpans) spans = tmap_spans_new ();
  tmap_spans_add_note (spans, "  ");
  tmap_label_add_short (record, spans);
  tmap_spans_add_note (spans, " from %s", record->key.own ? "you" : record->key.sender);
  if (*place.channel != '\0')
    tmap_spans_add_note (spans, " in %s", place.channel);
  if (*place.network != '\0' && !tmap_nick_equal (place.network, call->place.network))
    tmap_spans_add_note (spans, " on %s", place.network);
  if (when != NULL)
    tmap_spans_add_note (spans, ", %s", when);
  tmap_client_print (call->client, call->place, spans);
}

static gboolean
run_list (const TmapCall *call, GError **error)
{
  g_autoptr (GPtrArray) records = tmap_store_list (call->store);
  guint n_listed = MIN (records->len, LISTED_MAPS);
  if (n_listed == 0)
    tmap_client_say (call->client, call->place, "there are no maps yet; \\test tilemap1 shows one");
  else
    tmap_client_say (call->client, call->place, "recent maps (%u of %u); \\tilemap view ID opens one", n_listed,
                     records->len);
  while (n_listed-- > 0)
    print_listed (call, records->pdata[n_listed]);
  return TRUE;
}

static gboolean
run_view (const TmapCall *call, GError **error)
{
  g_autofree char *typed = tmap_call_dup_rest (call, 0);
  TmapRecord *record = tmap_choice_find (call->store, call->place, typed, error);
  return record != NULL && tmap_views_open (call->views, call->place, record, error);
}

static gboolean
run_pin (const TmapCall *call, GError **error)
{
  g_autofree char *typed = tmap_call_dup_rest (call, 0);
  if (typed != NULL && g_ascii_strcasecmp (typed, "off") == 0)
    return tmap_previews_unpin (call->previews, call->place)
           || tmap_fail (error, TMAP_ERROR_USAGE, "no map is pinned in this conversation");
  if (call->client->host->show_pin == NULL)
    return tmap_fail (error, TMAP_ERROR_USAGE, "this client has nowhere to pin a map");
  TmapRecord *record = tmap_choice_find_table (call->store, call->place, typed, error);
  if (record == NULL)
    return FALSE;
  tmap_previews_pin (call->previews, call->place, record);
  tmap_label_say (call->client, call->place, record, "is pinned, until \\tilemap pin off");
  return TRUE;
}

static gboolean
check_picture_path (const char *path, GError **error)
{
  if (!tmap_location_is_path (path) || g_file_test (path, G_FILE_TEST_IS_DIR))
    return tmap_fail (error, TMAP_ERROR_USAGE, "%s is not a file; expected a name such as map.png", path);
  g_autofree char *lower = g_ascii_strdown (path, -1);
  return g_str_has_suffix (lower, ".png") || !g_file_test (path, G_FILE_TEST_EXISTS)
         || tmap_fail (error, TMAP_ERROR_USAGE, "%s exists and is not a .png file, so it is left alone", path);
}

static gboolean
save (const TmapCall *call, gboolean rulers, GError **error)
{
  /* A mistyped id must not become part of a file's name, so a first word that is not plainly a path is an id. */
  gboolean has_id = call->n_words > 1 && strpbrk (call->words[0], "/.") == NULL;
  if (!has_id && tmap_id_is_valid (call->words[0]))
    return tmap_fail (error, TMAP_ERROR_USAGE, "expected a file after the id: \\tilemap save %s map.png",
                      call->words[0]);
  g_autoptr (GError) failure = NULL;
  TmapRecord *record = tmap_choice_find (call->store, call->place, has_id ? call->words[0] : NULL, &failure);
  if (record == NULL)
    return tmap_fail (error, failure->code, "%s%s", failure->message,
                      has_id && !tmap_id_is_valid (call->words[0]) ? ". Put a file's name in quotes if it has spaces"
                                                                   : "");
  g_autofree char *typed = tmap_call_dup_rest (call, has_id ? 1 : 0);
  g_autofree char *path = tmap_location_from_user (typed);
  return check_picture_path (path, error) && tmap_views_save (call->views, call->place, record, path, rulers, error);
}

static gboolean
run_save (const TmapCall *call, GError **error)
{
  g_autoptr (GPtrArray) words = g_ptr_array_new_null_terminated (call->n_words, NULL, TRUE);
  for (guint i = 0; i < call->n_words; i++)
    if (!g_str_equal (call->words[i], "--rulers"))
      g_ptr_array_add (words, call->words[i]);
  for (guint i = 0; i < words->len; i++)
    if (g_regex_match_simple ("^(--\\w+|[-–—]+rul\\w*)$", words->pdata[i], G_REGEX_CASELESS, 0))
      return tmap_fail (error, TMAP_ERROR_USAGE, "found the option %s; expected --rulers",
                        (const char *) words->pdata[i]);
  if (words->len == 0)
    return tmap_fail (error, TMAP_ERROR_USAGE, "expected a file: \\tilemap save map.png --rulers");
  TmapCall rest = *call;
  rest.words = (char **) words->pdata;
  rest.n_words = words->len;
  return save (&rest, words->len < call->n_words, error);
}

static gboolean
run_new (const TmapCall *call, GError **error)
{
  g_autofree char *name = tmap_call_dup_rest (call, 0);
  return tmap_views_edit (call->views, call->place, NULL, name, error);
}

static gboolean
run_edit (const TmapCall *call, GError **error)
{
  g_autofree char *typed = tmap_call_dup_rest (call, 0);
  TmapRecord *record = tmap_choice_find (call->store, call->place, typed, error);
  return record != NULL && tmap_views_edit (call->views, call->place, record, NULL, error);
}

/* clang-format off */
const TmapCommand tmap_map_commands[] = {
  { "test", "NAME", 1, 1, run_test, { TMAP_COMPLETE_EXAMPLE }, "show an example: tilemap1, tilemap2 or tilemap3" },
  { "list", "", 0, 0, run_list, { 0 }, "list the recent maps" },
  { "view", "[MAP]", 0, TMAP_ANY_WORDS, run_view, { TMAP_COMPLETE_ID }, "open a map, by its id or name; by default the latest here" },
  { "pin", "[MAP|off]", 0, TMAP_ANY_WORDS, run_pin, { TMAP_COMPLETE_ID | TMAP_COMPLETE_WORDS }, "keep a map in view while the talk scrolls", "off" },
  { "save", "[MAP] FILE [--rulers]", 1, TMAP_ANY_WORDS, run_save, { TMAP_COMPLETE_ID | TMAP_COMPLETE_FILE, TMAP_COMPLETE_FILE | TMAP_COMPLETE_WORDS }, "write a map's picture as PNG", "--rulers" },
  { "new", "[NAME]", 0, TMAP_ANY_WORDS, run_new, { 0 }, "draw a map in the editor" },
  { "edit", "[MAP]", 0, TMAP_ANY_WORDS, run_edit, { TMAP_COMPLETE_ID }, "edit your own copy of a map" },
  { NULL },
};
/* clang-format on */
