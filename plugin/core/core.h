/* The plugin without its client: what an adapter calls. No call waits for the network, a lock or the viewer, but
 * tmap_core_free() gives the viewer a moment to end. */
#pragma once

#include "plugin/core/host/host.h"

typedef struct TmapCore TmapCore;

/* Calls nothing of @host until it returns. */
TmapCore *tmap_core_new (const TmapHost *host, gpointer data);

/* Prints, in @place, how to turn the plugin on if it is off, and any problem with the stored files. */
void tmap_core_greet (TmapCore *core, TmapPlace place);

/* Shows every held line, says what was left unsent, ends the viewer, and cancels the timer and the watch. */
void tmap_core_free (TmapCore *core);

/* *@shown is lent until the next call into the core. */
TmapVerdict tmap_core_receive (TmapCore *core, const TmapLine *received, TmapShown *shown);

/* Offers one line that the user typed. Returns TRUE if it was one of ours (\tilemap, \test), which must not be sent. */
gboolean tmap_core_input (TmapCore *core, TmapPlace place, const char *text);

/* Runs "/tilemap @arguments". */
void tmap_core_command (TmapCore *core, TmapPlace place, const char *arguments);

/* The user clicked the label or the picture of @id. */
void tmap_core_click (TmapCore *core, TmapPlace place, const char *id);

/* Draws @id again to fit @place as it is now, for a picture that was dropped or whose room has changed. @slot is the
 * adapter's own number for that picture, not 0, and comes back once in TmapPicture.slot. */
void tmap_core_redraw (TmapCore *core, TmapPlace place, const char *id, guint slot);
void tmap_core_redraw_as (TmapCore *core, TmapPlace place, const char *id, guint slot, TmapRedraw how);

/* The room for the pin in @place has changed. */
void tmap_core_refit_pin (TmapCore *core, TmapPlace place);

/* The user has closed the pin in @place, or its conversation. */
void tmap_core_unpin (TmapCore *core, TmapPlace place);

/* Someone, or the user, has a new nick. */
void tmap_core_rename (TmapCore *core, const char *network, const char *old_nick, const char *new_nick);

/* Someone, or the user, has come into a channel. */
void tmap_core_join (TmapCore *core, TmapPlace place, const char *nick);

/* The server has refused a message of the user's to @place. */
void tmap_core_refuse (TmapCore *core, TmapPlace place, const char *reason);

/* The whole words that can complete the last, perhaps empty, word of "/tilemap @arguments". */
GStrv tmap_core_complete (TmapCore *core, TmapPlace place, const char *arguments);

/* The commands, one a line, for the client's own help. */
char *tmap_core_dup_help (void);

void tmap_core_on_timer (TmapCore *core);
void tmap_core_on_readable (TmapCore *core);

/* For tests, which include the rooms that they look into. */
const struct TmapCall *tmap_core_get_rooms (const TmapCore *core);
