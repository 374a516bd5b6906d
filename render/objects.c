#include "render/objects.h"

#include "render/outline.h"

/* What work counts for: see tmap_target_spend(). */
#define SHAPE_WORK_PX 8192
#define EDGE_WORK_PX 1024
#define EDGE_ROW_WORK_PX 128
#define LETTER_WORK_PX 1024

/* Text is left out when its corner is further from the target than cairo can count. */
#define FARTHEST_TEXT_PX (1 << 21)

static TmapPoint
get_position (const TmapStage *stage, const TmapLayer *layer, const TmapObject *object)
{
  TmapPoint point = tmap_grid_project (&stage->map->grid, object->position);
  return (TmapPoint){ point.x + layer->offset_px.x, point.y + layer->offset_px.y };
}

static gboolean
is_outline (const TmapObject *object)
{
  return object->kind != TMAP_OBJECT_TILE && object->kind != TMAP_OBJECT_TEXT && object->kind != TMAP_OBJECT_FILL;
}

/* From the object's own space to the picture. Shapes lie on the grid; all else stands upright. */
static cairo_matrix_t
get_matrix (const TmapStage *stage, const TmapLayer *layer, const TmapObject *object)
{
  const TmapGrid *grid = &stage->map->grid;
  TmapPoint position = get_position (stage, layer, object);
  cairo_matrix_t matrix = tmap_turn_about (position, object->rotation_deg);
  cairo_matrix_translate (&matrix, position.x, position.y);
  if (is_outline (object) && object->kind != TMAP_OBJECT_POINT && object->kind != TMAP_OBJECT_DOT)
    {
      TmapPoint zero = tmap_grid_project (grid, (TmapPoint){ 0, 0 });
      TmapPoint x = tmap_grid_project (grid, (TmapPoint){ 1, 0 }), y = tmap_grid_project (grid, (TmapPoint){ 0, 1 });
      cairo_matrix_t slant = { x.x - zero.x, x.y - zero.y, y.x - zero.x, y.y - zero.y };
      cairo_matrix_multiply (&matrix, &slant, &matrix);
    }
  return matrix;
}

/* A side that is negative runs backwards. */
static TmapBox
place_tile (const TmapStage *stage, const TmapObject *object)
{
  TmapArt art = tmap_art_for_id (stage, object->tile);
  TmapAlign align = art.tileset != NULL ? art.tileset->object_align : TMAP_ALIGN_UNSPECIFIED;
  if (align == TMAP_ALIGN_UNSPECIFIED)
    align = stage->map->grid.kind == TMAP_GRID_ISOMETRIC ? TMAP_ALIGN_BOTTOM : TMAP_ALIGN_BOTTOM_LEFT;
  int column = (int) (align - TMAP_ALIGN_TOP_LEFT) % 3, row = (int) (align - TMAP_ALIGN_TOP_LEFT) / 3;
  double width = object->width != 0 ? object->width : art.size_px.width;
  double height = object->height != 0 ? object->height : art.size_px.height;
  TmapBox box = { -width * column / 2, -height * row / 2, width, height };
  if (art.tileset == NULL || art.unknown)
    return box;
  if (art.tileset->keep_aspect)
    {
      TmapBox fitted = tmap_box_fit (art.size_px, (TmapBox){ 0, 0, fabs (width), fabs (height) });
      box = (TmapBox){ box.x + copysign (fitted.x, width), box.y + copysign (fitted.y, height),
                       copysign (fitted.width, width), copysign (fitted.height, height) };
    }
  return tmap_box_move (box, (TmapPoint){ art.tileset->offset_px.x * box.width / art.size_px.width,
                                          art.tileset->offset_px.y * box.height / art.size_px.height });
}

static TmapBox
get_tile_box (const TmapStage *stage, const TmapObject *object)
{
  TmapBox box = place_tile (stage, object);
  return (TmapBox){ box.x + fmin (box.width, 0), box.y + fmin (box.height, 0), fabs (box.width), fabs (box.height) };
}

