/* The chat commands. The table in commands.c drives parsing, help and completion; a new command is a row there and a
 * function declared here. */
#pragma once

#include "plugin/core/state.h"

typedef struct
{
  TmapCore *core;
  TmapPlace place;
  char **words; /* after the command's name; as many as its row allows, then NULL */
  guint n_words;
} TmapCall;

/* An error is printed as it is. */
typedef gboolean TmapCommandRun (const TmapCall *call, GError **error);

/* Runs "/tilemap @arguments". */
void tmap_commands_run (TmapCore *core, TmapPlace place, const char *arguments);

/* The words from @first on as one text, for a name or a file that was typed without quotes; or NULL if there are none.
 */
char *tmap_call_dup_rest (const TmapCall *call, guint first);

/* commands-maps.c */
TmapCommandRun tmap_command_test, tmap_command_list, tmap_command_view, tmap_command_save, tmap_command_new,
    tmap_command_edit, tmap_command_post, tmap_command_confirm, tmap_command_cancel;

/* commands-table.c */
TmapCommandRun tmap_command_token, tmap_command_tokens, tmap_command_ping, tmap_command_reveal, tmap_command_hide,
    tmap_command_sync;

/* commands-settings.c */
TmapCommandRun tmap_command_on, tmap_command_off, tmap_command_set, tmap_command_allow, tmap_command_trust,
    tmap_command_untrust, tmap_command_trusted, tmap_command_sheet;
