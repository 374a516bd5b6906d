/* The commands that show, save, edit and post maps. */
#include "base/error.h"
#include "base/location.h"
#include "chat/place.h"
#include "plugin/core/commands.h"
#include "plugin/core/examples.h"
#include "plugin/core/ids.h"
#include "plugin/core/label.h"
#include "plugin/core/maps.h"
#include "plugin/core/outbox.h"
#include "plugin/core/posting.h"
#include "plugin/core/windows.h"

#include <string.h>

#define LISTED_MAPS 15

gboolean
tmap_command_test (const TmapCall *call, GError **error)
{
  return tmap_examples_play (call->core->examples, call->place, call->words[0], error);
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
  tmap_core_print (call->core, call->place, spans);
}

gboolean
tmap_command_list (const TmapCall *call, GError **error)
{
  g_autoptr (GPtrArray) records = tmap_store_list (call->core->store);
  guint n_listed = MIN (records->len, LISTED_MAPS);
  if (n_listed == 0)
    tmap_core_say (call->core, call->place, "there are no maps yet; \\test tilemap1 shows one");
  else
    tmap_core_say (call->core, call->place, "recent maps (%u of %u); \\tilemap view ID opens one", n_listed,
                   records->len);
  while (n_listed-- > 0)
    print_listed (call, records->pdata[n_listed]);
  return TRUE;
}

gboolean
tmap_command_view (const TmapCall *call, GError **error)
{
  g_autofree char *typed = tmap_call_dup_rest (call, 0);
  TmapRecord *record = tmap_maps_choose (call->core, call->place, typed, error);
  return record != NULL && tmap_windows_open (call->core, call->place, record, error);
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

gboolean
tmap_command_save (const TmapCall *call, GError **error)
{
  /* A mistyped id must not become part of a file's name, so a first word that is not plainly a path is an id. */
  gboolean has_id = call->n_words > 1 && strpbrk (call->words[0], "/.") == NULL;
  if (!has_id && tmap_id_is_valid (call->words[0]))
    return tmap_fail (error, TMAP_ERROR_USAGE, "expected a file after the id: \\tilemap save %s map.png",
                      call->words[0]);
  g_autoptr (GError) failure = NULL;
  TmapRecord *record = tmap_maps_choose (call->core, call->place, has_id ? call->words[0] : NULL, &failure);
  if (record == NULL)
    return tmap_fail (error, failure->code, "%s%s", failure->message,
                      has_id && !tmap_id_is_valid (call->words[0]) ? ". Put a file's name in quotes if it has spaces"
                                                                   : "");
  g_autofree char *typed = tmap_call_dup_rest (call, has_id ? 1 : 0);
  g_autofree char *path = tmap_location_from_user (typed);
  return check_picture_path (path, error) && tmap_windows_save (call->core, call->place, record, path, error);
}

gboolean
tmap_command_new (const TmapCall *call, GError **error)
{
  g_autofree char *name = tmap_call_dup_rest (call, 0);
  return tmap_windows_edit (call->core, call->place, NULL, name, error);
}

gboolean
tmap_command_edit (const TmapCall *call, GError **error)
{
  g_autofree char *typed = tmap_call_dup_rest (call, 0);
  TmapRecord *record = tmap_maps_choose (call->core, call->place, typed, error);
  return record != NULL && tmap_windows_edit (call->core, call->place, record, NULL, error);
}

typedef struct
{
  const char *name;
  gboolean takes_many; /* its value runs to the next option, if the file came first */
  const char **value;
} Option;

static Option *
find_option (Option *options, const char *word, GError **error)
{
  gsize length = strcspn (word, "=");
  for (Option *option = options; option->name != NULL; option++)
    if (strlen (option->name) == length && strncmp (option->name, word, length) == 0)
      return option;
  return tmap_fail_null (error, TMAP_ERROR_USAGE,
                         "there is no option '%s'; expected --tiles, --name, --enc, --fog, --resources or --bare-width",
                         word);
}

static void
append_word (GStringChunk *texts, const char **text, const char *word)
{
  g_autofree char *joined = *text != NULL ? g_strconcat (*text, " ", word, NULL) : g_strdup (word);
  *text = g_string_chunk_insert (texts, joined);
}

static gboolean
parse_post (const TmapCall *call, TmapPostOptions *post, GStringChunk *texts, GError **error)
{
  Option options[] = {
    { "--tiles", FALSE, &post->tiles },           { "--name", TRUE, &post->name },
    { "--enc", FALSE, &post->encoding },          { "--resources", FALSE, &post->resources },
    { "--bare-width", FALSE, &post->bare_width }, { NULL },
  };
  const char **open = &post->source;
  for (char **word = call->words; *word != NULL; word++)
    {
      if (!g_str_has_prefix (*word, "--"))
        {
          append_word (texts, open, *word);
          continue;
        }
      if (g_str_equal (*word, "--fog"))
        {
          post->fog = TRUE;
          open = &post->source;
          continue;
        }
      const Option *option = find_option (options, *word, error);
      if (option == NULL)
        return FALSE;
      const char *equals = strchr (*word, '=');
      *option->value = equals != NULL ? equals + 1 : *++word;
      if (*option->value == NULL || **option->value == '\0')
        return tmap_fail (error, TMAP_ERROR_USAGE, "expected a value after %s", option->name);
      open = option->takes_many && post->source != NULL ? option->value : &post->source;
    }
  return post->source != NULL || tmap_fail (error, TMAP_ERROR_USAGE, "expected a file or a URL to post");
}

gboolean
tmap_command_post (const TmapCall *call, GError **error)
{
  g_autoptr (GStringChunk) texts = g_string_chunk_new (256);
  TmapPostOptions options = { 0 };
  if (parse_post (call, &options, texts, error) && tmap_posting_post (call->core, call->place, &options, error))
    return TRUE;
  g_prefix_error (error, "not posted: ");
  return FALSE;
}

gboolean
tmap_command_confirm (const TmapCall *call, GError **error)
{
  return tmap_outbox_confirm (call->core->outbox, call->place, error);
}

gboolean
tmap_command_cancel (const TmapCall *call, GError **error)
{
  return tmap_outbox_cancel (call->core->outbox, call->place, error);
}
