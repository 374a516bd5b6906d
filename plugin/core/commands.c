#include "plugin/core/commands.h"

#include "base/error.h"
#include "plugin/core/completion.h"
#include "plugin/core/words.h"

#include <string.h>

#define ANY G_MAXUINT
#define USAGE_COLUMNS 28

typedef struct
{
  const char *name;
  const char *usage;
  guint least, most; /* words */
  TmapCommandRun *run;
  TmapCompletion completes[2]; /* the first word, and each later one */
  const char *help;
} Command;

static TmapCommandRun run_help;

/* clang-format off */
static const Command commands[] = {
  { "on", "", 0, 0, tmap_command_on, { 0 }, "show the maps that people post" },
  { "off", "", 0, 0, tmap_command_off, { 0 }, "leave tags as text" },
  { "test", "NAME", 1, 1, tmap_command_test, { TMAP_COMPLETE_EXAMPLE }, "show an example: tilemap1, tilemap2 or tilemap3" },
  { "list", "", 0, 0, tmap_command_list, { 0 }, "the recent maps" },
  { "view", "[ID]", 0, ANY, tmap_command_view, { TMAP_COMPLETE_ID }, "open a map; by default the latest here" },
  { "save", "[ID] FILE", 1, ANY, tmap_command_save, { TMAP_COMPLETE_ID | TMAP_COMPLETE_FILE, TMAP_COMPLETE_FILE }, "write a map's picture as PNG" },
  { "new", "[NAME]", 0, ANY, tmap_command_new, { 0 }, "draw a map in the editor" },
  { "edit", "[ID]", 0, ANY, tmap_command_edit, { TMAP_COMPLETE_ID }, "edit your own copy of a map" },
  { "post", "FILE|URL [OPTIONS]", 1, ANY, tmap_command_post, { TMAP_COMPLETE_FILE, TMAP_COMPLETE_FILE | TMAP_COMPLETE_OPTION | TMAP_COMPLETE_TILESET }, "send a map here; --tiles SET|URL, --name NAME, --enc ENC, --fog" },
  { "confirm", "", 0, 0, tmap_command_confirm, { 0 }, "send the long post that is waiting" },
  { "cancel", "", 0, 0, tmap_command_cancel, { 0 }, "stop posting" },
  { "token", "[ID] NAME CELL|off", 2, ANY, tmap_command_token, { TMAP_COMPLETE_ID | TMAP_COMPLETE_TOKEN, TMAP_COMPLETE_COLOR }, "place, move or remove a token; a COLOUR and a SIZE may follow" },
  { "tokens", "[ID]", 0, ANY, tmap_command_tokens, { TMAP_COMPLETE_ID }, "the tokens and their cells" },
  { "ping", "[ID] CELL", 1, 2, tmap_command_ping, { TMAP_COMPLETE_ID }, "flash a cell, such as b2, for everyone" },
  { "reveal", "[ID] AREA", 1, 2, tmap_command_reveal, { TMAP_COMPLETE_ID }, "uncover cells of your map: b2, a1:d4 or all" },
  { "hide", "[ID] AREA", 1, 2, tmap_command_hide, { TMAP_COMPLETE_ID }, "cover cells of your map; what was sent stays sent" },
  { "sync", "[ID]", 0, ANY, tmap_command_sync, { TMAP_COMPLETE_ID }, "send your table again, for those who came late" },
  { "allow", "ID", 1, ANY, tmap_command_allow, { TMAP_COMPLETE_ID }, "let that map download from the hosts that it names" },
  { "trust", "HOST[:PORT]", 1, 1, tmap_command_trust, { 0 }, "always download from that host" },
  { "untrust", "HOST[:PORT]", 1, 1, tmap_command_untrust, { TMAP_COMPLETE_HOST }, "ask again for that host" },
  { "trusted", "", 0, 0, tmap_command_trusted, { 0 }, "the trusted hosts" },
  { "sheet", "ID FILE|SET|off", 2, ANY, tmap_command_sheet, { TMAP_COMPLETE_ID, TMAP_COMPLETE_FILE | TMAP_COMPLETE_TILESET }, "use these tiles wherever that map's sheet is named" },
  { "set", "[KEY [VALUE]]", 0, ANY, tmap_command_set, { TMAP_COMPLETE_SETTING, TMAP_COMPLETE_SWITCH }, "show or change the settings" },
  { "help", "[COMMAND]", 0, 1, run_help, { TMAP_COMPLETE_COMMAND }, "the commands" },
};
/* clang-format on */

