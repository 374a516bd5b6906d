/* What a line or a tag from chat does to a table. The result depends on which lines have come, but neither on how
 * often, nor on how the lines of different people were interleaved. */
#pragma once

#include "table/rights.h"
#include "table/update.h"

typedef enum
{
  TMAP_TAKEN_REFUSED, /* nothing changed, and the error says why */
  TMAP_TAKEN_OLD,     /* nothing changed: a replay, or a move that a later one has overtaken */
  TMAP_TAKEN_NEW,
} TmapTaken;

/* @sender is NULL for the owner. */
TmapTaken tmap_table_take_update (TmapTable *table, const TmapUpdate *update, const char *sender, GError **error);

/* @tag is from the owner. If it is an ordinary one, it replaces the map and leaves the tokens and the fog. */
TmapTaken tmap_table_take_tag (TmapTable *table, const TmapTag *tag, GError **error);