static gsize
count_letters (const TmapObject *object)
{
  gboolean has_text = object->text != NULL && object->text->text != NULL;
  return has_text ? strnlen (object->text->text, TMAP_TEXT_MAX_BYTES) : 0;
}

/* A side that is not given is made ample. */
static TmapBox
get_text_box (const TmapObject *object)
{
  double line_px = object->text != NULL ? 1.5 * object->text->size_px : 0;
  return (TmapBox){ 0, 0, object->width > 0 ? object->width : line_px * (double) count_letters (object),
                    object->height > 0 ? object->height : line_px };
}

static TmapBox
get_own_box (const TmapStage *stage, const TmapObject *object)
{
  if (is_outline (object))
    return tmap_outline_get_box (object);
  if (object->kind == TMAP_OBJECT_FILL)
    return (TmapBox){ 0, 0, object->width, object->height };
  return object->kind == TMAP_OBJECT_TILE ? get_tile_box (stage, object) : get_text_box (object);
}

TmapBox
tmap_object_get_box (const TmapStage *stage, const TmapLayer *layer, const TmapObject *object)
{
  cairo_matrix_t matrix = get_matrix (stage, layer, object);
  TmapBox box = tmap_box_transform (get_own_box (stage, object), &matrix);
  if (is_outline (object) && object->kind != TMAP_OBJECT_DOT)
    box = tmap_box_grow (box, TMAP_OUTLINE_MARGIN_PX);
  return tmap_box_is_empty (box) ? (TmapBox){ 0 } : box;
}

gboolean
tmap_object_holds (const TmapStage *stage, const TmapLayer *layer, const TmapObject *object, TmapPoint point)
{
  cairo_matrix_t matrix = get_matrix (stage, layer, object);
  if (is_outline (object))
    {
      matrix.x0 -= point.x;
      matrix.y0 -= point.y;
      return tmap_outline_holds_origin (&matrix, object);
    }
  if (cairo_matrix_invert (&matrix) != CAIRO_STATUS_SUCCESS)
    return FALSE;
  cairo_matrix_transform_point (&matrix, &point.x, &point.y);
  TmapBox box = get_own_box (stage, object);
  return point.x >= box.x && point.y >= box.y && point.x < box.x + box.width && point.y < box.y + box.height;
}

static void
draw_tile (const TmapTarget *target, guint index, const TmapObject *object)
{
  const TmapLayer *layer = tmap_map_get_layer (target->stage->map, index);
  TmapPoint position = get_position (target->stage, layer, object);
  TmapBox box = tmap_box_move (get_tile_box (target->stage, object), position);
  TmapColor tint = tmap_color_fade (layer->tint, layer->opacity * object->opacity);
  tmap_sprites_trim (target->sprites);
  guint32 id = object->tile ^ (object->width < 0 ? TMAP_FLIP_X : 0) ^ (object->height < 0 ? TMAP_FLIP_Y : 0);
  TmapSprite *sprite = tmap_sprites_choose (target->sprites, index, (TmapCell){ 0 }, id, tint, target->time_ms);
  if (object->rotation_deg != 0)
    tmap_target_turn (target, sprite, box, position, object->rotation_deg, layer->blend);
  else if (box.width == sprite->art.size_px.width && box.height == sprite->art.size_px.height)
    tmap_target_stamp (target, sprite, tmap_sprite_settle (sprite, box), layer->blend);
  else
    tmap_target_stretch (target, sprite, box, FALSE, FALSE, layer->blend);
}

static void
draw_fill (const TmapTarget *target, const TmapLayer *layer, const TmapObject *object, TmapBox box)
{
  TmapRect part = tmap_target_clip (target, tmap_box_snap (box, target->scale));
  if (tmap_rect_is_empty (part))
    return;
  TmapPixels row = tmap_pixels_new ((TmapSize){ part.width, 1 });
  tmap_pixels_fill (row, tmap_pixel_from_color (tmap_color_fade (object->color, layer->opacity * object->opacity)));
  tmap_target_blend (target, part, (TmapPixels){ row.data, 0, part.width, part.height }, TMAP_BLEND_NORMAL);
  g_free (row.data);
}

