#include "render/scene.h"

#include "base/error.h"
#include "base/module.h"
#include "render/census.h"
#include "render/objects.h"
#include "render/overview.h"

#define MAX_PALETTE_TILE_PX 512

struct TmapScene
{
  TmapStage stage;
  TmapSprites *sprites;
  TmapOverview *overview;
};

static void
clear_sheet (gpointer data)
{
  TmapBoundSheet *sheet = data;
  g_clear_pointer (&sheet->image, cairo_surface_destroy);
  g_clear_pointer (&sheet->picture, tmap_pyramid_unref);
}

TmapScene *
tmap_scene_new (TmapMap *map)
{
  TmapScene *scene = g_atomic_rc_box_new0 (TmapScene);
  scene->stage.map = tmap_map_ref (map);
  scene->stage.chooser = tmap_chooser_new (map);
  scene->stage.sheets = g_array_new (FALSE, TRUE, sizeof (TmapBoundSheet));
  g_array_set_clear_func (scene->stage.sheets, clear_sheet);
  scene->sprites = tmap_sprites_new (&scene->stage);
  scene->overview = tmap_overview_new ();
  return scene;
}

TmapScene *
tmap_scene_ref (TmapScene *scene)
{
  return g_atomic_rc_box_acquire (scene);
}

static void
clear_scene (gpointer data)
{
  TmapScene *scene = data;
  tmap_overview_free (scene->overview);
  tmap_sprites_free (scene->sprites);
  g_clear_pointer (&scene->stage.censuses, g_array_unref);
  g_array_unref (scene->stage.sheets);
  tmap_chooser_free (scene->stage.chooser);
  tmap_map_unref (scene->stage.map);
}

void
tmap_scene_unref (TmapScene *scene)
{
  g_atomic_rc_box_release_full (scene, clear_scene);
}

TmapScene *
tmap_scene_snapshot (TmapScene *scene)
{
  g_autoptr (TmapMap) map = tmap_map_snapshot (scene->stage.map);
  TmapScene *copy = tmap_scene_new (map);
  for (guint i = 0; i < scene->stage.sheets->len; i++)
    {
      TmapBoundSheet sheet = g_array_index (scene->stage.sheets, TmapBoundSheet, i);
      cairo_surface_reference (sheet.image);
      if (sheet.picture != NULL)
        tmap_pyramid_ref (sheet.picture);
      g_array_append_val (copy->stage.sheets, sheet);
    }
  return copy;
}

TmapMap *
tmap_scene_get_map (const TmapScene *scene)
{
  return scene->stage.map;
}

const TmapChooser *
tmap_scene_get_chooser (const TmapScene *scene)
{
  return scene->stage.chooser;
}

static void
load_text (TmapStage *stage)
{
  for (guint i = 0; i < stage->censuses->len && stage->text == NULL; i++)
    if (tmap_stage_get_census (stage, i)->has_text)
      {
        g_autoptr (GError) error = NULL;
        stage->text = tmap_module_load ("text", &error);
        if (stage->text == NULL)
          tmap_map_warn (stage->map, "text is not drawn: %s", error->message);
        return;
      }
}

const TmapStage *
tmap_scene_get_stage (TmapScene *scene)
{
  if (scene->stage.censuses == NULL)
    {
      tmap_census_take (&scene->stage);
      load_text (&scene->stage);
    }
  return &scene->stage;
}

TmapSprites *
tmap_scene_get_sprites (TmapScene *scene)
{
  tmap_scene_get_stage (scene);
  return scene->sprites;
}

static void
forget_looks (TmapScene *scene)
{
  g_clear_pointer (&scene->stage.censuses, g_array_unref);
  tmap_sprites_clear (scene->sprites);
  tmap_overview_clear (scene->overview);
}

void
tmap_scene_map_changed (TmapScene *scene)
{
  forget_looks (scene);
  tmap_chooser_free (scene->stage.chooser);
  scene->stage.chooser = tmap_chooser_new (scene->stage.map);
}

static gboolean
is_renumbered_by_sheets (const TmapMap *map)
{
  for (guint i = 1; i < map->tilesets->len; i++)
    if (((const TmapTileset *) g_ptr_array_index (map->tilesets, i))->follows)
      return TRUE;
  return FALSE;
}

/* Takes the references in @bound. */
static void
bind_sheet (TmapScene *scene, guint index, TmapBoundSheet bound, TmapSize size_px)
{
  TmapStage *stage = &scene->stage;
  g_return_if_fail (index < stage->map->sheets->len);
  g_array_set_size (stage->sheets, stage->map->sheets->len);
  TmapBoundSheet *sheet = &g_array_index (stage->sheets, TmapBoundSheet, index);
  clear_sheet (sheet);
  *sheet = bound;
  if (!bound.failed)
    tmap_map_set_sheet_size (stage->map, index, size_px);
  if (is_renumbered_by_sheets (stage->map))
    tmap_scene_map_changed (scene);
  else
    forget_looks (scene);
}

