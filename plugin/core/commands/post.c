/* The commands that post maps. */
#include "base/error.h"
#include "plugin/core/commands/call.h"

#include <string.h>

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

static gboolean
run_post (const TmapCall *call, GError **error)
{
  g_autoptr (GStringChunk) texts = g_string_chunk_new (256);
  TmapPostOptions options = { 0 };
  if (parse_post (call, &options, texts, error) && tmap_posting_post (call->posting, call->place, &options, error))
    return TRUE;
  g_prefix_error (error, "not posted: ");
  return FALSE;
}

static gboolean
run_confirm (const TmapCall *call, GError **error)
{
  return tmap_outbox_confirm (call->outbox, call->place, error);
}

static gboolean
run_cancel (const TmapCall *call, GError **error)
{
  return tmap_outbox_cancel (call->outbox, call->place, error);
}

/* clang-format off */
const TmapCommand tmap_post_commands[] = {
  { "post", "FILE|URL [OPTIONS]", 1, TMAP_ANY_WORDS, run_post, { TMAP_COMPLETE_FILE, TMAP_COMPLETE_FILE | TMAP_COMPLETE_WORDS | TMAP_COMPLETE_TILESET }, "send a map here; --tiles SET|URL, --name NAME, --enc ENC, --fog", "--tiles --name --enc --fog --resources --bare-width" },
  { "confirm", "", 0, 0, run_confirm, { 0 }, "send the long post that is waiting" },
  { "cancel", "", 0, 0, run_cancel, { 0 }, "stop posting" },
  { NULL },
};
/* clang-format on */