static void
draw_text (const TmapTarget *target, cairo_t *cr, const cairo_matrix_t *to_device, const TmapObject *object,
           double opacity)
{
  if (target->stage->text == NULL || count_letters (object) == 0
      || fabs (to_device->x0) + fabs (to_device->y0) > FARTHEST_TEXT_PX)
    return;
  tmap_outline_add_box (cr, to_device, get_text_box (object));
  cairo_clip (cr);
  cairo_set_matrix (cr, to_device);
  tmap_color_set_source (tmap_color_fade (object->color, opacity), cr);
  TmapBox box = get_text_box (object);
  target->stage->text->draw (cr, object->text, box.width, box.height);
}

/* cairo keeps the edges that cross each row in order, so long ones cost by their square. */
static gint64
estimate_work (const TmapTarget *target, const TmapObject *object)
{
  guint n_points = object->points != NULL ? object->points->len : 0;
  double n_rows = target->pixels.height, n_edge_rows = 0;
  for (guint i = 1; i < n_points; i++)
    {
      const TmapPoint *ends = &g_array_index (object->points, TmapPoint, i - 1);
      n_edge_rows += fmin ((fabs (ends[1].x - ends[0].x) + fabs (ends[1].y - ends[0].y)) * target->scale, n_rows);
    }
  double edges = (double) n_points * EDGE_WORK_PX + n_edge_rows * EDGE_ROW_WORK_PX + pow (n_edge_rows / n_rows, 2);
  return (gint64) (SHAPE_WORK_PX + n_rows * target->pixels.width + edges)
         + (gint64) count_letters (object) * LETTER_WORK_PX;
}

/* Each has a cairo_t of its own, so that one that cairo refuses does not stop the rest. */
static void
draw_with_cairo (const TmapTarget *target, const TmapLayer *layer, const TmapObject *object)
{
  if (!tmap_target_spend (target, estimate_work (target, object)))
    return;
  cairo_matrix_t to_device = get_matrix (target->stage, layer, object), to_target = tmap_target_get_matrix (target);
  cairo_matrix_multiply (&to_device, &to_device, &to_target);
  g_autoptr (cairo_t) cr = tmap_pixels_to_cairo (target->pixels);
  if (object->kind == TMAP_OBJECT_TEXT)
    draw_text (target, cr, &to_device, object, layer->opacity * object->opacity);
  else
    tmap_outline_draw (cr, &to_device, object, layer->opacity * object->opacity, MIN (target->scale, 1));
}

void
tmap_objects_draw (const TmapTarget *target, guint index)
{
  const TmapLayer *layer = tmap_map_get_layer (target->stage->map, index);
  const GArray *boxes = tmap_stage_get_census (target->stage, index)->boxes;
  TmapBox shown = tmap_box_grow (tmap_target_get_box (target), 1);
  for (guint i = 0; i < boxes->len && tmap_target_spend (target, 1); i++)
    {
      const TmapObject *object = g_ptr_array_index (layer->objects, i);
      TmapBox box = g_array_index (boxes, TmapBox, i);
      if (!tmap_box_meets (box, shown) || box.width == 0)
        continue;
      TmapRect part = tmap_target_clip (target, tmap_box_scale (box, target->scale));
      if (object->kind == TMAP_OBJECT_TILE)
        draw_tile (target, index, object);
      else if (object->kind == TMAP_OBJECT_FILL)
        draw_fill (target, layer, object, box);
      else if (!tmap_rect_is_empty (part))
        {
          TmapTarget cropped = tmap_target_crop (target, part);
          draw_with_cairo (&cropped, layer, object);
        }
    }
}
