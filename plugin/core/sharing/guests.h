/* Carries out "!move e4" and its kin for people without the plugin, and the moves that they make on the live page. */
#pragma once

#include "plugin/core/sharing/shares.h"

typedef struct TmapGuests TmapGuests;

TmapGuests *tmap_guests_new (TmapSender *sender, TmapViewer *viewer, TmapRegister *kept, TmapShares *shares);
void tmap_guests_free (TmapGuests *guests);

/* Turning them on is announced in @place, which makes any other client that answers there stand back. */
gboolean tmap_guests_set (TmapGuests *guests, TmapPlace place, gboolean is_on, GError **error);
gboolean tmap_guests_are_on (TmapGuests *guests, TmapPlace place);

/* Notes @line, and returns TRUE, if it is a guest's command or another client's answer to one. The line itself is shown
 * as any other. */
gboolean tmap_guests_hear (TmapGuests *guests, const TmapLine *line);

gint64 tmap_guests_get_deadline (const TmapGuests *guests);
void tmap_guests_tick (TmapGuests *guests);
