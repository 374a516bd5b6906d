/* Makes the tag of a map that fits one. */
#include "map/formats/tag-map.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/location.h"
#include "base/text.h"
#include "map/builtin.h"

#include <string.h>

#define OPAQUE_WHITE 0xffffffffu

typedef struct
{
  const TmapMap *map;
  gboolean is_tag;            /* its definitions travel with the tag, and its layers are kept as they are */
  gboolean keeps_empty;       /* tile layers */
  GPtrArray *layers;          /* those that draw something */
  const TmapTileset *tileset; /* the one in use */
} Fit;

static gboolean refuse (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

static gboolean
refuse (GError **error, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *misfit = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_autofree char *clean = tmap_text_clean (misfit, 0);
  return tmap_fail (error, TMAP_ERROR_INVALID, "a tag cannot hold %s", clean);
}

static gboolean
check_grid (const TmapMap *map, GError **error)
{
  const TmapGrid *grid = &map->grid;
  if (map->traits->misfit != NULL)
    return refuse (error, "%s", map->traits->misfit);
  if (grid->kind != TMAP_GRID_ORTHOGONAL)
    return refuse (error, "a grid that is not orthogonal");
  if (tmap_rect_is_empty (grid->cells) || MAX (grid->cells.width, grid->cells.height) > TMAP_MAX_TAG_SIDE_CELLS)
    return refuse (error, "%dx%d cells (the limit is %d a side)", grid->cells.width, grid->cells.height,
                   TMAP_MAX_TAG_SIDE_CELLS);
  if (MAX (grid->tile_px.width, grid->tile_px.height) > TMAP_MAX_TAG_TILE_PX)
    return refuse (error, "tiles of %dx%d px (the limit is %d a side)", grid->tile_px.width, grid->tile_px.height,
                   TMAP_MAX_TAG_TILE_PX);
  return map->background >> 24 == 0 || refuse (error, "a background colour");
}

static guint32
get_id (const Fit *fit, const TmapLayer *layer, int index)
{
  TmapRect cells = fit->map->grid.cells;
  return tmap_cells_get (layer->cells, cells.x + index % cells.width, cells.y + index / cells.width);
}

static int
count_cells (const Fit *fit)
{
  return fit->map->grid.cells.width * fit->map->grid.cells.height;
}

static gboolean
draws_something (const Fit *fit, const TmapLayer *layer)
{
  if (!layer->visible || layer->opacity == 0)
    return FALSE;
  if (fit->keeps_empty && layer->kind == TMAP_LAYER_TILES)
    return TRUE;
  for (guint i = 0; i < layer->objects->len; i++)
    if (((const TmapObject *) g_ptr_array_index (layer->objects, i))->visible)
      return TRUE;
  for (int i = 0; layer->kind == TMAP_LAYER_TILES && i < count_cells (fit); i++)
    if (get_id (fit, layer, i) != 0)
      return TRUE;
  return layer->kind == TMAP_LAYER_IMAGE && layer->sheet != TMAP_NO_SHEET;
}

static const char *
find_layer_misfit (const TmapLayer *layer)
{
  if (layer->kind != TMAP_LAYER_TILES)
    return layer->kind == TMAP_LAYER_OBJECTS ? "objects" : "an image";
  if (layer->opacity != 1)
    return "opacity";
  if (layer->tint != OPAQUE_WHITE)
    return "a tint";
  if (layer->blend != TMAP_BLEND_NORMAL)
    return "a blend mode";
  return layer->offset_px.x != 0 || layer->offset_px.y != 0 ? "an offset" : NULL;
}

static const char *
find_tile_misfit (const TmapTile *tile)
{
  if (tile == NULL)
    return NULL;
  if (tile->frames != NULL || tile->strip.frames > 1)
    return "animated tiles";
  if (tile->pic.kind != TMAP_PIC_NONE || tile->strokes != NULL || tile->rules != NULL || tile->autotile_layout != 0)
    return "tiles with pictures of their own";
  return tile->paint >> 24 != 0 ? "painted tiles" : NULL;
}

static const char *
find_cell_misfit (Fit *fit, guint32 id)
{
  guint32 number = 0;
  const TmapTileset *tileset = tmap_map_find_tileset (fit->map, id, &number);
  if ((id & TMAP_FLIP_MASK) != 0)
    return "flipped or turned tiles";
  if (tileset == NULL)
    return "unknown tiles";
  if (fit->tileset != NULL && tileset != fit->tileset)
    return "a second tileset";
  fit->tileset = tileset;
  if (number > G_MAXUINT16)
    return "tile numbers past 65535";
  return fit->is_tag ? NULL : find_tile_misfit (tmap_tileset_get_tile (tileset, number));
}

static gboolean
collect_layers (Fit *fit, GError **error)
{
  for (guint i = 0; i < fit->map->layers->len; i++)
    {
      TmapLayer *layer = tmap_map_get_layer (fit->map, i);
      if (!fit->is_tag && !draws_something (fit, layer))
        continue;
      if (fit->layers->len == TMAP_MAX_TAG_LAYERS)
        return refuse (error, "more layers than the limit of %d", TMAP_MAX_TAG_LAYERS);
      const char *misfit = find_layer_misfit (layer);
      for (int cell = 0; misfit == NULL && cell < count_cells (fit); cell++)
        if (get_id (fit, layer, cell) != 0)
          misfit = find_cell_misfit (fit, get_id (fit, layer, cell));
      g_autofree char *name = tmap_text_quote (layer->name != NULL ? layer->name : "");
      if (misfit != NULL)
        return refuse (error, "%s, as in layer '%s'", misfit, name);
      g_ptr_array_add (fit->layers, layer);
    }
  if (fit->tileset == NULL && fit->map->tilesets->len > 0)
    fit->tileset = g_ptr_array_index (fit->map->tilesets, 0);
  return TRUE;
}

static gboolean
check_tileset (const Fit *fit, GError **error)
{
  const TmapTileset *tileset = fit->tileset;
  const TmapGrid *grid = &fit->map->grid;
  if (tileset->sheet == TMAP_NO_SHEET)
    return refuse (error, "a tileset that is not one sheet");
  const TmapSheet *sheet = tmap_map_get_sheet (fit->map, tileset->sheet);
  if (sheet->location == NULL)
    return refuse (error, "a sheet that is embedded or missing (--tiles URL names one)");
  if (sheet->has_color_key)
    return refuse (error, "a sheet with a transparent colour");
  if (tileset->margin_px != 0 || tileset->spacing_px != 0)
    return refuse (error, "a sheet with a margin or spacing");
  if (tileset->tile_px.width != grid->tile_px.width || tileset->tile_px.height != grid->tile_px.height)
    return refuse (error, "tiles of another size than the cells");
  if (tileset->offset_px.x != 0 || tileset->offset_px.y != 0 || grid->pad_left_px != 0 || grid->pad_top_px != 0
      || grid->pad_right_px != 0 || grid->pad_bottom_px != 0)
    return refuse (error, "tiles or layers with an offset");
  return TRUE;
}

/* The lowest layer has no empty cell, but a number past the sheet draws nothing. */
static guint16
choose_blank (const Fit *fit)
{
  TmapSize size = tmap_tileset_measure (fit->tileset, tmap_map_get_sheet (fit->map, fit->tileset->sheet)->size_px);
  gint64 n_tiles = size.width > 0 ? (gint64) size.width * size.height : fit->tileset->n_claimed;
  return n_tiles > 0 && n_tiles <= G_MAXUINT8 ? G_MAXUINT8 : G_MAXUINT16;
}

static gboolean
fill_cells (const Fit *fit, TmapTag *tag, GError **error)
{
  guint16 blank = choose_blank (fit);
  gboolean has_holes = FALSE;
  for (int cell = 0; cell < count_cells (fit); cell++)
    {
      gboolean is_bare = TRUE;
      tag->cells[cell] = blank;
      for (guint i = 0; i < fit->layers->len; i++)
        {
          guint32 id = get_id (fit, g_ptr_array_index (fit->layers, i), cell);
          if (id == 0)
            continue;
          guint16 number = (guint16) (id - fit->tileset->first_id);
          if (number == 0 && !is_bare)
            return refuse (error, "the sheet's first tile above another, since 0 is an empty cell there");
          tmap_tag_get_layer (tag, is_bare && !fit->is_tag ? 0 : (int) i)[cell] = number;
          is_bare = FALSE;
        }
      has_holes |= is_bare;
    }
  if (has_holes || fit->map->empty_id != 0)
    tag->empty = g_strdup_printf ("%u", has_holes ? blank : fit->map->empty_id - 1);
  return TRUE;
}

static TmapTag *
fit_map (const TmapMap *map, gboolean keeps_empty, GError **error)
{
  g_autoptr (GPtrArray) layers = g_ptr_array_new ();
  Fit fit = { map, map->traits->has_tag_cells, keeps_empty, layers, NULL };
  if (map->needs->len > 0 && (!fit.is_tag || map->layers->len == 0))
    {
      g_autofree char *name = tmap_location_dup_name (g_ptr_array_index (map->needs, 0));
      return tmap_fail_null (error, TMAP_ERROR_PENDING, "the map needs %s, which has not been downloaded", name);
    }
  if (!check_grid (map, error) || !collect_layers (&fit, error))
    return NULL;
  if (fit.tileset == NULL)
    refuse (error, "a map with no tileset");
  if (fit.tileset == NULL || !check_tileset (&fit, error))
    return NULL;

  const char *tiles = tmap_map_get_sheet (map, fit.tileset->sheet)->location;
  TmapSize tile_px =
      tmap_location_is_builtin (tiles) ? (TmapSize){ TMAP_BUILTIN_TILE_PX, TMAP_BUILTIN_TILE_PX } : map->grid.tile_px;
  TmapSize size = { map->grid.cells.width, map->grid.cells.height };
  g_autoptr (TmapTag) tag = tmap_tag_new (map->name, tiles, tile_px, size, MAX ((int) layers->len, 1));
  tag->defs = g_strdup (map->defs_location);
  return fill_cells (&fit, tag, error) ? g_steal_pointer (&tag) : NULL;
}

TmapTag *
tmap_tag_from_map (const TmapMap *map, GError **error)
{
  return fit_map (map, FALSE, error);
}

TmapTag *
tmap_tag_from_whole_map (const TmapMap *map, GError **error)
{
  return fit_map (map, TRUE, error);
}
