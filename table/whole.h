/* The whole table as a tag: an ordinary one, with the attributes `round`, `fog`, `tokens` and `details`. */
#pragma once

#include "table/table.h"

/* Whether @tag has a table's attributes, and removing them. */
gboolean tmap_whole_is_table (const TmapTag *tag);
void tmap_whole_strip (TmapTag *tag);

/* 0 for an ordinary tag. */
guint32 tmap_whole_get_round (const TmapTag *tag);

/* The table that @tag holds. */
TmapTable *tmap_whole_read (const TmapTag *tag, GError **error);

typedef enum
{
  TMAP_FOG_AS_IT_IS, /* what the table of this name covers stays covered */
  TMAP_FOG_WANTED,   /* the same, and if it has no fog yet every cell is covered */
  TMAP_FOG_EVERYWHERE,
} TmapFogChoice;

/* The cells that are covered when @map is posted to @table, as in TmapTable; NULL for no fog. */
guint8 *tmap_whole_choose_fog (const TmapTable *table, const TmapTag *map, TmapFogChoice choice);

/* The tag that begins the round after @table's: all that tmap_table_project() gives. */
TmapTag *tmap_whole_write (const TmapTable *table, const TmapTag *map, const guint8 *covered);

/* Whether @tag is one of the latest that @table has taken. */
gboolean tmap_whole_was_seen (const TmapTable *table, const TmapTag *tag);
