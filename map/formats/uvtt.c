#include "map/formats/uvtt.h"

#include "base/error.h"
#include "base/image-header.h"
#include "base/limits.h"
#include "map/cell-name.h"
#include "map/formats/json.h"
#include "map/formats/picture.h"
#include "map/formats/tiled/cell-data.h"
#include "map/plain-notes.h"
#include "map/wall.h"

#include <math.h>
#include <string.h>

#define BASE64_MARKER ";base64,"
#define LONGEST_DATA_PREFIX 64
#define LISTED_DOORS 40
/* How far outside the map a wall may lie and still bear on what is seen, in cells. */
#define WALL_REACH 1.0
/* How far the picture's shape may differ from that of its cells. */
#define MOST_STRETCH 1.02

static const TmapTraits traits = { .misfit = "a Universal VTT map" };

typedef struct
{
  const char *start, *end;
} Span;

/* The picture */

/* The string of the member "image", with its quotes; empty if there is none. */
static Span
find_image (GBytes *bytes, Span all)
{
  const char *start = tmap_json_find_member (bytes, "image");
  const char *end = start != NULL && *start == '"' ? tmap_json_skip_string (start, all.end) : NULL;
  return end != NULL ? (Span){ start, end } : (Span){ all.end, all.end };
}

/* The picture is nearly all of the file, and the parser would copy it three times. */
static TmapJson *
parse_without (Span all, Span image, GError **error)
{
  if ((all.end - all.start) - (image.end - image.start) > TMAP_MAX_FILE_BYTES)
    return tmap_fail_null (error, TMAP_ERROR_LIMIT,
                           "apart from its picture, the file is larger than the limit of %d MiB",
                           TMAP_MAX_FILE_BYTES / TMAP_MEBI);
  g_autoptr (GString) text = g_string_new_len (all.start, image.start - all.start);
  g_string_append (text, image.start < image.end ? "null" : "");
  g_string_append_len (text, image.end, all.end - image.end);
  return tmap_json_parse (text->str, text->len, error);
}

static char *
dup_as_array (Span value)
{
  return g_strdup_printf ("[%.*s]", (int) (value.end - value.start), value.start);
}

static GBytes *
decode_image (Span image, GError **error)
{
  gsize length = image.end - image.start;
  if (length <= strlen ("\"\""))
    return tmap_fail_null (error, TMAP_ERROR_INVALID, "the file holds no picture; --tiles FILE gives it one");
  Span text = { image.start + 1, image.end - 1 };
  /* Some writers escape '/' or '+'. */
  g_autofree char *listed = memchr (image.start, '\\', length) != NULL ? dup_as_array (image) : NULL;
  g_autoptr (TmapJson) list = listed != NULL ? tmap_json_parse (listed, strlen (listed), NULL) : NULL;
  g_clear_pointer (&listed, g_free);
  const TmapJson *unescaped = tmap_json_get_item (list, 0);
  const char *plain = tmap_json_to_text (unescaped);
  if (plain != NULL)
    text = (Span){ plain, plain + tmap_json_count_bytes (unescaped) };
  const char *marker =
      memmem (text.start, MIN (text.end - text.start, LONGEST_DATA_PREFIX), BASE64_MARKER, strlen (BASE64_MARKER));
  if (marker != NULL)
    text.start = marker + strlen (BASE64_MARKER);
  GBytes *bytes = tmap_cell_data_decode_base64 (text.start, text.end - text.start, NULL);
  return bytes != NULL ? bytes
                       : tmap_fail_null (error, TMAP_ERROR_INVALID,
                                         "the file holds no picture: its image is a file's name, or damaged, where "
                                         "base64 was expected; --tiles FILE gives it one");
}

/* The picture that the user has given in place of the file's own. NULL with no error while it has not arrived. */
static GBytes *
get_replacement (const TmapReader *reader, TmapMap *map, GError **error)
{
  TmapFile file = { 0 };
  g_autoptr (GError) failure = NULL;
  if (!tmap_reader_need (reader, map, tmap_reader_get_option (reader, "tiles"), &file, &failure)
      && !g_error_matches (failure, TMAP_ERROR, TMAP_ERROR_PENDING))
    g_propagate_error (error, g_steal_pointer (&failure));
  return file.bytes;
}

/* The grid */

/* Some converters write their numbers as strings. NAN for anything else. */
static double
get_number (const TmapJson *object, const char *name)
{
  const char *text = tmap_json_get_text (object, name, NULL);
  char *end = NULL;
  double number = text != NULL ? g_ascii_strtod (text, &end) : tmap_json_get_number (object, name, NAN);
  return text == NULL || (end != text && *end == '\0' && fabs (number) <= TMAP_MAX_COORDINATE) ? number : NAN;
}

static TmapPoint
read_point (const TmapJson *point)
{
  return (TmapPoint){ get_number (point, "x"), get_number (point, "y") };
}

