/* The bytes are a TmapOutline; and then perhaps a role for each cell of the surveyed corner, and TmapWalls to the end.
 * The viewer has read a stranger's file and the plugin runs in the chat client, so unpacking trusts none of them. */
#include "map/survey.h"

#include "base/limits.h"
#include "map/map.h"

#include <math.h>
#include <string.h>

static TmapRect
get_corner (TmapRect cells)
{
  return (TmapRect){ cells.x, cells.y, MIN (cells.width, TMAP_MAX_TAG_SIDE_CELLS),
                     MIN (cells.height, TMAP_MAX_TAG_SIDE_CELLS) };
}

GBytes *
tmap_survey_pack (const TmapMap *map, gboolean with_site)
{
  GByteArray *bytes = g_byte_array_new ();
  TmapOutline outline;
  memset (&outline, 0, sizeof outline);
  outline.grid = map->grid;
  outline.lacks_grid = map->lacks_grid;
  g_byte_array_append (bytes, (const guint8 *) &outline, sizeof outline);

  TmapMap corner = *map;
  corner.grid.cells = get_corner (map->grid.cells);
  g_autoptr (TmapSite) site = with_site ? tmap_site_from_map (&corner) : NULL;
  if (site != NULL)
    {
      g_byte_array_append (bytes, site->roles, tmap_site_count_cells (site));
      g_byte_array_append (bytes, (const guint8 *) site->walls->data, site->walls->len * sizeof (TmapWall));
    }
  return g_byte_array_free_to_bytes (bytes);
}

static gboolean
is_near (double number)
{
  return fabs (number) <= 2.0 * TMAP_MAX_COORDINATE;
}

TmapOutline
tmap_survey_get_outline (GBytes *survey)
{
  TmapOutline outline = { 0 };
  if (survey != NULL && g_bytes_get_size (survey) >= sizeof outline)
    memcpy (&outline, g_bytes_get_data (survey, NULL), sizeof outline);
  const TmapGrid *grid = &outline.grid;
  gboolean is_sound = (guint) grid->kind <= TMAP_GRID_OBLIQUE && !tmap_rect_is_empty (grid->cells)
                      && is_near (fabs ((double) grid->cells.x) + grid->cells.width)
                      && is_near (fabs ((double) grid->cells.y) + grid->cells.height) && is_near (grid->pitch_px.x)
                      && is_near (grid->pitch_px.y) && is_near (grid->pad_left_px) && is_near (grid->pad_top_px);
  return is_sound ? outline : (TmapOutline){ 0 };
}

static gboolean
is_sound_wall (const TmapWall *wall)
{
  return (guint) wall->kind <= TMAP_WALL_WINDOW && is_near (wall->from.x) && is_near (wall->from.y)
         && is_near (wall->to.x) && is_near (wall->to.y);
}

TmapSite *
tmap_survey_dup_site (GBytes *survey)
{
  TmapOutline outline = tmap_survey_get_outline (survey);
  TmapSite *site = tmap_site_new (&outline.grid);
  TmapRect corner = get_corner (outline.grid.cells);
  gsize size = 0, n_roles = (gsize) corner.width * corner.height;
  const guint8 *data = site != NULL ? g_bytes_get_data (survey, &size) : NULL;
  if (size < sizeof outline + n_roles)
    return site;
  for (gsize i = 0; i < n_roles; i++)
    {
      TmapTileRole role = MIN (data[sizeof outline + i], TMAP_N_TILE_ROLES - 1);
      site->roles[tmap_site_get_index (site, (TmapCell){ (int) i % corner.width, (int) i / corner.width })] = role;
      site->knows_roles |= role > TMAP_TILE_UNKNOWN;
    }
  TmapWall wall;
  for (gsize at = sizeof outline + n_roles; at + sizeof wall <= size && site->walls->len < TMAP_MAX_WALLS;
       at += sizeof wall)
    if (is_sound_wall (memcpy (&wall, data + at, sizeof wall)))
      g_array_append_val (site->walls, wall);
  return site;
}
