#include "map/formats/sketch/line-walls.h"

#define ACROSS "-="
#define CORNERS "+.'`,/\\*o"

static gboolean
holds (const TmapDrawing *drawing, int x, int y, const char *characters)
{
  return tmap_char_is_in (tmap_drawing_get (drawing, x, y), characters);
}

/* Whether a line of @across ends at the cell, and an upright one too. */
static gboolean
is_corner (const TmapDrawing *drawing, int x, int y, const char *across)
{
  return holds (drawing, x - 1, y, across) != holds (drawing, x + 1, y, across)
         && holds (drawing, x, y - 1, "|") != holds (drawing, x, y + 1, "|");
}

static int
count_corners (const TmapDrawing *drawing, const char *corners, const char *across)
{
  int count = 0;
  for (int y = 0; y < drawing->size.height; y++)
    for (int x = 0; x < drawing->size.width; x++)
      count += holds (drawing, x, y, corners) && is_corner (drawing, x, y, across);
  return count;
}

TmapLineStyle
tmap_line_walls_find_style (const TmapDrawing *drawing)
{
  int n_plain = count_corners (drawing, "-", "-"), n_crosses = count_corners (drawing, "+", ACROSS);
  if (n_plain >= 2 && n_plain > n_crosses)
    return TMAP_LINES_PLAIN;
  return n_crosses > 0 || count_corners (drawing, CORNERS ACROSS, ACROSS) >= 4 ? TMAP_LINES_CORNERED : TMAP_LINES_NONE;
}

/* A maze has a post at every crossing of its lattice, whether or not walls meet there. */
static gboolean
has_posts (const TmapDrawing *drawing)
{
  int n_first = 0, n_rows = 0;
  for (int y = 0; y < drawing->size.height; y++)
    {
      int n_posts = 0;
      for (int x = 0; x < drawing->size.width; x++)
        n_posts += holds (drawing, x, y, "+");
      n_first = n_first == 0 ? n_posts : n_first;
      if (n_posts != 0 && n_posts != n_first)
        return FALSE;
      n_rows += n_posts != 0;
    }
  return n_first >= 3 && n_rows >= 3;
}

/* A cross in a straight wall is a door, as in any sketch. */
static gboolean
is_door (const TmapDrawing *drawing, int x, int y)
{
  int n_across = holds (drawing, x - 1, y, ACROSS "+") + holds (drawing, x + 1, y, ACROSS "+");
  int n_upright = holds (drawing, x, y - 1, "|+" ACROSS) + holds (drawing, x, y + 1, "|+" ACROSS);
  return (n_across == 2 && n_upright == 0) || (n_across == 0 && n_upright == 2);
}

gboolean *
tmap_line_walls_find (const TmapDrawing *drawing)
{
  gboolean *walls = g_new (gboolean, tmap_drawing_count_cells (drawing)), *wall = walls;
  gboolean is_plain = tmap_line_walls_find_style (drawing) == TMAP_LINES_PLAIN, is_maze = has_posts (drawing);
  const char *lines = count_corners (drawing, CORNERS "=", "=") > 0 ? "|-=" : "|-";
  for (int y = 0; y < drawing->size.height; y++)
    for (int x = 0; x < drawing->size.width; x++, wall++)
      if (holds (drawing, x, y, "+"))
        *wall = !is_plain && (is_maze || !is_door (drawing, x, y));
      else
        *wall = holds (drawing, x, y, lines)
                || (!is_plain && holds (drawing, x, y, CORNERS) && is_corner (drawing, x, y, ACROSS)
                    && holds (drawing, x - 1, y, " ") != holds (drawing, x + 1, y, " "));
  return walls;
}
