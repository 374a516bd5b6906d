/* The part of render/scene.h that says when and where a scene moves. */
#include "render/census.h"
#include "render/overview.h"
#include "render/scene.h"
#include "render/tiles.h"

typedef struct
{
  TmapSprites *sprites;
  const TmapView *view;
  TmapRect area;
  gint64 earlier_ms;
  guint layer;
  GArray *rects; /* of cairo_rectangle_int_t */
} Search;

static GHashTable *
get_moving_tiles (const TmapStage *stage, guint layer)
{
  return tmap_layer_is_shown (tmap_map_get_layer (stage->map, layer)) ? tmap_stage_get_census (stage, layer)->animated
                                                                      : NULL;
}

/* Folds every tile that moves in a shown layer into @result. */
static gint64
fold_tiles (TmapScene *scene, gint64 (*fold) (gint64 result, const TmapTile *tile, gint64 time_ms), gint64 result,
            gint64 time_ms)
{
  const TmapStage *stage = tmap_scene_get_stage (scene);
  for (guint i = 0; i < stage->map->layers->len; i++)
    {
      GHashTable *tiles = get_moving_tiles (stage, i);
      if (tiles == NULL)
        continue;
      GHashTableIter iter;
      gpointer tile;
      g_hash_table_iter_init (&iter, tiles);
      while (g_hash_table_iter_next (&iter, &tile, NULL))
        result = fold (result, tile, time_ms);
    }
  return result;
}

static gint64
fold_next_change (gint64 soonest_ms, const TmapTile *tile, gint64 time_ms)
{
  gint64 next_ms = tmap_tile_get_next_change (tile, time_ms);
  return next_ms >= 0 && (soonest_ms < 0 || next_ms < soonest_ms) ? next_ms : soonest_ms;
}

static gint64
fold_period (gint64 period_ms, const TmapTile *tile, gint64 time_ms)
{
  return tmap_period_combine (period_ms, tmap_tile_get_period (tile));
}

gint64
tmap_scene_get_next_change (TmapScene *scene, gint64 time_ms)
{
  return fold_tiles (scene, fold_next_change, -1, time_ms);
}

gint64
tmap_scene_get_period (TmapScene *scene)
{
  return fold_tiles (scene, fold_period, 0, 0);
}

static gboolean
has_changed (const Search *search, TmapCell cell, guint32 value)
{
  TmapSprites *sprites = search->sprites;
  TmapSprite *sprite = tmap_sprites_get (sprites, (TmapSpriteKey){ value, 0xffffffff });
  return sprite->moves
         && tmap_sprites_get_variant (sprites, sprite, search->layer, cell, search->view->time_ms)
                != tmap_sprites_get_variant (sprites, sprite, search->layer, cell, search->earlier_ms);
}

static void
add_change (Search *search, TmapBox scaled)
{
  TmapPoint shift = { -(double) search->view->x_px, -(double) search->view->y_px };
  TmapRect rect = tmap_box_clip (tmap_box_move (scaled, shift), search->area);
  if (!tmap_rect_is_empty (rect))
    g_array_append_vals (search->rects, &(cairo_rectangle_int_t){ rect.x, rect.y, rect.width, rect.height }, 1);
}

static gboolean
search_run (TmapCell first, const guint32 *values, int n_cells, gpointer data)
{
  Search *search = data;
  const TmapStage *stage = search->sprites->stage;
  gboolean exact = !tmap_stage_get_census (stage, search->layer)->irregular;
  tmap_sprites_trim (search->sprites);
  for (int i = 0; i < n_cells; i++)
    {
      int start = i;
      while (i < n_cells && has_changed (search, (TmapCell){ first.x + i, first.y }, values[i]))
        i++;
      if (i == start)
        continue;
      TmapBox box = tmap_census_get_box (stage, search->layer, (TmapRect){ first.x + start, first.y, i - start, 1 });
      add_change (search, exact ? tmap_box_snap (box, search->view->scale) : tmap_box_scale (box, search->view->scale));
    }
  return TRUE;
}

static void
search_objects (Search *search, const TmapLayer *layer, TmapBox shown)
{
  const GArray *boxes = tmap_stage_get_census (search->sprites->stage, search->layer)->boxes;
  for (guint i = 0; i < boxes->len; i++)
    {
      const TmapObject *object = g_ptr_array_index (layer->objects, i);
      TmapBox box = tmap_box_grow (g_array_index (boxes, TmapBox, i), 1);
      if (object->kind == TMAP_OBJECT_TILE && object->visible && tmap_box_meets (box, shown)
          && has_changed (search, (TmapCell){ 0 }, object->tile))
        add_change (search, tmap_box_scale (box, search->view->scale));
    }
}

cairo_region_t *
tmap_scene_find_changes (TmapScene *scene, const TmapView *view, TmapRect area, gint64 earlier_ms)
{
  const TmapStage *stage = tmap_scene_get_stage (scene);
  if (tmap_overview_suits (stage, view))
    return cairo_region_create ();
  g_autoptr (GArray) rects = g_array_new (FALSE, FALSE, sizeof (cairo_rectangle_int_t));
  Search search = { tmap_scene_get_sprites (scene), view, area, earlier_ms, .rects = rects };
  TmapBox shown = tmap_box_move (tmap_box_from_rect (area), (TmapPoint){ (double) view->x_px, (double) view->y_px });
  shown = tmap_box_scale (shown, 1 / view->scale);
  for (; search.layer < stage->map->layers->len; search.layer++)
    {
      const TmapLayer *layer = tmap_map_get_layer (stage->map, search.layer);
      if (get_moving_tiles (stage, search.layer) == NULL)
        continue;
      if (layer->kind == TMAP_LAYER_OBJECTS)
        search_objects (&search, layer, shown);
      else
        tmap_census_foreach_run (stage, search.layer, tmap_census_find_cells (stage, search.layer, shown), search_run,
                                 &search);
    }
  return cairo_region_create_rectangles ((const cairo_rectangle_int_t *) rects->data, (int) rects->len);
}
