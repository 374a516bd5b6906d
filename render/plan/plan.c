#include "render/plan/plan.h"

#include "map/cell-name.h"
#include "render/plan/action.h"
#include "render/plan/ground.h"
#include "render/plan/legend.h"
#include "render/plan/marks.h"

#include <string.h>

/* With no game on it, a map of which less than one part in so many fits is far too large. */
#define LEAST_SHARE 3

/* The legend goes beside the plan if it can have the first of these widths, and beneath it otherwise. */
#define LEAST_SIDE_COLUMNS 22
#define MOST_SIDE_COLUMNS 40
#define GAP_COLUMNS 2
#define LEAST_FOOT_COLUMNS 72
/* Kept for the legend while there are pieces, so that a move does not change the plan's height. */
#define FOOT_ROWS 2
#define LEAST_ROWS_FOR_FOOT 8

/* Every second name of two letters, which would otherwise run together. */
#define OTHER_INK 0x00afaf

typedef struct
{
  int left;       /* the columns of the rows' ruler */
  TmapSize cells; /* in view */
  TmapSize size;  /* of those and the rulers */
  gboolean has_side;
  int foot_rows;
} Layout;

static const TmapOverlay *
get_players_view (const TmapMap *map)
{
  return map->overlay != NULL && map->overlay->players != NULL ? map->overlay->players : map->overlay;
}

static Layout
lay_out (const TmapMap *map, TmapSize all, TmapSize room)
{
  const TmapOverlay *overlay = get_players_view (map);
  Layout layout = { .left = g_snprintf (NULL, 0, "%2d ", map->grid.cells.height) };
  int margin = layout.left + tmap_page_has_shifted_rows (&map->grid);
  layout.cells.width = CLAMP ((room.width - margin) / TMAP_PLAN_CELL_COLUMNS, 1, all.width);
  layout.size.width = margin + layout.cells.width * TMAP_PLAN_CELL_COLUMNS;
  layout.has_side = room.width - layout.size.width - GAP_COLUMNS >= LEAST_SIDE_COLUMNS;

  gboolean is_cropped =
      layout.cells.width < map->grid.cells.width || MIN (room.height - 1, all.height) < map->grid.cells.height;
  if (!layout.has_side && overlay != NULL && overlay->pieces->len > 0)
    layout.foot_rows = room.height >= LEAST_ROWS_FOR_FOOT ? FOOT_ROWS : 1;
  else if (!layout.has_side)
    layout.foot_rows = is_cropped;
  layout.cells.height = CLAMP (room.height - 1 - layout.foot_rows, 1, all.height);
  layout.size.height = 1 + layout.cells.height;
  return layout;
}

gboolean
tmap_plan_suits (TmapScene *scene, TmapSize room)
{
  const TmapMap *map = tmap_scene_get_map (scene);
  const TmapOverlay *overlay = get_players_view (map);
  TmapSize all = { map->grid.cells.width, map->grid.cells.height };
  gint64 n_cells = (gint64) all.width * all.height;
  if (n_cells == 0 || n_cells > TMAP_MAX_MAP_CELLS)
    return FALSE;
  if (overlay != NULL && tmap_overlay_is_in_play (overlay))
    return TRUE;
  TmapSize shown = lay_out (map, all, room).cells;
  if ((gint64) shown.width * shown.height * LEAST_SHARE < n_cells)
    return FALSE;
  g_autoptr (TmapSite) site = tmap_site_from_map (map);
  return site->knows_roles;
}

