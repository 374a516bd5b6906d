/* A Growtopia world and its tiles in words. User ids are left out unless @with_ids. */
#pragma once

#include "map/formats/growtopia/world.h"

/* A label as one clean line, without the game's colour codes. */
char *tmap_world_clean_label (const guint8 *bytes, gsize length);

/* Each adds TmapFacts to *@facts. */
void tmap_world_describe (const TmapWorld *world, gboolean with_ids, GPtrArray **facts);
void tmap_world_describe_cell (const TmapWorld *world, TmapCell cell, gboolean with_ids, GPtrArray **facts);