/* Sets *@origin to the point of the author's canvas that is the corner of the first cell. */
static gboolean
lay_grid (TmapMap *map, const TmapJson *resolution, TmapSize picture_px, TmapPoint *origin, GError **error)
{
  TmapPoint size = read_point (tmap_json_get (resolution, "map_size"));
  double side_px = get_number (resolution, "pixels_per_grid");
  if (!(size.x > 0 && size.y > 0) && side_px > 0)
    size = (TmapPoint){ picture_px.width / side_px, picture_px.height / side_px };
  if (!(size.x > 0 && size.y > 0))
    return tmap_fail (error, TMAP_ERROR_INVALID,
                      "the file gives no grid; expected map_size or pixels_per_grid above 0 in its resolution");
  /* A picture that was made smaller to be shared still shows the same cells. */
  TmapPoint pitch_px = { picture_px.width / size.x, picture_px.height / size.y };
  if (size.x * size.y > TMAP_MAX_MAP_CELLS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the map has %.0fx%.0f cells; the limit is %dM", size.x, size.y,
                      TMAP_MAX_MAP_CELLS / TMAP_MEBI);
  if (fmin (pitch_px.x, pitch_px.y) < 1 || fmax (pitch_px.x, pitch_px.y) > TMAP_MAX_IMAGE_SIDE_PX)
    return tmap_fail (error, TMAP_ERROR_INVALID, "the picture is %dx%d px, which cannot show the map's %gx%g cells",
                      picture_px.width, picture_px.height, size.x, size.y);
  if (fmax (pitch_px.x, pitch_px.y) > MOST_STRETCH * fmin (pitch_px.x, pitch_px.y))
    tmap_map_warn (map, "the picture is %dx%d px, which is not the shape of the map's %gx%g cells", picture_px.width,
                   picture_px.height, size.x, size.y);

  TmapPoint corner = read_point (tmap_json_get (resolution, "map_origin"));
  corner = isnan (corner.x + corner.y) ? (TmapPoint){ 0, 0 } : corner;
  *origin = (TmapPoint){ round (corner.x), round (corner.y) };
  TmapPoint offset_px = { round ((origin->x - corner.x) * pitch_px.x), round ((origin->y - corner.y) * pitch_px.y) };
  map->grid.cells = (TmapRect){ 0, 0, (int) fmax (round (size.x), 1), (int) fmax (round (size.y), 1) };
  tmap_grid_fit_picture (&map->grid, pitch_px, offset_px, picture_px);
  return TRUE;
}

/* Walls */

/* A cropped export keeps the walls of the whole canvas. FALSE if an end is not a point. */
static gboolean
add_wall (TmapMap *map, TmapPoint origin, const TmapJson *from, const TmapJson *to, TmapWallKind kind)
{
  TmapPoint a = read_point (from), b = read_point (to);
  if (isnan (a.x + a.y + b.x + b.y))
    return FALSE;
  TmapWall wall = { { a.x - origin.x, a.y - origin.y }, { b.x - origin.x, b.y - origin.y }, kind };
  double reach = kind == TMAP_WALL_SOLID ? WALL_REACH : 0;
  gboolean is_near = fmax (wall.from.x, wall.to.x) >= -reach && fmax (wall.from.y, wall.to.y) >= -reach
                     && fmin (wall.from.x, wall.to.x) <= map->grid.cells.width + reach
                     && fmin (wall.from.y, wall.to.y) <= map->grid.cells.height + reach;
  if (is_near && (a.x != b.x || a.y != b.y) && map->walls->len <= TMAP_MAX_WALLS)
    g_array_append_val (map->walls, wall);
  return TRUE;
}

/* An object's outline ends just short of its start. */
static gboolean
add_paths (TmapMap *map, TmapPoint origin, const TmapJson *paths, gboolean are_outlines)
{
  gboolean is_sound = TRUE;
  for (gsize i = 0; i < tmap_json_count_items (paths); i++)
    {
      const TmapJson *path = tmap_json_get_item (paths, i);
      gsize n_points = tmap_json_count_items (path);
      for (gsize j = 1; j < n_points + (are_outlines && n_points > 2); j++)
        is_sound &= add_wall (map, origin, tmap_json_get_item (path, j - 1), tmap_json_get_item (path, j % n_points),
                              TMAP_WALL_SOLID);
    }
  return is_sound;
}

static gboolean
add_walls (TmapMap *map, TmapPoint origin, const TmapJson *root, GError **error)
{
  map->walls = g_array_new (FALSE, FALSE, sizeof (TmapWall));
  gboolean is_sound = add_paths (map, origin, tmap_json_get (root, "line_of_sight"), FALSE);
  is_sound &= add_paths (map, origin, tmap_json_get (root, "objects_line_of_sight"), TRUE);
  const TmapJson *portals = tmap_json_get (root, "portals");
  for (gsize i = 0; i < tmap_json_count_items (portals); i++)
    {
      const TmapJson *portal = tmap_json_get_item (portals, i), *bounds = tmap_json_get (portal, "bounds");
      /* Despite its name, this says whether the portal stops light. */
      TmapWallKind kind =
          tmap_json_is (tmap_json_get (portal, "closed"), TMAP_JSON_FALSE) ? TMAP_WALL_WINDOW : TMAP_WALL_DOOR;
      is_sound &= add_wall (map, origin, tmap_json_get_item (bounds, 0), tmap_json_get_item (bounds, 1), kind);
    }
  if (!is_sound)
    tmap_map_warn (map, "some walls or doors have a point with no x or y, and are left out");
  return map->walls->len <= TMAP_MAX_WALLS
         || tmap_fail (error, TMAP_ERROR_LIMIT, "the map has more pieces of wall than the limit of %d", TMAP_MAX_WALLS);
}