/* Whether @typed is the start of @name, or has nearly its letters. */
static gboolean
is_similar (const char *name, const char *typed)
{
  int n_unlike = 0;
  for (const char *p = name; *p != '\0'; p++)
    n_unlike += strchr (typed, *p) == NULL;
  for (const char *p = typed; *p != '\0'; p++)
    n_unlike += strchr (name, *p) == NULL;
  return *name == *typed && (n_unlike <= 1 || g_str_has_prefix (name, typed));
}

static const Command *
find_command (const char *name, GError **error)
{
  const Command *similar = NULL;
  for (const Command *command = commands; command < commands + G_N_ELEMENTS (commands); command++)
    {
      if (g_ascii_strcasecmp (command->name, name) == 0)
        return command;
      if (similar == NULL && is_similar (command->name, name))
        similar = command;
    }
  if (similar != NULL)
    return tmap_fail_null (error, TMAP_ERROR_USAGE,
                           "there is no command '%s'; did you mean '%s'? \\tilemap help lists them", name,
                           similar->name);
  return tmap_fail_null (error, TMAP_ERROR_USAGE, "there is no command '%s'; \\tilemap help lists them", name);
}

static char *
dup_usage (const Command *command)
{
  return g_strchomp (g_strdup_printf ("%s %s", command->name, command->usage));
}

static char *
dup_help_row (const Command *command)
{
  g_autofree char *usage = dup_usage (command);
  return g_strdup_printf ("%-*s%s", USAGE_COLUMNS, usage, command->help);
}

char *
tmap_core_dup_help (void)
{
  GString *help = g_string_new (NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *row = dup_help_row (&commands[i]);
      g_string_append_printf (help, i > 0 ? "\n%s" : "%s", row);
    }
  return g_string_free (help, FALSE);
}

static gboolean
run_help (const TmapCall *call, GError **error)
{
  if (call->n_words > 0)
    {
      const Command *command = find_command (call->words[0], error);
      g_autofree char *usage = command != NULL ? dup_usage (command) : NULL;
      if (command != NULL)
        tmap_core_say (call->core, call->place, "\\tilemap %s: %s", usage, command->help);
      return command != NULL;
    }
  tmap_core_say (call->core, call->place, "%s. Type \\tilemap or /tilemap, and then:",
                 tmap_settings_get_int (call->core->settings, TMAP_SETTING_ENABLED) ? "on" : "off");
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *row = dup_help_row (&commands[i]);
      tmap_core_say_row (call->core, call->place, "%s", row);
    }
  return TRUE;
}

char *
tmap_call_dup_rest (const TmapCall *call, guint first)
{
  return first < call->n_words ? g_strjoinv (" ", call->words + first) : NULL;
}

static gboolean
run (TmapCore *core, TmapPlace place, GStrv words, GError **error)
{
  if (words[0] == NULL)
    return run_help (&(TmapCall){ core, place, words, 0 }, error);
  const Command *command = find_command (words[0], error);
  if (command == NULL)
    return FALSE;
  TmapCall call = { core, place, words + 1, g_strv_length (words + 1) };
  if (call.n_words >= command->least && call.n_words <= command->most)
    return command->run (&call, error);
  g_autofree char *usage = dup_usage (command);
  return tmap_fail (error, TMAP_ERROR_USAGE, "expected \\tilemap %s (%s)", usage, command->help);
}

void
tmap_commands_run (TmapCore *core, TmapPlace place, const char *arguments)
{
  g_auto (GStrv) words = tmap_words_split (arguments);
  g_autoptr (GError) error = NULL;
  if (!run (core, place, words, &error))
    tmap_core_say (core, place, "%s", error->message);
}

GStrv
tmap_core_complete (TmapCore *core, TmapPlace place, const char *arguments)
{
  const char *space = strrchr (arguments, ' ');
  const char *partial = space != NULL ? space + 1 : arguments;
  g_autofree char *before = g_strndup (arguments, partial - arguments);
  g_auto (GStrv) words = tmap_words_split (before);
  guint n_words = g_strv_length (words);

  const Command *command = n_words > 0 ? find_command (words[0], NULL) : NULL;
  TmapCompletion kinds = n_words == 0 ? TMAP_COMPLETE_COMMAND : 0;
  if (command != NULL && n_words <= command->most)
    kinds = command->completes[n_words > 1];

  g_autoptr (GStrvBuilder) found = g_strv_builder_new ();
  for (gsize i = 0; (kinds & TMAP_COMPLETE_COMMAND) != 0 && i < G_N_ELEMENTS (commands); i++)
    tmap_completion_offer (found, partial, commands[i].name);
  tmap_completion_add (core, place, kinds, partial, found);
  return g_strv_builder_end (found);
}
