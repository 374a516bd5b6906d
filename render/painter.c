#include "render/painter.h"

#include "base/limits.h"
#include "render/census.h"
#include "render/means.h"
#include "render/objects.h"
#include "render/overlay.h"
#include "render/tiles.h"

/* How much dearer than a copy a pixel of a large picture is, and how many rows of it are blended at a time. */
#define PICTURE_WORK 3
#define STRIP_ROWS 64

/* The pixels that the whole picture takes at @scale: at least one a side. */
static TmapBox
get_picture (const TmapStage *stage, double scale)
{
  TmapBox box = tmap_box_snap (tmap_grid_get_picture (&stage->map->grid), scale);
  return (TmapBox){ 0, 0, MAX (box.width, 1), MAX (box.height, 1) };
}

gint64
tmap_painter_get_max_work (const TmapSprites *sprites, gint64 n_pixels)
{
  return sprites->work_px + TMAP_MAX_OVERDRAW * MAX (n_pixels, TMAP_MIN_FRAME_WORK_PIXELS);
}

static const TmapPyramid *
find_picture (const TmapStage *stage, const TmapLayer *layer)
{
  gboolean is_bound = layer->kind == TMAP_LAYER_IMAGE && (guint) layer->sheet < stage->sheets->len;
  return is_bound ? g_array_index (stage->sheets, TmapBoundSheet, layer->sheet).picture : NULL;
}

static TmapBox
place_image (const TmapTarget *target, const TmapLayer *layer, TmapSize size_px)
{
  TmapPoint origin = tmap_grid_get_origin (&target->stage->map->grid);
  return (TmapBox){ tmap_snap (origin.x + layer->offset_px.x), tmap_snap (origin.y + layer->offset_px.y), size_px.width,
                    size_px.height };
}

static void
draw_picture (const TmapTarget *target, const TmapLayer *layer, const TmapPyramid *picture)
{
  TmapBox place = tmap_box_snap (place_image (target, layer, tmap_pyramid_get_size (picture)), target->scale);
  TmapRect part = tmap_target_clip (target, place);
  if (tmap_rect_is_empty (part) || !tmap_target_spend (target, (gint64) PICTURE_WORK * part.width * part.height))
    return;
  TmapColor tint = tmap_layer_get_tint (layer);
  gboolean covers = tmap_pyramid_is_opaque (picture) && tint == 0xffffffff && layer->blend == TMAP_BLEND_NORMAL;
  TmapPixels strip = covers ? tmap_pixels_crop (target->pixels, part)
                            : tmap_pixels_new ((TmapSize){ part.width, MIN (part.height, STRIP_ROWS) });
  for (int y = part.y; y < part.y + part.height; y += strip.height)
    {
      strip.height = MIN (strip.height, part.y + part.height - y);
      TmapPoint shift = { -target->corner.x - part.x, -target->corner.y - y };
      tmap_pyramid_draw (picture, tmap_box_move (place, shift), target->sprites->average, strip);
      if (covers)
        return;
      tmap_pixels_recolor (strip, 0, tint);
      tmap_target_blend (target, (TmapRect){ part.x, y, part.width, strip.height }, strip, layer->blend);
    }
  g_free (strip.data);
}

static void
draw_image (const TmapTarget *target, const TmapLayer *layer)
{
  tmap_sprites_trim (target->sprites);
  TmapSpriteKey key = { (guint32) layer->sheet, tmap_layer_get_tint (layer), 0, TMAP_SPRITE_IMAGE };
  TmapSprite *sprite = tmap_sprites_get (target->sprites, key);
  TmapBox box = place_image (target, layer, sprite->art.size_px);
  if (sprite->art.kind == TMAP_ART_SHEET && (layer->repeat_x || layer->repeat_y))
    tmap_target_stretch (target, sprite, box, layer->repeat_x, layer->repeat_y, layer->blend);
  else
    tmap_target_stamp (target, sprite, box, layer->blend);
}

