#include "render/overlay.h"

#include "render/disc.h"

/* The fog is lighter than the dark that maps have round their walls. The owner sees a shade in its place. */
#define FOG 0xff596072u
#define SHADE 0xff10121cu
/* How much of either lies on a cell, in 256ths. */
#define THICK 256
#define DIMMED 150
#define FRINGE 80
/* The fog reaches into the cells beside it in two bands, of these shares of a cell. */
static const double fringes[] = { 0.125, 0.25 };
#define LEAST_FRINGED_PX 8
/* What a pixel of a disc counts for: see tmap_target_spend(). */
#define DISC_WORK 4

static TmapBox
to_target (const TmapTarget *target, TmapBox box)
{
  return tmap_box_move (tmap_box_snap (box, target->scale), (TmapPoint){ -target->corner.x, -target->corner.y });
}

/* @cells may hold fractions. A map with fog is a tag's, so its grid is plain. */
static void
darken (const TmapTarget *target, TmapBox cells, guint32 amount)
{
  TmapSize tile_px = target->stage->map->grid.tile_px;
  TmapBox box = { cells.x * tile_px.width, cells.y * tile_px.height, cells.width * tile_px.width,
                  cells.height * tile_px.height };
  TmapPixels part =
      tmap_pixels_crop (target->pixels, tmap_box_clip (to_target (target, box), tmap_pixels_get_rect (target->pixels)));
  if (amount == THICK)
    {
      tmap_pixels_fill (part, FOG);
      return;
    }
  const guint32 color = amount == DIMMED ? SHADE : FOG, lanes = 0x00ff00ff;
  const guint32 low = (color & lanes) * amount, high = (color >> 8 & lanes) * amount;
  for (int y = 0; y < part.height; y++)
    for (guint32 *pixel = tmap_pixels_get_row (part, y), *end = pixel + part.width; pixel < end; pixel++)
      *pixel = (((*pixel & lanes) * (THICK - amount) + low) >> 8 & lanes)
               | (((*pixel >> 8 & lanes) * (THICK - amount) + high) & ~lanes);
}

/* Cuts the cell into nine along the band's edges, and darkens each outer part that touches the fog. */
static void
draw_fringe (const TmapTarget *target, const TmapOverlay *overlay, TmapCell cell)
{
  gboolean covered[3][3], touches = FALSE;
  for (int i = 0; i < 9; i++)
    touches |= covered[i / 3][i % 3] =
        tmap_overlay_is_covered (overlay, (TmapCell){ cell.x + i % 3 - 1, cell.y + i / 3 - 1 });
  for (gsize band = 0; touches && band < G_N_ELEMENTS (fringes); band++)
    {
      const double cuts[] = { 0, fringes[band], 1 - fringes[band], 1 };
      for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++)
          if (covered[y][x] || covered[1][x] || covered[y][1])
            darken (target,
                    (TmapBox){ cell.x + cuts[x], cell.y + cuts[y], cuts[x + 1] - cuts[x], cuts[y + 1] - cuts[y] },
                    FRINGE);
    }
}

static void
draw_fog (const TmapTarget *target, const TmapMap *map)
{
  TmapRect cells = tmap_grid_find_cells (&map->grid, tmap_box_grow (tmap_target_get_box (target), 1 / target->scale));
  gboolean has_fringe = !map->overlay->shows_covered
                        && MIN (map->grid.tile_px.width, map->grid.tile_px.height) * target->scale >= LEAST_FRINGED_PX;
  for (int y = cells.y; y < cells.y + cells.height; y++)
    {
      const guint8 *row = map->overlay->covered + (gsize) y * map->overlay->size.width;
      for (int x = cells.x, end = x + 1; x < cells.x + cells.width; x = end++)
        {
          while (row[x] && end < cells.x + cells.width && row[end])
            end++;
          if (row[x])
            darken (target, (TmapBox){ x, y, end - x, 1 }, map->overlay->shows_covered ? DIMMED : THICK);
          else if (has_fringe)
            draw_fringe (target, map->overlay, (TmapCell){ x, y });
        }
    }
}

static void
draw_piece (const TmapTarget *target, const TmapGrid *grid, const TmapPiece *piece)
{
  if (piece->cell.x >= grid->cells.width || piece->cell.y >= grid->cells.height)
    return;
  TmapBox box = to_target (target, tmap_overlay_get_disc (grid, tmap_piece_get_cells (piece)));
  box.width = box.height = MAX (MIN (box.width, box.height), 1);
  TmapRect part = tmap_box_clip (box, tmap_pixels_get_rect (target->pixels));
  if (!tmap_rect_is_empty (part) && tmap_target_spend (target, (gint64) part.width * part.height * DISC_WORK))
    tmap_disc_draw (target->pixels, box, piece);
}

void
tmap_overlay_draw (const TmapTarget *target)
{
  const TmapMap *map = target->stage->map;
  if (map->overlay->covered != NULL)
    draw_fog (target, map);
  for (guint i = 0; i < map->overlay->pieces->len; i++)
    draw_piece (target, &map->grid, tmap_overlay_get_piece (map->overlay, i));
}
