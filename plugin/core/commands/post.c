/* The commands that post maps. */
#include "base/error.h"
#include "plugin/core/commands/call.h"
#include "plugin/core/maps/choice.h"
#include "plugin/core/posting/exploration.h"

#include <string.h>

typedef struct
{
  const char *name;
  gboolean takes_many; /* its value runs to the next option, if the file came first */
  const char **value;
} Option;

/* The command's own options, and then those of map/options.c, whose values go to @typed in its order. */
static GArray *
list_options (TmapPostOptions *post, const char **typed)
{
  GArray *options = g_array_new (FALSE, FALSE, sizeof (Option));
  g_array_append_vals (options, (Option[]){ { "name", TRUE, &post->name }, { "enc", FALSE, &post->encoding } }, 2);
  for (gsize i = 0; tmap_options[i].name != NULL; i++)
    g_array_append_vals (options,
                         &(Option){ tmap_options[i].name, tmap_options[i].kind == TMAP_OPTION_WORDS, &typed[i] }, 1);
  return options;
}

static const Option *
find_option (const GArray *options, const char *word, GError **error)
{
  g_autofree char *name = g_strndup (word + strlen ("--"), strcspn (word, "=") - strlen ("--"));
  g_autoptr (GString) known = g_string_new (NULL);
  for (guint i = 0; i < options->len; i++)
    {
      const Option *option = &g_array_index (options, Option, i);
      if (g_str_equal (option->name, name))
        return option;
      g_string_append_printf (known, "%s--%s", i > 0 ? ", " : "", option->name);
    }
  return tmap_fail_null (error, TMAP_ERROR_USAGE, "there is no option '%s'; expected %s, --tokens or --fog", word,
                         known->str);
}

/* "-fog" or "—fog" as part of a name would post the map uncovered. Keyboards and phones make dashes of all lengths. */
#define DASH "[-\\p{Pd}\u2212]"
#define MISTYPED "^" DASH "+[a-z][-a-z]*(=|$)|^[^\\pL\\pN(\\[]+fog$|(--|[\u2013\u2014])fog$"

static gboolean
check_not_mistyped (const char *typed, const char *next, GError **error)
{
  g_autofree char *word = g_utf8_make_valid (typed, -1);
  gboolean is_split = g_strcmp0 (next, "fog") == 0 && g_regex_match_simple ("^" DASH "+$", word, 0, 0);
  return (!is_split && !g_regex_match_simple (MISTYPED, word, G_REGEX_CASELESS, 0))
         || tmap_fail (error, TMAP_ERROR_USAGE,
                       "found '%s%s', which looks like a mistyped option; options start with two hyphens, as in --fog",
                       word, is_split ? " fog" : "");
}

static void
append_word (GStringChunk *texts, const char **text, const char *word)
{
  g_autofree char *joined = *text != NULL ? g_strconcat (*text, " ", word, NULL) : g_strdup (word);
  *text = g_string_chunk_insert (texts, joined);
}

static gboolean
parse_post (const TmapCall *call, const GArray *options, TmapPostOptions *post, GStringChunk *texts, GError **error)
{
  const char **open = &post->source;
  for (char **word = call->words; *word != NULL; word++)
    {
      if (!g_str_has_prefix (*word, "--"))
        {
          if (!check_not_mistyped (word[0], word[1], error))
            return FALSE;
          append_word (texts, open, *word);
          continue;
        }
      if (g_str_equal (*word, "--fog") || g_str_equal (*word, "--tokens"))
        {
          *(g_str_equal (*word, "--fog") ? &post->fog : &post->tokens) = TRUE;
          open = &post->source;
          continue;
        }
      const Option *option = find_option (options, *word, error);
      if (option == NULL)
        return FALSE;
      const char *equals = strchr (*word, '=');
      *option->value = equals != NULL ? equals + 1 : *++word;
      if (*option->value == NULL || **option->value == '\0' || g_str_has_prefix (*option->value, "--"))
        return tmap_fail (error, TMAP_ERROR_USAGE, "expected a value after --%s", option->name);
      if (!check_not_mistyped (*option->value, NULL, error))
        return FALSE;
      open = option->takes_many && post->source != NULL ? option->value : &post->source;
    }
  return post->source != NULL || tmap_fail (error, TMAP_ERROR_USAGE, "expected a file or a URL to post");
}