void
tmap_scene_set_sheet (TmapScene *scene, guint index, cairo_surface_t *image)
{
  TmapPixels pixels = image != NULL ? tmap_pixels_from_surface (image) : (TmapPixels){ 0 };
  bind_sheet (scene, index, (TmapBoundSheet){ cairo_surface_reference (image), image == NULL },
              (TmapSize){ pixels.width, pixels.height });
}

void
tmap_scene_set_picture (TmapScene *scene, guint index, TmapPyramid *picture)
{
  bind_sheet (scene, index, (TmapBoundSheet){ .picture = tmap_pyramid_ref (picture) }, tmap_pyramid_get_size (picture));
}

cairo_surface_t *
tmap_scene_get_sheet (const TmapScene *scene, guint index)
{
  return index < scene->stage.sheets->len ? g_array_index (scene->stage.sheets, TmapBoundSheet, index).image : NULL;
}

static gboolean
check_sheet_size (const TmapScene *scene, const TmapTileset *tileset, GError **error)
{
  if (tileset->sheet == TMAP_NO_SHEET || tmap_scene_get_sheet (scene, tileset->sheet) == NULL)
    return TRUE;
  const TmapSheet *sheet = tmap_map_get_sheet (scene->stage.map, tileset->sheet);
  TmapSize count = tmap_tileset_measure (tileset, sheet->size_px);
  if (!sheet->required || (count.width > 0 && count.height > 0))
    return TRUE;
  return tmap_fail (error, TMAP_ERROR_INVALID, "the sheet is %dx%d px, which is smaller than one tile of %dx%d px",
                    sheet->size_px.width, sheet->size_px.height, tileset->tile_px.width, tileset->tile_px.height);
}

static void
warn_of_unknown (TmapMap *map, guint32 id, gboolean more)
{
  guint32 number = id;
  const TmapTileset *tileset = tmap_map_find_tileset (map, id, &number);
  g_autoptr (GString) text = g_string_new (NULL);
  g_string_printf (text, "tile %u", number);
  if (tileset != NULL && map->marks_missing)
    g_string_append_printf (text, " (id %u) of the tileset '%s'", id, tileset->name != NULL ? tileset->name : "");
  g_string_append (text, more ? " and others have no picture" : " has no picture");
  if (tileset != NULL && tileset->sheet != TMAP_NO_SHEET)
    {
      TmapSize count = tmap_tileset_measure (tileset, tmap_map_get_sheet (map, tileset->sheet)->size_px);
      g_string_append_printf (text, ": the sheet holds %d tiles, numbered from 0", count.width * count.height);
    }
  tmap_map_warn (map, "%s", text->str);
}

gboolean
tmap_scene_check (TmapScene *scene, GError **error)
{
  TmapMap *map = scene->stage.map;
  for (guint i = 0; i < map->tilesets->len; i++)
    if (!check_sheet_size (scene, g_ptr_array_index (map->tilesets, i), error))
      return FALSE;
  const TmapStage *stage = tmap_scene_get_stage (scene);
  guint32 id = 0;
  gboolean more = FALSE;
  for (guint i = 0; i < map->layers->len; i++)
    {
      const TmapCensus *census = tmap_stage_get_census (stage, i);
      id = id != 0 ? id : census->unknown_id;
      more |= census->more_unknown || (census->unknown_id != 0 && census->unknown_id != id);
    }
  if (id != 0)
    warn_of_unknown (map, id, more);
  return TRUE;
}

TmapBox
tmap_scene_cells_changed (TmapScene *scene, guint layer, TmapRect cells)
{
  const TmapStage *stage = tmap_scene_get_stage (scene);
  g_return_val_if_fail (layer < stage->censuses->len, (TmapBox){ 0 });
  if (tmap_rect_is_empty (cells))
    return (TmapBox){ 0 };
  tmap_census_update (&scene->stage, layer, cells);
  TmapRect rechosen = tmap_rect_union (cells, tmap_chooser_update (stage->chooser, layer, cells));
  TmapBox box = tmap_census_get_box (stage, layer, rechosen);
  tmap_overview_forget_cells (scene->overview);
  tmap_overview_forget (scene->overview, box);
  return box;
}