static void
draw_layer (const TmapTarget *target, guint index)
{
  const TmapLayer *layer = tmap_map_get_layer (target->stage->map, index);
  const TmapPyramid *picture = find_picture (target->stage, layer);
  if (picture != NULL)
    draw_picture (target, layer, picture);
  else if (layer->kind == TMAP_LAYER_IMAGE)
    draw_image (target, layer);
  else if (layer->kind == TMAP_LAYER_OBJECTS)
    tmap_objects_draw (target, index);
  else if (tmap_specks_suit (target, index))
    tmap_specks_draw (target, index);
  else
    tmap_tiles_draw (target, index);
}

static void
draw_layers (const TmapTarget *target, guint first, guint end)
{
  for (guint i = first; i < end && tmap_target_spend (target, 1); i++)
    {
      const TmapLayer *layer = tmap_map_get_layer (target->stage->map, i);
      TmapRect part = tmap_box_is_empty (layer->clip_px)
                          ? tmap_pixels_get_rect (target->pixels)
                          : tmap_target_clip (target, tmap_box_snap (layer->clip_px, target->scale));
      if (!tmap_layer_is_shown (layer) || tmap_rect_is_empty (part))
        continue;
      TmapTarget clipped = tmap_target_crop (target, part);
      draw_layer (&clipped, i);
    }
}

static guint
count_layers_below_figures (const TmapMap *map)
{
  guint n_layers = 0;
  while (n_layers < map->layers->len && tmap_map_get_layer (map, n_layers)->role != TMAP_ROLE_OVER)
    n_layers++;
  return n_layers;
}

TmapRect
tmap_painter_find_picture (const TmapStage *stage, const TmapView *view, TmapPixels pixels)
{
  TmapPoint shift = { -(double) view->x_px, -(double) view->y_px };
  if (!(view->scale > 0))
    return (TmapRect){ 0 };
  return tmap_box_clip (tmap_box_move (get_picture (stage, view->scale), shift), tmap_pixels_get_rect (pixels));
}

void
tmap_painter_draw_figures (const TmapStage *stage, const TmapView *view, TmapPixels pixels)
{
  if (view->draw_figures == NULL)
    return;
  TmapRect part = tmap_painter_find_picture (stage, view, pixels);
  g_autoptr (cairo_t) cr = tmap_pixels_to_cairo (pixels);
  cairo_rectangle (cr, part.x, part.y, part.width, part.height);
  cairo_clip (cr);
  cairo_translate (cr, -(double) view->x_px, -(double) view->y_px);
  cairo_scale (cr, view->scale, view->scale);
  view->draw_figures (cr, view->data);
}

gboolean
tmap_painter_draw (TmapSprites *sprites, const TmapView *view, TmapPixels pixels, gint64 max_work_px)
{
  const TmapStage *stage = sprites->stage;
  TmapRect part = tmap_painter_find_picture (stage, view, pixels);
  tmap_pixels_fill_around (pixels, part, 0);
  if (tmap_rect_is_empty (part))
    return TRUE;
  tmap_sprites_set_scale (sprites, view->scale, view->average);
  TmapTarget whole = {
    stage, sprites, pixels, { (double) view->x_px, (double) view->y_px }, view->scale, view->time_ms, max_work_px,
  };
  TmapTarget target = tmap_target_crop (&whole, part);
  guint n_layers = stage->map->layers->len;
  guint n_below = view->draw_figures != NULL ? count_layers_below_figures (stage->map) : n_layers;
  guint n_drawn = view->means != NULL ? tmap_means_draw (view->means, &target) : tmap_floor_draw (&target, n_below);
  draw_layers (&target, n_drawn, n_below);
  tmap_painter_draw_figures (stage, view, pixels);
  draw_layers (&target, n_below, n_layers);
  if (stage->map->overlay != NULL)
    tmap_overlay_draw (&target);
  return tmap_target_spend (&target, 0);
}