static gboolean
post (const TmapCall *call, GError **error)
{
  gsize n_reading = 0;
  while (tmap_options[n_reading].name != NULL)
    n_reading++;
  g_autofree const char **typed = g_new0 (const char *, n_reading + 1);
  g_autoptr (GStringChunk) texts = g_string_chunk_new (256);
  TmapPostOptions given = { 0 };
  g_autoptr (GArray) options = list_options (&given, typed);
  if (!parse_post (call, options, &given, texts, error))
    return FALSE;
  g_auto (GStrv) reading = NULL;
  for (gsize i = 0; i < n_reading; i++)
    if (typed[i] != NULL && !tmap_options_add_typed (&reading, &tmap_options[i], typed[i], error))
      return FALSE;
  given.reading = (const char *const *) reading;
  return tmap_local_picture_suits (call->picture, &given)
             ? tmap_local_picture_offer (call->picture, call->place, &given, error)
             : tmap_posting_post (call->posting, call->place, &given, error);
}

static gboolean
run_post (const TmapCall *call, GError **error)
{
  tmap_local_picture_drop (call->picture);
  tmap_posting_drop_held (call->posting);
  if (post (call, error))
    return TRUE;
  g_prefix_error (error, "not posted: ");
  return FALSE;
}

static gboolean
run_confirm (const TmapCall *call, GError **error)
{
  if (!tmap_local_picture_waits (call->picture, call->place))
    return tmap_posting_confirm (call->posting, call->place, error);
  /* If lines wait too, the user may mean those, and an upload cannot be taken back. */
  return tmap_posting_confirm (call->posting, call->place, NULL) || tmap_local_picture_confirm (call->picture, error);
}

static gboolean
run_cancel (const TmapCall *call, GError **error)
{
  if (!tmap_local_picture_drop (call->picture) && !tmap_posting_drop_held (call->posting))
    return tmap_outbox_cancel (call->outbox, call->place, error);
  tmap_client_say (call->client, call->place, "cancelled: nothing of that map was sent");
  return TRUE;
}

static gboolean
run_restore (const TmapCall *call, GError **error)
{
  g_autofree char *typed = tmap_call_dup_rest (call, 0);
  const TmapRecord *record = tmap_choice_find_table (call->store, call->place, typed, error);
  return record != NULL && tmap_exploration_restore (call->sender, record, error);
}

/* clang-format off */
const TmapCommand tmap_post_commands[] = {
  { "post", "FILE|URL [OPTIONS]", 1, TMAP_ANY_WORDS, run_post, { TMAP_COMPLETE_FILE, TMAP_COMPLETE_FILE | TMAP_COMPLETE_WORDS | TMAP_COMPLETE_READING | TMAP_COMPLETE_TILESET }, "send a map to this conversation\n"
    "post cave.txt --name Cave          a sketch, a tag, a generated dungeon or a Tiled map\n"
    "post crypt.json --fog              all covered, for a game; --tokens turns its figures into hidden tokens\n"
    "post URL --grid 70                 a link to any map; here a picture with 70 pixels to a cell\n"
    "also --legend LEGEND, --tiles SET|URL, --level NAME, --grid-offset X,Y and --enc ENC", "--name --enc --fog --tokens" },
  { "confirm", "", 0, 0, run_confirm, { 0 }, "send the post that is waiting" },
  { "cancel", "", 0, 0, run_cancel, { 0 }, "stop posting" },
  { "restore", "[MAP]", 0, TMAP_ANY_WORDS, run_restore, { TMAP_COMPLETE_ID }, "uncover what posting again with --fog has covered" },
  { NULL },
};
/* clang-format on */
