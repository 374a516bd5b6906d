/* Sites for tests, from sketches and from chance. */
#pragma once

#include "map/formats/formats.h"
#include "map/formats/tag-map.h"
#include "map/site.h"
#include "tests/unit/suite.h"

/* The tag of a sketch in the legend of @tiles, or of the dungeon if that is NULL. */
static inline TmapTag *
tmap_test_read_sketch (const char *text, const char *tiles)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autofree char *option = tiles != NULL ? g_strconcat ("tiles=", tiles, NULL) : NULL;
  TmapReader reader = { .options = (const char *const[]){ option, NULL } };
  g_autoptr (TmapMap) map = tmap_formats_read (&(TmapFile){ bytes, "/maps/test.txt" }, &reader, &error);
  tmap_assert_no_error (error);
  return tmap_tag_from_whole_map (map, NULL);
}

static inline TmapSite *
tmap_test_read_site (const char *text)
{
  g_autoptr (TmapTag) tag = tmap_test_read_sketch (text, NULL);
  return tmap_site_from_tag (tag);
}

static const TmapGrid tmap_test_grids[] = {
  { TMAP_GRID_ORTHOGONAL, { 0, 0, 12, 11 }, { 16, 16 } },
  { TMAP_GRID_ISOMETRIC, { 0, 0, 12, 11 }, { 32, 16 } },
  { TMAP_GRID_STAGGERED, { 0, 0, 12, 11 }, { 32, 16 } },
  { TMAP_GRID_STAGGERED, { 0, 0, 12, 11 }, { 32, 16 }, .stagger_x = TRUE, .stagger_even = TRUE },
  { TMAP_GRID_HEXAGONAL, { 0, 0, 12, 11 }, { 28, 32 }, .hex_side_px = 16 },
  { TMAP_GRID_HEXAGONAL, { -3, -5, 12, 11 }, { 28, 32 }, .hex_side_px = 16, .stagger_even = TRUE },
  { TMAP_GRID_HEXAGONAL, { -3, 0, 12, 11 }, { 32, 28 }, .hex_side_px = 16, .stagger_x = TRUE },
};

static inline TmapRect
tmap_test_one (TmapCell cell)
{
  return (TmapRect){ cell.x, cell.y, 1, 1 };
}
