#include "viewer/load/images.h"

#include "base/limits.h"

#define BUDGET_BYTES (64 * TMAP_MEBI)
#define ENTRY_BYTES 1024

typedef struct
{
  GBytes *file;
  cairo_surface_t *image;
  gsize cost_bytes;
} Entry;

static GQueue recent;     /* of Entry, the latest first */
static GHashTable *links; /* a file to its link in the queue */
static gsize total_bytes;

cairo_surface_t *
tmap_images_find (GBytes *file)
{
  GList *link = links != NULL ? g_hash_table_lookup (links, file) : NULL;
  if (link == NULL)
    return NULL;
  g_queue_unlink (&recent, link);
  g_queue_push_head_link (&recent, link);
  return ((Entry *) link->data)->image;
}

static void
forget_oldest (void)
{
  g_autofree Entry *entry = g_queue_pop_tail (&recent);
  g_hash_table_remove (links, entry->file);
  total_bytes -= entry->cost_bytes;
  g_bytes_unref (entry->file);
  cairo_surface_destroy (entry->image);
}

void
tmap_images_remember (GBytes *file, cairo_surface_t *image)
{
  if (links == NULL)
    links = g_hash_table_new (g_bytes_hash, g_bytes_equal);
  if (g_hash_table_contains (links, file))
    return;
  gsize pixel_bytes = (gsize) cairo_image_surface_get_stride (image) * cairo_image_surface_get_height (image);
  Entry entry = { g_bytes_ref (file), cairo_surface_reference (image),
                  pixel_bytes + g_bytes_get_size (file) + ENTRY_BYTES };
  g_queue_push_head (&recent, g_memdup2 (&entry, sizeof entry));
  g_hash_table_insert (links, file, recent.head);
  total_bytes += entry.cost_bytes;
  while (total_bytes > BUDGET_BYTES && recent.length > 1)
    forget_oldest ();
}
