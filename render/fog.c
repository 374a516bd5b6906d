#include "render/fog.h"

#include "render/ink.h"

/* The fog is lighter than the dark that maps have round their walls. The owner sees a shade in its place. */
#define FOG 0xff596072u
#define SHADE 0xff10121cu
/* How much of either lies on a cell, in 256ths. */
#define DIMMED 150
#define FRINGE 80
/* The fog reaches into the cells beside it in two bands, of these shares of a cell. */
static const double fringes[] = { 0.125, 0.25 };
#define LEAST_FRINGED_PX 8

typedef struct
{
  const TmapTarget *target;
  const TmapOverlay *overlay;
  const TmapGrid *grid;
  TmapSize size;        /* of what the map and the mask share. On a link either may be the larger */
  TmapBox all, picture; /* of the cells; and with the margin round them */
  TmapColor color;
  guint amount;
} Fog;

/* Where the line @position of an orthogonal grid lies. The outermost cells take the rest of the picture with them. */
static double
find_line (double position, int n_cells, double start, double pitch, double picture_length)
{
  return position <= 0 ? 0 : position >= n_cells ? picture_length : start + position * pitch;
}

/* @cells may hold fractions. */
static void
darken (const Fog *fog, TmapBox cells, guint amount)
{
  TmapPoint pitch = tmap_grid_get_pitch (fog->grid);
  double left = find_line (cells.x, fog->size.width, fog->all.x, pitch.x, fog->picture.width);
  double right = find_line (cells.x + cells.width, fog->size.width, fog->all.x, pitch.x, fog->picture.width);
  double top = find_line (cells.y, fog->size.height, fog->all.y, pitch.y, fog->picture.height);
  double bottom = find_line (cells.y + cells.height, fog->size.height, fog->all.y, pitch.y, fog->picture.height);
  tmap_ink_tint (fog->target->pixels,
                 tmap_target_place (fog->target, (TmapBox){ left, top, right - left, bottom - top }), fog->color,
                 amount);
}

/* Cuts the cell into nine along the band's edges, and darkens each outer part that touches the fog. */
static void
draw_fringe (const Fog *fog, TmapCell cell)
{
  gboolean covered[3][3];
  for (int i = 0; i < 9; i++)
    {
      TmapCell next = { cell.x + i % 3 - 1, cell.y + i / 3 - 1 };
      covered[i / 3][i % 3] =
          next.x < fog->size.width && next.y < fog->size.height && tmap_overlay_is_covered (fog->overlay, next);
    }
  for (gsize band = 0; band < G_N_ELEMENTS (fringes); band++)
    {
      const double cuts[] = { 0, fringes[band], 1 - fringes[band], 1 };
      for (int y = 0; y < 3; y++)
        for (int x = 0, end = 0; x < 3; x = ++end)
          {
            while (end < 3 && (covered[y][end] || covered[1][end] || covered[y][1]))
              end++;
            if (end > x)
              darken (fog, (TmapBox){ cell.x + cuts[x], cell.y + cuts[y], cuts[end] - cuts[x], cuts[y + 1] - cuts[y] },
                      FRINGE);
          }
    }
}

static gboolean
is_near_fog (const TmapOverlay *overlay, TmapCell cell)
{
  int left = MAX (cell.x - 1, 0), right = MIN (cell.x + 1, overlay->size.width - 1), any = 0;
  for (int y = MAX (cell.y - 1, 0); y <= MIN (cell.y + 1, overlay->size.height - 1); y++)
    {
      const guint8 *row = overlay->covered + (gsize) y * overlay->size.width;
      any |= row[left] | row[cell.x] | row[right];
    }
  return any != 0;
}

static void
draw_squares (const Fog *fog, TmapRect cells)
{
  TmapBox one = tmap_overlay_get_disc (fog->grid, (TmapRect){ 0, 0, 1, 1 });
  gboolean has_fringe = !fog->overlay->shows_covered && one.width * fog->target->scale >= LEAST_FRINGED_PX;
  for (int y = cells.y; y < cells.y + cells.height; y++)
    {
      const guint8 *row = fog->overlay->covered + (gsize) y * fog->overlay->size.width;
      for (int x = cells.x, end = x + 1; x < cells.x + cells.width; x = end++)
        {
          while (row[x] && end < cells.x + cells.width && row[end])
            end++;
          if (row[x])
            darken (fog, (TmapBox){ x, y, end - x, 1 }, fog->amount);
          else if (has_fringe && is_near_fog (fog->overlay, (TmapCell){ x, y }))
            draw_fringe (fog, (TmapCell){ x, y });
        }
    }
}

/* Cells beyond the mask follow its last row or column. */
static TmapCell
find_in_mask (const Fog *fog, TmapCell cell)
{
  return (TmapCell){ MIN (cell.x, fog->size.width - 1), MIN (cell.y, fog->size.height - 1) };
}

static void
draw_outlines (const Fog *fog, TmapRect cells)
{
  const TmapTarget *target = fog->target;
  for (TmapCell cell = { 0, cells.y }; cell.y < cells.y + cells.height; cell.y++)
    for (cell.x = cells.x; cell.x < cells.x + cells.width; cell.x++)
      {
        if (!tmap_overlay_is_covered (fog->overlay, find_in_mask (fog, cell)))
          continue;
        TmapPoint corners[TMAP_GRID_MAX_CORNERS];
        int n_corners = tmap_grid_get_outline (
            fog->grid, (TmapCell){ fog->grid->cells.x + cell.x, fog->grid->cells.y + cell.y }, corners);
        for (int i = 0; i < n_corners; i++)
          corners[i] = (TmapPoint){ corners[i].x * target->scale, corners[i].y * target->scale };
        tmap_ink_polygon (target->pixels, corners, n_corners, (TmapPoint){ -target->corner.x, -target->corner.y },
                          fog->color, fog->amount, 0);
      }
}

void
tmap_fog_draw (const TmapTarget *target)
{
  const TmapOverlay *overlay = target->stage->map->overlay;
  const TmapGrid *grid = &target->stage->map->grid;
  Fog fog = { target,
              overlay,
              grid,
              { MIN (grid->cells.width, overlay->size.width), MIN (grid->cells.height, overlay->size.height) },
              tmap_grid_get_box (grid, grid->cells),
              tmap_grid_get_picture (grid),
              overlay->shows_covered ? SHADE : FOG,
              overlay->shows_covered ? DIMMED : TMAP_INK_SOLID };
  double margin = MAX (MAX (grid->pad_left_px, grid->pad_right_px), MAX (grid->pad_top_px, grid->pad_bottom_px));
  TmapRect cells =
      tmap_grid_find_cells (grid, tmap_box_grow (tmap_target_get_box (target), MAX (margin, 0) + 1 / target->scale));
  if (tmap_rect_is_empty (cells))
    return;
  cells = (TmapRect){ cells.x - grid->cells.x, cells.y - grid->cells.y, cells.width, cells.height };
  TmapCell first = find_in_mask (&fog, (TmapCell){ cells.x, cells.y });
  TmapCell last = find_in_mask (&fog, (TmapCell){ cells.x + cells.width - 1, cells.y + cells.height - 1 });
  if (grid->kind == TMAP_GRID_ORTHOGONAL)
    draw_squares (&fog, (TmapRect){ first.x, first.y, last.x - first.x + 1, last.y - first.y + 1 });
  else
    draw_outlines (&fog, cells);
}