GArray *
tmap_scene_set_overlay (TmapScene *scene, TmapOverlay *overlay)
{
  TmapMap *map = scene->stage.map;
  TmapRect all = { 0, 0, map->grid.cells.width, map->grid.cells.height }, changed[TMAP_MAX_TAG_LAYERS] = { 0 };
  g_autoptr (GArray) looks = tmap_overlay_list_changes (map->overlay, overlay, all);
  guint n_layers = map->layers->len;
  tmap_map_lay (map, overlay, changed);
  if (map->layers->len != n_layers)
    tmap_scene_map_changed (scene);
  GArray *boxes = g_array_new (FALSE, FALSE, sizeof (TmapBox));
  for (guint i = 0; i < G_N_ELEMENTS (changed); i++)
    if (!tmap_rect_is_empty (changed[i]))
      g_array_append_vals (boxes, (TmapBox[]){ tmap_scene_cells_changed (scene, i, changed[i]) }, 1);
  for (guint i = 0; i < looks->len; i++)
    {
      /* On a link, the fog of the outermost cells runs on to the picture's edge. */
      TmapRect cells = g_array_index (looks, TmapRect, i);
      gboolean is_outermost =
          overlay->covered != NULL && overlay->ground->len == 0
          && (MIN (cells.x, cells.y) <= 0 || cells.x + cells.width >= MIN (all.width, overlay->size.width)
              || cells.y + cells.height >= MIN (all.height, overlay->size.height));
      TmapBox box = is_outermost ? tmap_grid_get_picture (&map->grid) : tmap_overlay_get_box (&map->grid, cells);
      tmap_overview_forget (scene->overview, box);
      g_array_append_val (boxes, box);
    }
  return boxes;
}

void
tmap_scene_draw (TmapScene *scene, const TmapView *view, cairo_surface_t *target, TmapRect area)
{
  TmapPixels pixels = tmap_pixels_from_surface (target);
  area = tmap_rect_intersect (area, tmap_pixels_get_rect (pixels));
  if (tmap_rect_is_empty (area))
    return;
  TmapSprites *sprites = tmap_scene_get_sprites (scene);
  TmapView moved = *view;
  moved.x_px += area.x;
  moved.y_px += area.y;
  cairo_surface_flush (target);
  if (view->average)
    tmap_overview_prepare (scene->overview, sprites);
  if (tmap_overview_suits (&scene->stage, view))
    tmap_overview_draw (scene->overview, sprites, &moved, tmap_pixels_crop (pixels, area));
  else
    tmap_painter_draw (sprites, &moved, tmap_pixels_crop (pixels, area),
                       tmap_painter_get_max_work (sprites, (gint64) area.width * area.height));
  cairo_surface_mark_dirty_rectangle (target, area.x, area.y, area.width, area.height);
}

void
tmap_scene_draw_tile (TmapScene *scene, guint32 id, cairo_t *cr, TmapBox box)
{
  /* Its own sprites, so that a palette does not disturb the view's. */
  g_autoptr (TmapSprites) sprites = tmap_sprites_new (&scene->stage);
  sprites->average = TRUE;
  TmapSprite *sprite = tmap_sprites_get (sprites, (TmapSpriteKey){ id, 0xffffffff, 0, TMAP_SPRITE_MENU });
  TmapBox place = tmap_box_fit (tmap_sprite_get_size (sprite), box);
  if (tmap_box_is_empty (place))
    return;
  TmapPoint density = { 1, 1 };
  cairo_surface_get_device_scale (cairo_get_target (cr), &density.x, &density.y);
  TmapSize size = { (int) CLAMP (tmap_snap (place.width * density.x), 1, MAX_PALETTE_TILE_PX),
                    (int) CLAMP (tmap_snap (place.height * density.y), 1, MAX_PALETTE_TILE_PX) };
  /* The copy is cairo's to keep, should @cr be recording. */
  g_autoptr (cairo_surface_t) image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, size.width, size.height);
  tmap_pixels_copy (tmap_pixels_from_surface (image), tmap_sprites_get_image (sprites, sprite, size)->pixels);
  cairo_surface_mark_dirty (image);
  cairo_save (cr);
  cairo_translate (cr, place.x, place.y);
  cairo_scale (cr, place.width / size.width, place.height / size.height);
  cairo_set_source_surface (cr, image, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
  cairo_restore (cr);
}

const TmapObject *
tmap_scene_find_object (TmapScene *scene, TmapPoint point, guint *layer)
{
  const TmapStage *stage = tmap_scene_get_stage (scene);
  for (guint index = stage->map->layers->len; index-- > 0;)
    {
      const TmapLayer *candidate = tmap_map_get_layer (stage->map, index);
      const GArray *boxes = tmap_stage_get_census (stage, index)->boxes;
      for (guint i = boxes != NULL && candidate->visible ? boxes->len : 0; i-- > 0;)
        {
          const TmapObject *object = g_ptr_array_index (candidate->objects, i);
          if (object->visible && tmap_box_meets (g_array_index (boxes, TmapBox, i), (TmapBox){ point.x, point.y, 1, 1 })
              && tmap_object_holds (stage, candidate, object, point))
            {
              if (layer != NULL)
                *layer = index;
              return object;
            }
        }
    }
  return NULL;
}

TmapBox
tmap_scene_get_object_box (TmapScene *scene, guint layer, const TmapObject *object)
{
  return tmap_object_get_box (&scene->stage, tmap_map_get_layer (scene->stage.map, layer), object);
}
