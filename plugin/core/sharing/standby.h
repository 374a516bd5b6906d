/* The conversations in which this client leaves the guests to another, for as long as that one answers them. */
#pragma once

#include "chat/line.h"

typedef struct TmapStandby TmapStandby;

TmapStandby *tmap_standby_new (void);
void tmap_standby_free (TmapStandby *standby);

void tmap_standby_begin (TmapStandby *standby, TmapPlace place, const char *rival);
void tmap_standby_end (TmapStandby *standby, TmapPlace place);
gboolean tmap_standby_holds (const TmapStandby *standby, TmapPlace place);

/* A guest has said something in @place that the rival should answer there. Any line of the rival's will do. */
void tmap_standby_expect (TmapStandby *standby, TmapPlace place, gint64 now_ms);
void tmap_standby_hear (TmapStandby *standby, const TmapLine *line);

gint64 tmap_standby_get_deadline (const TmapStandby *standby);

/* A place whose rival has stayed silent, lent until standby ends there; or NULL. */
const TmapPlace *tmap_standby_find_deserted (const TmapStandby *standby, gint64 now_ms);
