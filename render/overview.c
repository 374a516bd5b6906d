#include "render/overview.h"

#include "render/means.h"
#include "render/tiles.h"

#define PATCH_WIDTH_PX 512
#define PATCH_HEIGHT_PX 32

/* 48 MiB: more than a 4K screen. */
#define MAX_PATCHES 768

typedef struct
{
  gint64 x, y; /* of its first pixel, in the scaled picture */
  TmapRect stale;
  guint32 data[PATCH_WIDTH_PX * PATCH_HEIGHT_PX];
} Patch;

struct TmapOverview
{
  double scale;
  GHashTable *patches; /* a set of Patch, found by x and y */
  GPtrArray *spare;    /* of Patch: fresh memory would take a third of a frame's time */
  TmapMeans *means;    /* or NULL */
  gboolean is_prepared;
};

static const TmapRect whole_patch = { 0, 0, PATCH_WIDTH_PX, PATCH_HEIGHT_PX };

static guint
hash_corner (gconstpointer key)
{
  const gint64 *corner = key;
  return (guint) (corner[0] / PATCH_WIDTH_PX * 4099 + corner[1] / PATCH_HEIGHT_PX);
}

static gboolean
equal_corners (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, 2 * sizeof (gint64)) == 0;
}

TmapOverview *
tmap_overview_new (void)
{
  TmapOverview *overview = g_new0 (TmapOverview, 1);
  overview->patches = g_hash_table_new_full (hash_corner, equal_corners, g_free, NULL);
  overview->spare = g_ptr_array_new_with_free_func (g_free);
  return overview;
}

void
tmap_overview_free (TmapOverview *overview)
{
  g_hash_table_unref (overview->patches);
  g_ptr_array_unref (overview->spare);
  g_clear_pointer (&overview->means, tmap_means_free);
  g_free (overview);
}

gboolean
tmap_overview_suits (const TmapStage *stage, const TmapView *view)
{
  TmapSize tile_px = stage->map->grid.tile_px;
  gboolean has_cells = FALSE;
  for (guint i = 0; i < stage->map->layers->len && !has_cells; i++)
    has_cells = tmap_map_get_layer (stage->map, i)->kind != TMAP_LAYER_IMAGE;
  return has_cells && view->average && view->scale > 0 && view->scale < 1
         && MAX (tile_px.width, tile_px.height) * view->scale < TMAP_SPECK_PX;
}

static void
drop_patches (TmapOverview *overview)
{
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, overview->patches);
  for (gpointer patch; g_hash_table_iter_next (&iter, &patch, NULL); g_hash_table_iter_steal (&iter))
    g_ptr_array_add (overview->spare, patch);
}

void
tmap_overview_forget_cells (TmapOverview *overview)
{
  g_clear_pointer (&overview->means, tmap_means_free);
  overview->is_prepared = FALSE;
}

void
tmap_overview_clear (TmapOverview *overview)
{
  drop_patches (overview);
  tmap_overview_forget_cells (overview);
}

void
tmap_overview_prepare (TmapOverview *overview, TmapSprites *sprites)
{
  if (!overview->is_prepared)
    overview->means = tmap_means_new (sprites);
  overview->is_prepared = TRUE;
}

void
tmap_overview_forget (TmapOverview *overview, TmapBox box)
{
  TmapBox scaled = tmap_box_grow (tmap_box_scale (box, overview->scale), 1);
  GHashTableIter iter;
  gpointer key;
  g_hash_table_iter_init (&iter, overview->patches);
  while (g_hash_table_iter_next (&iter, &key, NULL))
    {
      Patch *patch = key;
      TmapBox within = tmap_box_move (scaled, (TmapPoint){ -(double) patch->x, -(double) patch->y });
      patch->stale = tmap_rect_union (patch->stale, tmap_box_clip (within, whole_patch));
    }
}

static TmapPixels
get_patch (TmapOverview *overview, TmapSprites *sprites, gint64 x, gint64 y, gint64 max_work_px)
{
  Patch *patch = g_hash_table_lookup (overview->patches, (gint64[]){ x, y });
  if (patch == NULL)
    {
      if (g_hash_table_size (overview->patches) >= MAX_PATCHES)
        drop_patches (overview);
      patch = overview->spare->len > 0 ? g_ptr_array_steal_index (overview->spare, overview->spare->len - 1)
                                       : g_new (Patch, 1);
      patch->x = x;
      patch->y = y;
      patch->stale = whole_patch;
      g_hash_table_add (overview->patches, patch);
    }
  TmapPixels pixels = { patch->data, PATCH_WIDTH_PX, PATCH_WIDTH_PX, PATCH_HEIGHT_PX };
  TmapView view = { overview->scale, x + patch->stale.x, y + patch->stale.y, .average = TRUE,
                    .means = overview->means };
  if (!tmap_rect_is_empty (patch->stale)
      && tmap_painter_draw (sprites, &view, tmap_pixels_crop (pixels, patch->stale), max_work_px))
    patch->stale = (TmapRect){ 0 };
  return pixels;
}

void
tmap_overview_draw (TmapOverview *overview, TmapSprites *sprites, const TmapView *view, TmapPixels pixels)
{
  if (overview->scale != view->scale)
    drop_patches (overview);
  overview->scale = view->scale;
  TmapRect part = tmap_painter_find_picture (sprites->stage, view, pixels);
  tmap_pixels_fill_around (pixels, part, 0);
  gint64 max_work_px = tmap_painter_get_max_work (sprites, (gint64) pixels.width * pixels.height);
  int first_x = part.x - (int) ((view->x_px + part.x) % PATCH_WIDTH_PX);
  int first_y = part.y - (int) ((view->y_px + part.y) % PATCH_HEIGHT_PX);
  for (int y = first_y; part.height > 0 && y < part.y + part.height; y += PATCH_HEIGHT_PX)
    for (int x = first_x; x < part.x + part.width; x += PATCH_WIDTH_PX)
      {
        TmapRect shown = tmap_rect_intersect (part, (TmapRect){ x, y, PATCH_WIDTH_PX, PATCH_HEIGHT_PX });
        TmapPixels patch = get_patch (overview, sprites, view->x_px + x, view->y_px + y, max_work_px);
        tmap_pixels_copy (tmap_pixels_crop (pixels, shown),
                          tmap_pixels_crop (patch, (TmapRect){ shown.x - x, shown.y - y, shown.width, shown.height }));
      }
  tmap_painter_draw_figures (sprites->stage, view, pixels);
}
