/* Reads the commands that name tokens. A name may be several words, so what follows it is sought from the right. */
#pragma once

#include "table/typing/phrase.h"

/* Each adds to @plays what @typed asks for. Their kind is that of .options, unless the words say otherwise. */
typedef gboolean TmapReading (const TmapTyped *typed, TmapPlays *plays, GError **error);

TmapReading tmap_read_token, tmap_read_move, tmap_read_give, tmap_read_mark, tmap_read_health, tmap_read_turn;
