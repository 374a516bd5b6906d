#include "map/picture-grid.h"

#include "base/error.h"
#include "base/limits.h"

#include <math.h>

#define NUMBER "([0-9]{1,9}(?:\\.[0-9]{1,9})?)"
#define COUNT "([0-9]{1,9})"
#define TIMES " *(?:x|\xc3\x97|\\*) *"

/* What makes the numbers in a name believable as a grid, and not as a size in pixels, a date or a version. */
#define LEAST_BRACKETED_CELL_PX 4
#define LEAST_NAMED_CELL_PX 16
#define MOST_NAMED_CELLS 300
#define SQUARE_ENOUGH 0.03

/* Bytes are matched, since a file's name need not be UTF-8. */
static GMatchInfo *
match (const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
  GMatchInfo *found = NULL;
  g_regex_match (regex, text, 0, &found);
  return found;
}

/* 0 for a group that took no part. */
static double
get_number (const GMatchInfo *found, int group)
{
  g_autofree char *text = g_match_info_matches (found) ? g_match_info_fetch (found, group) : NULL;
  return text != NULL ? g_ascii_strtod (text, NULL) : 0;
}

gboolean
tmap_picture_grid_parse (const char *text, TmapPictureGrid *given, GError **error)
{
  g_autoptr (GMatchInfo) found = match ("^ *(?:" NUMBER " *(?:px)?|" COUNT TIMES COUNT ") *$", text);
  given->cell_px = get_number (found, 1);
  given->cells = (TmapSize){ (int) get_number (found, 2), (int) get_number (found, 3) };
  if (given->cell_px < 1 && MIN (given->cells.width, given->cells.height) < 1)
    return tmap_fail (error, TMAP_ERROR_INVALID,
                      "expected the pixels of a cell, such as 70, or the cells across and down, such as 20x14");
  return MAX (given->cell_px, MAX (given->cells.width, given->cells.height)) <= TMAP_MAX_IMAGE_SIDE_PX
         || tmap_fail (error, TMAP_ERROR_LIMIT, "the limit is %d", TMAP_MAX_IMAGE_SIDE_PX);
}

gboolean
tmap_picture_grid_parse_offset (const char *text, TmapPictureGrid *given, GError **error)
{
  g_autoptr (GMatchInfo) found = match ("^ *" NUMBER " *[,x] *" NUMBER " *$", text);
  given->offset_px = (TmapPoint){ round (get_number (found, 1)), round (get_number (found, 2)) };
  return g_match_info_matches (found)
         || tmap_fail (error, TMAP_ERROR_INVALID, "expected the pixels of margin at the left and top, such as 12,8");
}

/* 0 for a square. */
static double
measure_skew (TmapPoint cell_px)
{
  return cell_px.x > 0 && cell_px.y > 0 ? fabs (log (cell_px.x / cell_px.y)) : INFINITY;
}

static gboolean
is_whole (TmapPoint cell_px)
{
  return cell_px.x == round (cell_px.x) && cell_px.y == round (cell_px.y);
}

/* A margin may run all round the picture, or lie only before the first cells. The cells themselves show which. */
static TmapPoint
measure_cell (TmapSize cells, TmapPoint offset_px, TmapSize picture_px)
{
  TmapPoint open = { (picture_px.width - offset_px.x) / cells.width, (picture_px.height - offset_px.y) / cells.height };
  TmapPoint framed = { open.x - offset_px.x / cells.width, open.y - offset_px.y / cells.height };
  if (isfinite (measure_skew (framed)) && fabs (measure_skew (open) - measure_skew (framed)) < 1e-9)
    return is_whole (open) && !is_whole (framed) ? open : framed;
  return measure_skew (framed) < measure_skew (open) ? framed : open;
}

static gboolean
gives_squares (TmapSize cells, TmapPoint offset_px, TmapSize picture_px, int least_px)
{
  TmapPoint cell_px = measure_cell (cells, offset_px, picture_px);
  return cell_px.x >= least_px && measure_skew (cell_px) <= SQUARE_ENOUGH;
}

static gboolean
take_named_cells (TmapSize cells, gboolean is_bracketed, TmapSize picture_px, TmapPictureGrid *given)
{
  if (MIN (cells.width, cells.height) < 1 || MAX (cells.width, cells.height) > MOST_NAMED_CELLS)
    return FALSE;
  int least_px = is_bracketed ? LEAST_BRACKETED_CELL_PX : LEAST_NAMED_CELL_PX;
  /* Many makers put the shorter side first, whichever way the picture lies. */
  TmapSize turned = { cells.height, cells.width };
  gboolean suits = picture_px.width == 0 || gives_squares (cells, given->offset_px, picture_px, least_px);
  if (!suits && gives_squares (turned, given->offset_px, picture_px, least_px))
    given->cells = turned;
  else if (suits || (is_bracketed && picture_px.width >= cells.width * least_px))
    given->cells = cells;
  return given->cells.width > 0;
}

static gboolean
find_named_cells (const char *name, gboolean is_bracketed, TmapSize picture_px, TmapPictureGrid *given)
{
  g_autoptr (GMatchInfo) found =
      match (is_bracketed ? "[[(] *" COUNT TIMES COUNT " *[])]" : "(?<![0-9])" COUNT TIMES COUNT "(?![0-9]|px)", name);
  for (; g_match_info_matches (found); g_match_info_next (found, NULL))
    if (take_named_cells ((TmapSize){ (int) get_number (found, 1), (int) get_number (found, 2) }, is_bracketed,
                          picture_px, given))
      return TRUE;
  return FALSE;
}

