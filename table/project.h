/* The one way from what the owner knows to what anyone else is sent or shown. */
#pragma once

#include "table/table.h"

/* The attribute in which a file keeps a prepared fight. It is never sent. */
#define TMAP_TAG_PREPARED "prepared"

/* A table with no more than the players may know of the owner's @map and @table. @covered is as in TmapTable. The
 * result holds nothing that is hidden and no covered cell, and under fog a secret door is wall and a trap is floor. */
TmapTable *tmap_table_project (const TmapTable *table, const TmapTag *map, const guint8 *covered);

/* Whether the players at @table know of the secret door or the trap that @map has in @cell. */
gboolean tmap_table_shows_secret (const TmapTable *table, const TmapTag *map, TmapCell cell);

/* The TmapCells of the secret doors and traps of @map that are not known at @table, which may be NULL. */
GArray *tmap_table_list_secrets (const TmapTable *table, const TmapTag *map);

/* Opens and shuts the doors of @tag as they are at @table. */
void tmap_table_swing_doors (const TmapTable *table, TmapTag *tag);
