/* A map as someone who stands in it knows it: the role of each cell, and any thin walls. Cells are counted from the
 * map's top-left one. */
#pragma once

#include "map/grid.h"
#include "map/role.h"
#include "map/tag/tag.h"
#include "map/wall.h"

typedef struct TmapMap TmapMap;

typedef struct
{
  TmapGrid grid;
  guint8 *roles;        /* a TmapTileRole for each cell, row by row */
  GArray *walls;        /* of TmapWall; never NULL */
  gboolean knows_roles; /* some cell is more than empty or unknown */
} TmapSite;

/* Open ground. NULL if @grid has no cells, or more than TMAP_MAX_MAP_CELLS; likewise for the next two. */
TmapSite *tmap_site_new (const TmapGrid *grid);

/* It knows the roles of the built-in tiles alone. */
TmapSite *tmap_site_from_tag (const TmapTag *tag);

/* Hidden layers are left out. */
TmapSite *tmap_site_from_map (const TmapMap *map);

void tmap_site_free (TmapSite *site);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapSite, tmap_site_free)

static inline TmapRect
tmap_site_get_bounds (const TmapSite *site)
{
  return (TmapRect){ 0, 0, site->grid.cells.width, site->grid.cells.height };
}

static inline gsize
tmap_site_count_cells (const TmapSite *site)
{
  return (gsize) site->grid.cells.width * site->grid.cells.height;
}

/* Where @cell, which is inside, is in .roles and in a mask. */
static inline gsize
tmap_site_get_index (const TmapSite *site, TmapCell cell)
{
  return (gsize) cell.y * site->grid.cells.width + cell.x;
}

/* TMAP_TILE_VOID outside the map. */
static inline TmapTileRole
tmap_site_get_role (const TmapSite *site, TmapCell cell)
{
  return tmap_rect_contains (tmap_site_get_bounds (site), cell) ? site->roles[tmap_site_get_index (site, cell)]
                                                                : TMAP_TILE_VOID;
}

/* The thin door that @cell means: its own, or else the nearest within a cell; or NULL. */
TmapWall *tmap_site_find_door (const TmapSite *site, TmapCell cell);

/* The cell that holds the middle of the thin @door. */
TmapCell tmap_site_get_door_cell (const TmapSite *site, const TmapWall *door);

/* Up to @n_wanted places, spread over @area, for pieces @side cells wide: TmapCells that are the top-left ones of
 * squares of free floor, which meet neither each other nor the TmapRects in @taken. */
GArray *tmap_site_find_free (const TmapSite *site, TmapRect area, const GArray *taken, int side, guint n_wanted);
