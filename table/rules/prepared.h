/* A fight that is prepared before it is posted. It is a table without fog, kept in one attribute of its map's tag. */
#pragma once

#include "table/play.h"
#include "table/table.h"

/* The table that is prepared on @map; an empty one if there is none. */
TmapTable *tmap_prepared_read (const TmapTag *map, GError **error);

/* Keeps the tokens and the details of @table, hidden ones too, in @map. */
void tmap_prepared_write (const TmapTable *table, TmapTag *map);

/* Makes @plays on a table that is being prepared, as its owner, and replaces *@table. Sets *@answer, unless that is
 * NULL, to the last thing that the owner is told, or to NULL. */
gboolean tmap_prepared_play (TmapTable **table, const TmapTag *map, const TmapPlays *plays, char **answer,
                             GError **error);

/* Takes the figures that are drawn on @map off it, and prepares them as hidden tokens. Later posts to the same table
 * then do so by themselves. Fails if there are none. */
gboolean tmap_prepared_lift_figures (TmapTag *map, GError **error);

/* Prepares @labels, of TmapLabel, as the owner's notes. */
void tmap_prepared_add_notes (TmapTag *map, const GArray *labels);

typedef struct
{
  gboolean has_fog;     /* the owner's tokens and labels wait until their cells are revealed */
  gboolean starts_over; /* tokens that an earlier post brought, and that have gone since, come again */
} TmapStart;

/* Moves what is prepared on @map, which is about to be posted, to @table. What @table has already stays as it is. */
gboolean tmap_prepared_start (TmapTable *table, TmapTag *map, TmapStart start, GError **error);
