/* Which frame an animation shows at a time. */
#pragma once

#include "map/tileset.h"

/* The hash behind random frames and random variants. Every program must agree on it, so that pictures repeat. */
guint32 tmap_mix (guint32 x, guint32 y, guint32 n);

gboolean tmap_strip_moves (TmapStrip strip);

/* From 0 to @strip.frames - 1. Only the random mode looks at @cell. */
int tmap_strip_get_frame (TmapStrip strip, TmapCell cell, gint64 time_ms);

/* The tile number that @frames, a non-empty array of TmapFrame, shows at @time_ms. */
guint32 tmap_frames_get_number (const GArray *frames, gint64 time_ms);

/* The first time after @time_ms at which @tile may look different, or -1 if it never will. */
gint64 tmap_tile_get_next_change (const TmapTile *tile, gint64 time_ms);

/* How long @tile takes to repeat: 0 if it is still, G_MAXINT64 if it never does. */
gint64 tmap_tile_get_period (const TmapTile *tile);

/* The period of two things together, each given as tmap_tile_get_period() gives it. */
gint64 tmap_period_combine (gint64 a_ms, gint64 b_ms);