/* The names of the column and row of whoever is up are in its colours. */
static void
draw_rulers (const TmapPage *page)
{
  TmapCell up = { -1, -1 };
  TmapChip chip = { "" };
  for (guint i = 0; i < page->overlay->pieces->len; i++)
    if (tmap_overlay_get_piece (page->overlay, i)->is_up)
      {
        up = tmap_overlay_get_piece (page->overlay, i)->cell;
        chip = tmap_marks_get_chip (tmap_overlay_get_piece (page->overlay, i));
      }
  for (int x = page->cells.x; x < page->cells.x + page->cells.width; x++)
    {
      g_autofree char *name = tmap_column_dup_name (x);
      gint32 ink = x == up.x ? chip.ink : strlen (name) == 2 && x % 2 == 1 ? OTHER_INK : TMAP_BLOCK_CLEAR;
      if (x % (strlen (name) / 3 + 1) == 0)
        tmap_blocks_write (page->blocks, page->left + (x - page->cells.x) * TMAP_PLAN_CELL_COLUMNS, 0, name, ink,
                           x == up.x ? chip.paper : TMAP_BLOCK_CLEAR);
    }
  for (int y = page->cells.y; y < page->cells.y + page->cells.height; y++)
    {
      g_autofree char *name = g_strdup_printf ("%*d", page->left - 1, y + 1);
      tmap_blocks_write (page->blocks, 0, 1 + y - page->cells.y, name, y == up.y ? chip.ink : TMAP_BLOCK_CLEAR,
                         y == up.y ? chip.paper : TMAP_BLOCK_CLEAR);
    }
}

static void
paste (TmapBlocks *to, TmapCell at, const TmapBlocks *from)
{
  for (int y = 0; y < from->size.height && from->size.width > 0; y++)
    memcpy (tmap_blocks_get (to, at.x, at.y + y), tmap_blocks_get (from, 0, y), from->size.width * sizeof (TmapBlock));
}

static TmapBlocks *
add_legend (const TmapPage *page, const GPtrArray *labels, Layout layout, TmapSize room)
{
  TmapCell at =
      layout.has_side ? (TmapCell){ layout.size.width + GAP_COLUMNS, 0 } : (TmapCell){ 0, layout.size.height };
  int most_columns = layout.has_side ? MOST_SIDE_COLUMNS : MAX (layout.size.width, LEAST_FOOT_COLUMNS);
  g_autoptr (TmapBlocks) legend = tmap_legend_draw (
      page, labels, (TmapSize){ CLAMP (room.width - at.x, 1, most_columns), MAX (room.height - at.y, 0) },
      layout.has_side ? layout.size.height : layout.foot_rows);
  TmapBlocks *whole = tmap_blocks_new_blank (
      (TmapSize){ MAX (layout.size.width, legend->size.width > 0 ? at.x + legend->size.width : 0),
                  MAX (layout.size.height, at.y + legend->size.height) });
  paste (whole, (TmapCell){ 0, 0 }, page->blocks);
  paste (whole, at, legend);
  return whole;
}

TmapBlocks *
tmap_plan_draw (TmapScene *scene, TmapRect cells, TmapSize room)
{
  const TmapMap *map = tmap_scene_get_map (scene);
  g_autoptr (TmapSite) site = tmap_site_from_map (map);
  g_autoptr (TmapOverlay) nothing = tmap_overlay_new ();
  if (site == NULL)
    return NULL;
  cells = tmap_rect_intersect (cells, map->grid.cells);
  TmapRect all = tmap_rect_is_empty (cells) ? tmap_site_get_bounds (site)
                                            : (TmapRect){ cells.x - map->grid.cells.x, cells.y - map->grid.cells.y,
                                                          cells.width, cells.height };
  Layout layout = lay_out (map, (TmapSize){ all.width, all.height }, room);
  g_autoptr (TmapBlocks) blocks = tmap_blocks_new_blank (layout.size);
  TmapPage page = { site, map->overlay != NULL ? get_players_view (map) : nothing, .left = layout.left,
                    .blocks = blocks };
  page.cells = tmap_action_frame (page.overlay, all, layout.cells);

  draw_rulers (&page);
  tmap_ground_draw (&page, scene);
  g_autoptr (GPtrArray) labels = tmap_marks_draw (&page);
  return add_legend (&page, labels, layout, room);
}
