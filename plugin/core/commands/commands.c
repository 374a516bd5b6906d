#include "plugin/core/commands/commands.h"

#include "base/error.h"
#include "chat/words.h"
#include "plugin/core/previews/style.h"

#include <string.h>

#define USAGE_COLUMNS 27

static gboolean run_help (const TmapCall *call, GError **error);

/* clang-format off */
static const TmapCommand help_commands[] = {
  { "help", "[COMMAND]", 0, 1, run_help, { TMAP_COMPLETE_COMMAND }, "list the commands, or explain one with examples" },
  { NULL },
};
/* clang-format on */

/* One without a heading goes on under the last. */
static const struct
{
  const char *heading;
  const TmapCommand *commands;
} groups[] = {
  { "Maps", tmap_switch_commands },
  { NULL, tmap_map_commands },
  { NULL, tmap_post_commands },
  { "Playing", tmap_player_commands },
  { "Running a game", tmap_owner_commands },
  { NULL, tmap_share_commands },
  { "Downloads and settings", tmap_setting_commands },
  { NULL, help_commands },
};

/* NULL past the last. */
static const TmapCommand *
get_command (guint index)
{
  for (gsize i = 0; i < G_N_ELEMENTS (groups); i++)
    for (const TmapCommand *command = groups[i].commands; command->name != NULL; command++)
      if (index-- == 0)
        return command;
  return NULL;
}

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

static const TmapCommand *
find_command (const char *name, GError **error)
{
  const TmapCommand *similar = NULL;
  for (guint i = 0; get_command (i) != NULL; i++)
    {
      const TmapCommand *command = get_command (i);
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
dup_usage (const TmapCommand *command)
{
  return g_strchomp (g_strdup_printf ("%s %s", command->name, command->usage));
}

/* Any lines of its help after the first are examples. */
static int
measure_summary (const TmapCommand *command)
{
  return (int) strcspn (command->help, "\n");
}

char *
tmap_commands_dup_help (void)
{
  GString *help = g_string_new (NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (groups); i++)
    {
      if (groups[i].heading != NULL)
        g_string_append_printf (help, "%s:\n", groups[i].heading);
      for (const TmapCommand *command = groups[i].commands; command->name != NULL; command++)
        {
          g_autofree char *usage = dup_usage (command);
          g_string_append_printf (help, "  %-*s%.*s\n", USAGE_COLUMNS, usage, measure_summary (command), command->help);
        }
    }
  return g_strchomp (g_string_free (help, FALSE));
}

static gboolean
run_help (const TmapCall *call, GError **error)
{
  if (call->n_words > 0)
    {
      const TmapCommand *command = find_command (call->words[0], error);
      g_autofree char *usage = command != NULL ? dup_usage (command) : NULL;
      if (command == NULL)
        return FALSE;
      g_auto (GStrv) lines = g_strsplit (command->help, "\n", -1);
      tmap_client_say (call->client, call->place, "\\tilemap %s: %s", usage, lines[0]);
      for (GStrv example = lines + 1; *example != NULL; example++)
        tmap_client_say_row (call->client, call->place, "%s", *example);
      return TRUE;
    }
  tmap_client_say (call->client, call->place, "%s. Type \\tilemap or /tilemap, and then:",
                   tmap_settings_get_int (call->client->settings, TMAP_SETTING_ENABLED) ? "on" : "off");
  g_autofree char *help = tmap_commands_dup_help ();
  g_auto (GStrv) rows = g_strsplit (help, "\n", -1);
  for (GStrv row = rows; *row != NULL; row++)
    tmap_client_say_row (call->client, call->place, "%s", *row);
  tmap_style_say (call->client, call->place);
  return TRUE;
}

static gboolean
run (TmapCall call, TmapPlace place, GStrv words, GError **error)
{
  call.place = place;
  if (words[0] == NULL)
    return run_help (&call, error);
  const TmapCommand *command = find_command (words[0], error);
  if (command == NULL)
    return FALSE;
  call.verb = command->name;
  call.words = words + 1;
  call.n_words = g_strv_length (call.words);
  if (call.n_words >= command->least && call.n_words <= command->most)
    return command->run (&call, error);
  g_autofree char *usage = dup_usage (command);
  return tmap_fail (error, TMAP_ERROR_USAGE, "expected \\tilemap %s (%.*s)", usage, measure_summary (command),
                    command->help);
}

void
tmap_commands_run (const TmapCall *rooms, TmapPlace place, const char *arguments)
{
  g_auto (GStrv) words = tmap_words_split (arguments);
  g_autoptr (GError) error = NULL;
  if (!run (*rooms, place, words, &error))
    tmap_client_say (rooms->client, place, "%s", error->message);
}

GStrv
tmap_commands_complete (const TmapCall *rooms, TmapPlace place, const char *arguments)
{
  const char *space = strrchr (arguments, ' ');
  const char *partial = space != NULL ? space + 1 : arguments;
  g_autofree char *before = g_strndup (arguments, partial - arguments);
  g_auto (GStrv) words = tmap_words_split (before);
  guint n_words = g_strv_length (words);

  const TmapCommand *command = n_words > 0 ? find_command (words[0], NULL) : NULL;
  TmapCompletion kinds = n_words == 0 ? TMAP_COMPLETE_COMMAND : 0;
  if (command != NULL && n_words <= command->most)
    kinds = g_str_equal (words[n_words - 1], "--art") ? TMAP_COMPLETE_FIGURE : command->completes[n_words > 1];

  g_autoptr (GStrvBuilder) found = g_strv_builder_new ();
  for (guint i = 0; (kinds & TMAP_COMPLETE_COMMAND) != 0 && get_command (i) != NULL; i++)
    tmap_completion_offer (found, partial, get_command (i)->name);
  TmapSetting setting = 0;
  if (n_words == 2 && command != NULL && command->completes[0] == TMAP_COMPLETE_SETTING
      && tmap_setting_find (words[1], &setting, NULL) && tmap_setting_infos[setting].choices != NULL)
    tmap_completion_offer_all (found, partial, "", g_strdupv ((GStrv) tmap_setting_infos[setting].choices));
  else if ((kinds & TMAP_COMPLETE_WORDS) != 0)
    tmap_completion_offer_all (found, partial, "", g_strsplit (command->words, " ", -1));
  tmap_completion_add (rooms->client->settings, rooms->store, place, kinds, partial, found);
  return g_strv_builder_end (found);
}
