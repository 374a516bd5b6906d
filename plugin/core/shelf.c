#include "plugin/core/shelf.h"

#include "base/limits.h"

void
tmap_shelf_remove (TmapShelved *place)
{
  if (place->shelf == NULL)
    return;
  g_queue_unlink (&place->shelf->queue, &place->link);
  place->shelf->n_bytes -= place->n_bytes;
  place->shelf = NULL;
}

void
tmap_shelf_put (TmapShelf *shelf, TmapShelved *place, gpointer item, gsize n_bytes)
{
  tmap_shelf_remove (place);
  *place = (TmapShelved){ { item }, shelf, n_bytes };
  g_queue_push_tail_link (&shelf->queue, &place->link);
  shelf->n_bytes += n_bytes;
  while (shelf->n_bytes > TMAP_MAX_PICTURE_BYTES && shelf->queue.length > 1)
    {
      TmapShelved *oldest = (TmapShelved *) shelf->queue.head;
      tmap_shelf_remove (oldest);
      shelf->drop (oldest->link.data);
    }
}
