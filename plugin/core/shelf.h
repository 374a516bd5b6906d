/* Keeps the pixels that a client holds within TMAP_MAX_PICTURE_BYTES, by dropping those that were in sight longest ago.
 * tmap_core_redraw() brings them back. */
#pragma once

#include <glib.h>

/* Starts as all zeros but for .drop, which frees an item's pixels. */
typedef struct
{
  void (*drop) (gpointer item);
  GQueue queue;
  gsize n_bytes;
} TmapShelf;

/* An item's place. Starts as all zeros. */
typedef struct
{
  GList link;
  TmapShelf *shelf;
  gsize n_bytes;
} TmapShelved;

/* Makes @item the last to be dropped, and drops others if need be. */
void tmap_shelf_put (TmapShelf *shelf, TmapShelved *place, gpointer item, gsize n_bytes);

/* Forgets an item, if it is on a shelf. */
void tmap_shelf_remove (TmapShelved *place);
