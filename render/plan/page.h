/* A plan while it is being drawn. Cells count from the map's top-left one. */
#pragma once

#include "base/tty/blocks.h"
#include "map/overlay.h"
#include "map/site.h"

#define TMAP_PLAN_CELL_COLUMNS 2
#define TMAP_PLAN_BLACK 0x000000
#define TMAP_PLAN_WHITE 0xffffff

typedef struct
{
  const TmapSite *site;
  const TmapOverlay *overlay; /* never NULL */
  TmapRect cells;             /* those in view */
  int left;                   /* the columns of the rows' ruler */
  TmapBlocks *blocks;         /* the rulers and the cells */
} TmapPage;

/* Rows of hexagons lie half a cell apart, as they do in the picture. */
static inline gboolean
tmap_page_has_shifted_rows (const TmapGrid *grid)
{
  return (grid->kind == TMAP_GRID_HEXAGONAL || grid->kind == TMAP_GRID_STAGGERED) && !grid->stagger_x;
}

/* Whether the plan shows only fog in @cell. */
static inline gboolean
tmap_page_is_fog (const TmapPage *page, TmapCell cell)
{
  return !page->overlay->shows_covered && tmap_overlay_is_covered (page->overlay, cell);
}

/* The column and row of the first character of @cell. */
static inline TmapCell
tmap_page_locate (const TmapPage *page, TmapCell cell)
{
  const TmapGrid *grid = &page->site->grid;
  int shift = tmap_page_has_shifted_rows (grid) && ((grid->cells.y + cell.y) & 1) != (grid->stagger_even != 0);
  return (TmapCell){ page->left + (cell.x - page->cells.x) * TMAP_PLAN_CELL_COLUMNS + shift,
                     1 + cell.y - page->cells.y };
}

/* The two characters of @cell, or NULL if it is not in view. */
static inline TmapBlock *
tmap_page_get_cell (const TmapPage *page, TmapCell cell)
{
  TmapCell at = tmap_page_locate (page, cell);
  return tmap_rect_contains (page->cells, cell) ? tmap_blocks_get (page->blocks, at.x, at.y) : NULL;
}

/* Writes from the first character of @cell, if that is in view. */
static inline void
tmap_page_write (const TmapPage *page, TmapCell cell, const char *text, gint32 ink, gint32 paper)
{
  TmapCell at = tmap_page_locate (page, cell);
  if (tmap_rect_contains (page->cells, cell))
    tmap_blocks_write (page->blocks, at.x, at.y, text, ink, paper);
}

/* Black or white, whichever shows on @paper. */
static inline gint32
tmap_page_choose_ink (gint32 paper)
{
  return 3 * (paper >> 16) + 6 * (paper >> 8 & 0xff) + (paper & 0xff) > 1400 ? TMAP_PLAN_BLACK : TMAP_PLAN_WHITE;
}

/* Half of each. */
static inline gint32
tmap_page_mix (gint32 a, gint32 b)
{
  return ((a & 0xfefefe) + (b & 0xfefefe)) / 2;
}
