#include "render/art.h"

#include "base/limits.h"
#include "render/box.h"

#define MISSING_IMAGE_PX 32

static gboolean
has_area (TmapSize size)
{
  return size.width > 0 && size.height > 0;
}

static gboolean
has_strokes (const TmapTile *tile)
{
  return tile != NULL && tile->strokes != NULL && tile->strokes->len > 0;
}

static TmapArtKind
get_missing_kind (const TmapStage *stage)
{
  return stage->map->marks_missing ? TMAP_ART_CROSS : TMAP_ART_NOTHING;
}

/* Gives @art its sheet, or the kind that stands in for it. */
static void
bind_sheet (const TmapStage *stage, int index, TmapArt *art)
{
  art->kind = get_missing_kind (stage);
  if (index < 0 || (guint) index >= stage->map->sheets->len)
    return;
  const TmapSheet *sheet = tmap_map_get_sheet (stage->map, index);
  TmapBoundSheet bound = { 0 };
  if ((guint) index < stage->sheets->len)
    bound = g_array_index (stage->sheets, TmapBoundSheet, index);
  if (bound.image != NULL)
    {
      art->kind = TMAP_ART_SHEET;
      art->sheet = tmap_pixels_from_surface (bound.image);
      art->key = sheet->has_color_key ? sheet->color_key | 0xff000000 : 0;
    }
  else if (!bound.failed && (sheet->location != NULL || sheet->bytes != NULL))
    art->kind = TMAP_ART_PLACEHOLDER;
}

static void
cut_image (const TmapStage *stage, int sheet, TmapRect part, TmapArt *art)
{
  bind_sheet (stage, sheet, art);
  if (art->kind == TMAP_ART_SHEET)
    {
      TmapRect whole = tmap_pixels_get_rect (art->sheet);
      part = tmap_rect_is_empty (part) ? whole : tmap_rect_intersect (part, whole);
      art->corners[0] = (TmapCell){ part.x, part.y };
      art->unknown = tmap_rect_is_empty (part);
    }
  TmapSize size = { part.width, part.height };
  if (!has_area (size) && sheet >= 0 && (guint) sheet < stage->map->sheets->len)
    size = tmap_map_get_sheet (stage->map, sheet)->size_px;
  if (has_area (size) && !art->unknown)
    art->size_px = size;
}

static int
locate (const TmapTileset *tileset, gint64 index, int tile_px, int within_px)
{
  double position = tileset->margin_px + (double) index * ((double) tile_px + tileset->spacing_px) + within_px;
  return (int) CLAMP (position, -TMAP_MAX_COORDINATE, TMAP_MAX_COORDINATE);
}

static void
cut_tile (const TmapStage *stage, TmapPic pic, const TmapLook *look, TmapArt *art)
{
  bind_sheet (stage, pic.sheet, art);
  if (art->kind != TMAP_ART_SHEET)
    return;
  if (pic.kind == TMAP_PIC_NUMBER)
    {
      TmapSize count = tmap_tileset_measure (art->tileset, (TmapSize){ art->sheet.width, art->sheet.height });
      art->unknown = pic.x < 0 || pic.x >= count.width * count.height;
      if (art->unknown)
        return;
      pic = (TmapPic){ .x = pic.x % count.width, .y = pic.x / count.width };
    }
  TmapSize size = art->size_px;
  art->quartered = look->quartered;
  for (int i = 0; i < (look->quartered ? 4 : 1); i++)
    {
      TmapLookPart part = look->parts[i];
      TmapCell within = { 0 };
      if (look->quartered)
        within = (TmapCell){ part.from_i * (size.width / 2), part.from_j * (size.height / 2) };
      art->corners[i] = (TmapCell){ locate (art->tileset, (gint64) pic.x + part.dx, size.width, within.x),
                                    locate (art->tileset, (gint64) pic.y + part.dy, size.height, within.y) };
    }
}

static void
cut (const TmapStage *stage, const TmapLook *look, guint32 number, TmapArt *art)
{
  TmapPic pic = look->pic;
  if (pic.kind == TMAP_PIC_NONE && art->tile != NULL)
    pic = art->tile->pic;
  if (pic.kind == TMAP_PIC_NONE && art->tileset->sheet != TMAP_NO_SHEET)
    pic = (TmapPic){ TMAP_PIC_NUMBER, art->tileset->sheet, (int) MIN (number, TMAP_ID_MASK) };
  if (pic.kind == TMAP_PIC_IMAGE)
    cut_image (stage, pic.sheet, art->tile != NULL ? art->tile->source_px : (TmapRect){ 0 }, art);
  else if (pic.kind != TMAP_PIC_NONE)
    cut_tile (stage, pic, look, art);
  else if (art->tile != NULL)
    art->unknown = stage->map->marks_missing;
  else if (g_hash_table_size (art->tileset->tiles) > 0)
    art->unknown = TRUE;
  else
    art->kind = get_missing_kind (stage); /* The whole tileset is missing, and its reader has said so. */
}