/* Notes */

/* The cells that touch the middle of @portal: both, for one that lies on a line of the grid. */
static TmapRect
find_cells (const TmapMap *map, const TmapWall *portal)
{
  const double slack = 0.2;
  TmapPoint middle = { (portal->from.x + portal->to.x) / 2, (portal->from.y + portal->to.y) / 2 };
  TmapCell low = { (int) floor (middle.x - slack), (int) floor (middle.y - slack) };
  TmapCell high = { (int) floor (middle.x + slack), (int) floor (middle.y + slack) };
  return tmap_rect_intersect (map->grid.cells, (TmapRect){ low.x, low.y, high.x - low.x + 1, high.y - low.y + 1 });
}

static void
describe (TmapMap *map, TmapSize picture_px)
{
  guint counts[TMAP_WALL_WINDOW + 1] = { 0 };
  g_autoptr (GString) places = g_string_new (NULL);
  for (guint i = 0; i < map->walls->len; i++)
    {
      const TmapWall *wall = &g_array_index (map->walls, TmapWall, i);
      TmapRect cells = find_cells (map, wall);
      counts[wall->kind]++;
      if (wall->kind == TMAP_WALL_SOLID || tmap_rect_is_empty (cells))
        continue;
      tmap_plain_notes_add_area (map, cells, "beside", wall->kind == TMAP_WALL_DOOR ? "a door" : "a window");
      g_autofree char *name = tmap_cell_dup_name ((TmapCell){ cells.x + cells.width - 1, cells.y + cells.height - 1 });
      if (wall->kind == TMAP_WALL_DOOR && counts[wall->kind] <= LISTED_DOORS)
        g_string_append_printf (places, "%s%s", places->len == 0 ? ", at " : ", ", name);
    }
  GPtrArray **facts = tmap_plain_notes_get_facts (map);
  tmap_facts_add (facts, "picture", "%dx%d px", picture_px.width, picture_px.height);
  tmap_facts_add (facts, "walls", "%u pieces", counts[TMAP_WALL_SOLID]);
  tmap_facts_add (facts, "doors", "%u%s%s", counts[TMAP_WALL_DOOR], places->str,
                  counts[TMAP_WALL_DOOR] > LISTED_DOORS ? " and elsewhere" : "");
  if (counts[TMAP_WALL_WINDOW] > 0)
    tmap_facts_add (facts, "windows", "%u", counts[TMAP_WALL_WINDOW]);
}

/* The format */

static gboolean
build (TmapMap *map, const TmapJson *root, GBytes *picture, GError **error)
{
  TmapImageHeader header;
  TmapPoint origin = { 0 };
  if (!tmap_image_header_read (picture, &header, error))
    {
      g_prefix_error (error, "the map's picture: ");
      return FALSE;
    }
  if (!lay_grid (map, tmap_json_get (root, "resolution"), header.size_px, &origin, error)
      || !add_walls (map, origin, root, error))
    return FALSE;
  tmap_picture_add_layer (map)->bytes = g_bytes_ref (picture);
  describe (map, header.size_px);
  return TRUE;
}

static TmapMap *
read_uvtt (const TmapFile *file, const TmapReader *reader, GError **error)
{
  gsize length = 0;
  const char *text = g_bytes_get_data (file->bytes, &length);
  Span all = { text, text + length }, image = find_image (file->bytes, all);
  g_autoptr (TmapJson) root = parse_without (all, image, error);
  if (root == NULL)
    return NULL;
  g_autoptr (TmapMap) map = tmap_map_new ("uvtt");
  map->traits = &traits;
  g_autoptr (GBytes) picture = tmap_reader_get_option (reader, "tiles") != NULL ? get_replacement (reader, map, error)
                                                                                : decode_image (image, error);
  if (picture == NULL ? map->needs->len == 0 : !build (map, root, picture, error))
    return NULL;
  return g_steal_pointer (&map);
}

/* The side files of some tools have a resolution too, but neither of the others. */
static gboolean
recognises (GBytes *bytes, G_GNUC_UNUSED const TmapReader *reader)
{
  const char *resolution = tmap_json_find_member (bytes, "resolution");
  return resolution != NULL && *resolution == '{'
         && (tmap_json_find_member (bytes, "format") != NULL || tmap_json_find_member (bytes, "image") != NULL);
}

const TmapFormat tmap_format_uvtt = { .recognises = recognises, .read = read_uvtt, .holds_picture = TRUE };