static gboolean
find_named_pixels (const char *name, TmapSize picture_px, TmapPictureGrid *given)
{
  g_autoptr (GMatchInfo) found = match ("(?<![0-9x])" COUNT "[ _-]?(?:ppi|dpi|ppg|px)(?![a-z])", name);
  int side = (int) get_number (found, 1);
  if (side >= LEAST_NAMED_CELL_PX && picture_px.width != side && picture_px.width % side == 0
      && picture_px.height % side == 0)
    given->cell_px = side;
  return given->cell_px > 0;
}

gboolean
tmap_picture_grid_find_in_name (const char *name, TmapSize picture_px, TmapPictureGrid *given)
{
  return find_named_cells (name, TRUE, picture_px, given) || find_named_cells (name, FALSE, picture_px, given)
         || find_named_pixels (name, picture_px, given);
}

gboolean
tmap_picture_grid_lay (const TmapPictureGrid *given, TmapSize picture_px, TmapGrid *grid, GError **error)
{
  TmapPoint offset_px = given->offset_px, cell_px = { given->cell_px, given->cell_px };
  if (offset_px.x >= picture_px.width || offset_px.y >= picture_px.height)
    return tmap_fail (error, TMAP_ERROR_INVALID, "the grid's offset %g,%g lies outside the picture, which is %dx%d px",
                      offset_px.x, offset_px.y, picture_px.width, picture_px.height);
  TmapSize cells = given->cells.width > 0 ? given->cells : (TmapSize){ 1, 1 };
  if (given->cell_px > 0)
    cells = (TmapSize){ (int) MAX (round ((picture_px.width - offset_px.x) / cell_px.x), 1),
                        (int) MAX (round ((picture_px.height - offset_px.y) / cell_px.y), 1) };
  else
    cell_px = measure_cell (cells, offset_px, picture_px);
  if (MIN (cell_px.x, cell_px.y) < 1)
    return tmap_fail (error, TMAP_ERROR_INVALID, "a picture of %dx%d px is too small for %dx%d cells", picture_px.width,
                      picture_px.height, cells.width, cells.height);
  if ((gint64) cells.width * cells.height > TMAP_MAX_MAP_CELLS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the grid has %dx%d cells; the limit is %dM", cells.width, cells.height,
                      TMAP_MAX_MAP_CELLS / TMAP_MEBI);
  *grid = (TmapGrid){ .cells = { 0, 0, cells.width, cells.height } };
  tmap_grid_fit_picture (grid, cell_px, offset_px, picture_px);
  return TRUE;
}

/* How far @position is from the nearest line of a grid that starts at 0. */
static double
measure_miss (double position, double cell_px)
{
  return fabs (remainder (position, cell_px));
}

TmapPictureGrid
tmap_picture_grid_fit (TmapPoint corner, double cell_px, int n_cells, double slack_px, TmapSize picture_px)
{
  double cell_slack_px = slack_px / n_cells, filling_px = 0;
  int most_columns = (int) (picture_px.width / fmax (cell_px - cell_slack_px, 1));
  for (int n_columns = (int) ceil (picture_px.width / (cell_px + cell_slack_px)); n_columns <= most_columns;
       n_columns++)
    {
      double side = (double) picture_px.width / n_columns;
      if (measure_miss (picture_px.height, side) <= 1 && measure_miss (corner.x, side) <= slack_px
          && measure_miss (corner.y, side) <= slack_px && fabs (side - cell_px) < fabs (filling_px - cell_px))
        filling_px = side;
    }
  if (filling_px > 0)
    return (TmapPictureGrid){ .cell_px = round (filling_px * 100) / 100 };
  double side = fabs (round (cell_px) - cell_px) <= cell_slack_px ? round (cell_px) : round (cell_px * 100) / 100;
  TmapPoint offset_px = { corner.x - floor (corner.x / side) * side, corner.y - floor (corner.y / side) * side };
  /* A margin of nearly a whole cell would cost the picture its first row or column. */
  return (TmapPictureGrid){ .cell_px = side,
                            .offset_px = { side - offset_px.x <= slack_px ? 0 : round (offset_px.x),
                                           side - offset_px.y <= slack_px ? 0 : round (offset_px.y) } };
}

GStrv
tmap_picture_grid_dup_options (const TmapPictureGrid *given)
{
  char side[G_ASCII_DTOSTR_BUF_SIZE];
  GStrv options = g_new0 (char *, 3);
  options[0] = g_strconcat ("grid=", g_ascii_formatd (side, sizeof side, "%.7g", given->cell_px), NULL);
  if (given->offset_px.x > 0 || given->offset_px.y > 0)
    options[1] = g_strdup_printf ("grid-offset=%.0f,%.0f", given->offset_px.x, given->offset_px.y);
  return options;
}

char *
tmap_picture_grid_dup_words (const TmapPictureGrid *given)
{
  g_auto (GStrv) options = tmap_picture_grid_dup_options (given);
  g_autofree char *joined = g_strjoinv (" --", options);
  return g_strconcat ("--", g_strdelimit (joined, "=", ' '), NULL);
}
