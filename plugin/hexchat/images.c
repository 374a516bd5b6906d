#include "plugin/hexchat/images.h"

#include "base/limits.h"
#include "plugin/hexchat/xtext.h"

#include <string.h>

static void
drop_pixels (gpointer data)
{
  TmapImage *image = data;
  g_clear_pointer (&image->png, g_bytes_unref);
  g_clear_pointer (&image->surface, cairo_surface_destroy);
}

static void
free_image (gpointer data)
{
  TmapImage *image = data;
  tmap_shelf_remove (&image->shelved);
  drop_pixels (image);
  g_free (image->label);
  g_free (image->id);
  g_free (image);
}

void
tmap_images_init (TmapImages *images)
{
  *images = (TmapImages){ .key = g_random_int (),
                          .by_slot = g_hash_table_new_full (NULL, NULL, NULL, free_image),
                          .shelf.drop = drop_pixels };
}

void
tmap_images_clear (TmapImages *images)
{
  g_clear_pointer (&images->by_slot, g_hash_table_unref);
}

TmapImage *
tmap_images_add (TmapImages *images, hexchat_context *tab, const char *id, const char *label)
{
  guint slot = images->last_slot = images->last_slot % (TMAP_ROWS_MOST_SLOTS - 1) + 1;
  TmapImage *image = g_new (TmapImage, 1);
  *image = (TmapImage){ .slot = slot, .id = g_strdup (id), .tab = tab, .label = g_strdup (label) };
  g_hash_table_replace (images->by_slot, GUINT_TO_POINTER (slot), image);
  g_hash_table_remove (images->by_slot, GUINT_TO_POINTER ((slot - TMAP_MAX_INLINE_PICTURES) % TMAP_ROWS_MOST_SLOTS));
  return image;
}

void
tmap_images_keep (TmapImages *images, TmapImage *image)
{
  if (image->png != NULL)
    tmap_shelf_put (&images->shelf, &image->shelved, image,
                    g_bytes_get_size (image->png) + (gsize) image->size_px.width * image->size_px.height * 4);
}

void
tmap_images_set_png (TmapImages *images, TmapImage *image, GBytes *png, TmapSize size_px)
{
  drop_pixels (image);
  /* @png may be a part of a larger message, which it would keep in memory. */
  image->png = g_bytes_new (g_bytes_get_data (png, NULL), g_bytes_get_size (png));
  image->size_px = size_px;
  image->is_asked = FALSE;
  tmap_images_keep (images, image);
}

void
tmap_images_remove (TmapImages *images, const TmapImage *image)
{
  g_hash_table_remove (images->by_slot, GUINT_TO_POINTER (image->slot));
}

static gboolean
is_in_tab (gpointer slot, gpointer image, gpointer tab)
{
  return ((const TmapImage *) image)->tab == tab;
}

void
tmap_images_remove_tab (TmapImages *images, const hexchat_context *tab)
{
  g_hash_table_foreach_remove (images->by_slot, is_in_tab, (gpointer) tab);
}

TmapImage *
tmap_images_get (const TmapImages *images, guint slot)
{
  return g_hash_table_lookup (images->by_slot, GUINT_TO_POINTER (slot));
}

TmapImage *
tmap_images_find_latest (const TmapImages *images, const hexchat_context *tab, const char *id)
{
  TmapImage *latest = NULL;
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, images->by_slot);
  for (TmapImage *image; g_hash_table_iter_next (&iter, NULL, (gpointer *) &image);)
    if (image->tab == tab && g_str_equal (image->id, id) && (latest == NULL || image->slot > latest->slot))
      latest = image;
  return latest;
}

/* Pixels */

typedef struct
{
  const guint8 *bytes;
  gsize n_left;
} Reading;

static cairo_status_t
read_bytes (void *data, unsigned char *out, unsigned int length)
{
  Reading *reading = data;
  if (length > reading->n_left)
    return CAIRO_STATUS_READ_ERROR;
  memcpy (out, reading->bytes, length);
  reading->bytes += length;
  reading->n_left -= length;
  return CAIRO_STATUS_SUCCESS;
}

cairo_surface_t *
tmap_image_get_surface (TmapImage *image, GdkWindow *window, TmapSize size_px)
{
  if (image->png == NULL || (image->surface != NULL && tmap_size_equal (image->surface_px, size_px)))
    return image->surface;

  /* The PNG is the viewer's own drawing, never a stranger's file. */
  Reading reading = { g_bytes_get_data (image->png, NULL), g_bytes_get_size (image->png) };
  cairo_surface_t *decoded = cairo_image_surface_create_from_png_stream (read_bytes, &reading);
  g_clear_pointer (&image->surface, cairo_surface_destroy);
  image->surface = gdk_window_create_similar_surface (window, CAIRO_CONTENT_COLOR_ALPHA, size_px.width, size_px.height);
  image->surface_px = size_px;
  cairo_t *cr = cairo_create (image->surface);
  cairo_scale (cr, (double) size_px.width / image->size_px.width, (double) size_px.height / image->size_px.height);
  cairo_set_source_surface (cr, decoded, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr),
                            tmap_size_equal (size_px, image->size_px) ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (decoded);
  return image->surface;
}

TmapSize
tmap_image_fit (const TmapImage *image, int width_px)
{
  TmapSize size = image->size_px;
  return size.width <= width_px ? size : (TmapSize){ width_px, MAX (size.height * width_px / size.width, 1) };
}

/* Rows */

typedef struct
{
  TmapImages *images;
  TmapXtextBuffer *buffer;
  TmapSize text_px;
} Counting;

static TmapRowsWish
count_rows (guint slot, int n_rows, gpointer data)
{
  const Counting *counting = data;
  TmapImage *image = tmap_images_get (counting->images, slot);
  /* /lastlog copies rows to a tab of its own. */
  if (image == NULL || counting->text_px.width == 0 || (image->home != NULL && image->home != counting->buffer))
    return (TmapRowsWish){ 0 };

  int line_px = counting->text_px.height;
  TmapRowsWish wish = { (tmap_image_fit (image, counting->text_px.width).height + line_px - 1) / line_px,
                        image->home == NULL ? image->label : NULL };
  image->home = counting->buffer;
  image->has_rows = TRUE;
  return wish;
}

static gboolean
has_gone (gpointer slot, gpointer data, gpointer buffer)
{
  TmapImage *image = data;
  if (image->home != buffer)
    return FALSE;
  gboolean had_rows = image->has_rows;
  image->has_rows = FALSE;
  return !had_rows;
}

gboolean
tmap_images_arrange (TmapImages *images, TmapXtextBuffer *buffer, TmapSize text_px)
{
  if (images->last_slot == 0)
    return FALSE;
  gboolean is_changed =
      tmap_rows_arrange (buffer, images->key, &tmap_xtext_editor, count_rows, &(Counting){ images, buffer, text_px });
  g_hash_table_foreach_remove (images->by_slot, has_gone, buffer);
  return is_changed;
}