static gboolean
is_blank (const TmapArt *art)
{
  if (art->kind != TMAP_ART_SHEET)
    return TRUE;
  g_autofree guint32 *owned = NULL;
  TmapRaster source = tmap_art_read (art, &owned);
  for (int y = 0; y < source.height; y++)
    for (int x = 0; x < source.width; x++)
      {
        guint32 pixel = source.origin[y * source.step_y + x];
        if (pixel != 0 && pixel != source.key)
          return FALSE;
      }
  return TRUE;
}

TmapArt
tmap_art_for_look (const TmapStage *stage, const TmapLook *look)
{
  TmapSize cell_px = { MAX (stage->map->grid.tile_px.width, 1), MAX (stage->map->grid.tile_px.height, 1) };
  guint32 number = 0;
  TmapArt art = { .id = look->id & TMAP_ID_MASK, .size_px = cell_px };
  art.tileset = tmap_map_find_tileset (stage->map, art.id, &number);
  if (art.tileset == NULL)
    art.unknown = art.id != 0;
  else if (art.tileset->pending)
    art.kind = TMAP_ART_PLACEHOLDER;
  else
    {
      art.tile = tmap_tileset_get_tile (art.tileset, number);
      if (has_area (art.tileset->tile_px))
        art.size_px = art.tileset->tile_px;
      cut (stage, look, number, &art);
    }
  if (art.unknown)
    art.kind = get_missing_kind (stage);
  if (has_strokes (art.tile) && is_blank (&art))
    {
      art.kind = TMAP_ART_STROKES;
      art.unknown = FALSE;
    }
  if (art.unknown)
    art.size_px = cell_px;
  return art;
}

TmapArt
tmap_art_for_id (const TmapStage *stage, guint32 id)
{
  return tmap_art_for_look (stage, &(TmapLook){ .id = id });
}

TmapArt
tmap_art_for_image (const TmapStage *stage, int sheet)
{
  TmapArt art = { .size_px = { MISSING_IMAGE_PX, MISSING_IMAGE_PX } };
  if (sheet != TMAP_NO_SHEET)
    cut_image (stage, sheet, (TmapRect){ 0 }, &art);
  /* A flat colour of that size would hide the layout that placeholders are there to show. */
  if (art.kind == TMAP_ART_PLACEHOLDER)
    art.kind = TMAP_ART_NOTHING;
  return art;
}

static void
copy_part (const TmapArt *art, TmapCell corner, TmapPixels whole, TmapRect part)
{
  TmapRect from = { corner.x, corner.y, part.width, part.height };
  from = tmap_rect_intersect (from, tmap_pixels_get_rect (art->sheet));
  if (tmap_rect_is_empty (from))
    return;
  TmapRect to = { part.x + from.x - corner.x, part.y + from.y - corner.y, from.width, from.height };
  tmap_pixels_copy (tmap_pixels_crop (whole, to), tmap_pixels_crop (art->sheet, from));
}

TmapRaster
tmap_art_read (const TmapArt *art, guint32 **owned)
{
  int width = art->size_px.width, height = art->size_px.height;
  TmapRect rect = { art->corners[0].x, art->corners[0].y, width, height };
  TmapRect inside = tmap_rect_intersect (rect, tmap_pixels_get_rect (art->sheet));
  TmapPixels pixels;
  if (!art->quartered && inside.width == width && inside.height == height)
    pixels = tmap_pixels_crop (art->sheet, rect);
  else
    {
      pixels = tmap_pixels_new (art->size_px);
      *owned = pixels.data;
      tmap_pixels_fill (pixels, 0);
      int left = art->quartered ? width / 2 : width, top = art->quartered ? height / 2 : height;
      copy_part (art, art->corners[0], pixels, (TmapRect){ 0, 0, left, top });
      copy_part (art, art->corners[1], pixels, (TmapRect){ left, 0, width - left, top });
      copy_part (art, art->corners[2], pixels, (TmapRect){ 0, top, left, height - top });
      copy_part (art, art->corners[3], pixels, (TmapRect){ left, top, width - left, height - top });
    }
  TmapRaster source = tmap_raster_from_pixels (pixels);
  source.key = art->key;
  return source;
}

TmapBox
tmap_art_place (const TmapArt *art, const TmapGrid *grid, guint32 flips)
{
  TmapBox cell = { 0, -grid->tile_px.height, grid->tile_px.width, grid->tile_px.height };
  if (art->tileset == NULL || art->unknown || art->kind == TMAP_ART_PLACEHOLDER)
    return cell;
  TmapBox box = { 0, -art->size_px.height, art->size_px.width, art->size_px.height };
  if (art->tileset->fit_to_grid)
    box = art->tileset->keep_aspect ? tmap_box_fit (art->size_px, cell) : cell;
  box.x += art->tileset->offset_px.x * box.width / art->size_px.width;
  box.y += art->tileset->offset_px.y * box.height / art->size_px.height;
  if (flips & TMAP_FLIP_DIAGONAL && grid->kind != TMAP_GRID_HEXAGONAL)
    box = (TmapBox){ box.x, box.y + box.height - box.width, box.height, box.width };
  return box;
}

int
tmap_art_get_turn (const TmapGrid *grid, guint32 flips)
{
  if (grid->kind != TMAP_GRID_HEXAGONAL)
    return 0;
  return (flips & TMAP_FLIP_DIAGONAL ? 60 : 0) + (flips & TMAP_FLIP_HEX_120 ? 120 : 0);
}
