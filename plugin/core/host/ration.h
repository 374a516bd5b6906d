/* Counts how often each of many things has happened lately. */
#pragma once

#include <glib.h>

typedef struct TmapRation TmapRation;

/* Each key may be taken @most times in any minute. */
TmapRation *tmap_ration_new (guint most);
void tmap_ration_free (TmapRation *ration);

/* Takes one for @name on @network, in any letter case, unless that would be too many. */
gboolean tmap_ration_take (TmapRation *ration, const char *network, const char *name, gint64 now_ms);
