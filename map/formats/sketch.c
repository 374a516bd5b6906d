#include "map/formats/sketch.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/location.h"
#include "base/text.h"
#include "map/builtin.h"
#include "map/formats/tag-map.h"

#include <string.h>

#define SAMPLE_BYTES 65536
#define COMMON_CHARACTERS "#.~+"
#define N_ASCII 128

typedef struct
{
  const char *text;
  int length;
  gsize number; /* in the file, from 1 */
} Line;

typedef struct
{
  const char *tiles;
  gboolean known[N_ASCII];
  guint16 lower[N_ASCII], upper[N_ASCII];
  gboolean is_floor[N_ASCII]; /* the lower tile can be walked on */
} Legend;

static gboolean
recognise_sketch (GBytes *bytes, G_GNUC_UNUSED const TmapReader *reader)
{
  gsize length = 0, n_marks = 0, n_drawn = 0, n_spelled = 0;
  const char *text = tmap_text_skip_bom (bytes, &length);
  char first = '\0', previous = ' ';
  for (gsize i = 0; i < MIN (length, SAMPLE_BYTES); previous = text[i++])
    {
      char c = text[i];
      if (g_ascii_iscntrl (c) && !g_ascii_isspace (c))
        return FALSE;
      if (g_ascii_isspace (c) || (c & 0xc0) == 0x80)
        continue;
      if (n_marks++ == 0)
        first = c;
      if (c == previous || strchr (COMMON_CHARACTERS, c) != NULL)
        n_drawn++;
      else if (g_ascii_islower (c) || (guchar) c >= N_ASCII)
        n_spelled++;
    }
  /* Drawings repeat their characters. Words are mostly small letters, and markup starts with a bracket. */
  return n_marks > 0 && (3 * n_drawn >= n_marks || (2 * n_spelled <= n_marks && strchr ("<[{", first) == NULL));
}

static gboolean
read_legend (Legend *legend, GError **error)
{
  g_autoptr (TmapTag) tag = tmap_tag_new (NULL, legend->tiles, (TmapSize){ 1, 1 }, (TmapSize){ 1, 1 }, 1);
  g_autoptr (TmapMap) map = tmap_tag_to_map (tag, NULL, &(TmapReader){ 0 }, error);
  if (map == NULL)
    return FALSE;
  const TmapTileset *tileset = g_ptr_array_index (map->tilesets, 0);
  GHashTableIter iter;
  gpointer key, value;
  g_hash_table_iter_init (&iter, tileset->tiles);
  while (g_hash_table_iter_next (&iter, &key, &value))
    {
      const TmapTile *tile = value;
      guint16 number = (guint16) GPOINTER_TO_UINT (key);
      for (const guchar *c = (const guchar *) tile->legend; c != NULL && *c != '\0' && *c < N_ASCII; c++)
        {
          legend->known[*c] = TRUE;
          legend->lower[*c] = tile->ground >= 0 ? (guint16) tile->ground : number;
          legend->upper[*c] = tile->ground >= 0 ? number : 0;
          const TmapTile *lower = tmap_tileset_get_tile (tileset, legend->lower[*c]);
          legend->is_floor[*c] = lower == NULL || !lower->density;
        }
    }
  /* Short lines are filled out with spaces, so a set that gives them no meaning has its tile 0 there. */
  legend->known[' '] = TRUE;
  return TRUE;
}

static gboolean
check_line (Line line, const Legend *legend, GError **error)
{
  for (int i = 0; i < line.length; i++)
    {
      guchar c = line.text[i];
      if (c < N_ASCII && legend->known[c])
        continue;
      gunichar whole = g_utf8_get_char_validated (line.text + i, line.length - i);
      char spelled[8] = "";
      if (g_unichar_validate (whole) && g_unichar_isgraph (whole))
        g_unichar_to_utf8 (whole, spelled);
      g_autofree char *found = *spelled != '\0'             ? g_strdup_printf ("'%s'", spelled)
                               : c == '\t'                  ? g_strdup ("a tab")
                               : g_unichar_validate (whole) ? g_strdup_printf ("U+%04X", whole)
                                                            : g_strdup_printf ("the byte 0x%02x", c);
      return tmap_fail (error, TMAP_ERROR_INVALID,
                        "line %zu, column %d: %s is not in the sketch legend of %s; expected a character that "
                        "`tilemap tiles %s` lists",
                        line.number, i + 1, found, legend->tiles, legend->tiles + strlen (TMAP_BUILTIN_PREFIX));
    }
  if (line.length > TMAP_MAX_TAG_SIDE_CELLS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "line %zu of the sketch has %d columns, past the limit of %d",
                      line.number, line.length, TMAP_MAX_TAG_SIDE_CELLS);
  return TRUE;
}

static gboolean
is_blank (const char *text, const char *end)
{
  while (text < end && g_ascii_isspace (*text))
    text++;
  return text == end;
}

/* The lines that are not blank, without their trailing spaces. */
static GArray *
split_lines (const char *text, gsize length, const Legend *legend, GError **error)
{
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (Line));
  gsize number = 1;
  for (gsize start = 0, stop; start < length; start = stop + 1, number++)
    {
      const char *newline = memchr (text + start, '\n', length - start);
      stop = newline != NULL ? (gsize) (newline - text) : length;
      if (is_blank (text + start, text + stop))
        continue;
      Line line = { text + start, (int) (stop - start), number };
      while (line.text[line.length - 1] == '\r' || line.text[line.length - 1] == ' ')
        line.length--;
      if (!check_line (line, legend, error))
        return NULL;
      g_array_append_val (lines, line);
      if (number - g_array_index (lines, Line, 0).number >= TMAP_MAX_TAG_SIDE_CELLS)
        return tmap_fail_null (error, TMAP_ERROR_LIMIT, "the sketch has more rows than the limit of %d",
                               TMAP_MAX_TAG_SIDE_CELLS);
    }
  return lines->len > 0 ? g_steal_pointer (&lines)
                        : tmap_fail_null (error, TMAP_ERROR_INVALID, "the sketch is blank; expected rows of tiles");
}

/* Furniture, plants and figures take the floor that surrounds them. */

typedef enum
{
  FOOTING_OTHER,
  FOOTING_FLOOR,
  FOOTING_UNSURE, /* an object on its usual floor */
} Footing;

/* A floor needs two of the four sides. One that runs through the cell, as a road does, beats one that turns there. */
static void
choose_floor (guint16 *lower, guint8 *footings, TmapSize size, int at)
{
  int x = at % size.width, y = at / size.width, best = 0;
  const gboolean is_inside[] = { x > 0, x + 1 < size.width, y > 0, y + 1 < size.height };
  const int steps[] = { -1, 1, -size.width, size.width };
  int floors[4], usual = lower[at];
  for (int i = 0; i < 4; i++)
    floors[i] = is_inside[i] && footings[at + steps[i]] == FOOTING_FLOOR ? lower[at + steps[i]] : -1;
  for (int i = 0; i < 4; i++)
    {
      int n_sides = 0;
      for (int j = 0; j < 4 && floors[i] >= 0; j++)
        n_sides += floors[j] == floors[i];
      int score = 4 * n_sides + (floors[i] == usual ? 1 : floors[i] == floors[i ^ 1] ? 2 : 0);
      if (n_sides < 2 || score <= best)
        continue;
      best = score;
      lower[at] = (guint16) floors[i];
      footings[at] = FOOTING_FLOOR;
    }
}

/* Down and then up, so that a floor spreads under a whole wood from either corner. */
static void
choose_floors (guint16 *lower, guint8 *footings, TmapSize size)
{
  int n_cells = size.width * size.height;
  for (int i = 0; i < 2 * n_cells; i++)
    {
      int at = i < n_cells ? i : 2 * n_cells - 1 - i;
      if (footings[at] == FOOTING_UNSURE)
        choose_floor (lower, footings, size, at);
    }
}

static TmapTag *
make_tag (const GArray *lines, const Legend *legend)
{
  gsize top = g_array_index (lines, Line, 0).number;
  TmapSize size = { 0, (int) (g_array_index (lines, Line, lines->len - 1).number - top) + 1 };
  for (guint i = 0; i < lines->len; i++)
    size.width = MAX (size.width, g_array_index (lines, Line, i).length);
  TmapTag *tag = tmap_tag_new (NULL, legend->tiles, (TmapSize){ TMAP_BUILTIN_TILE_PX, TMAP_BUILTIN_TILE_PX }, size, 2);
  guint16 *lower = tmap_tag_get_layer (tag, 0), *upper = tmap_tag_get_layer (tag, 1);
  for (int i = 0; i < size.width * size.height; i++)
    lower[i] = legend->lower[' '];
  g_autofree guint8 *footings = g_new0 (guint8, size.width * size.height);
  tag->n_layers = 1;
  for (guint i = 0; i < lines->len; i++)
    {
      const Line *line = &g_array_index (lines, Line, i);
      for (gsize x = 0, at = (line->number - top) * size.width; x < (gsize) line->length; x++, at++)
        {
          lower[at] = legend->lower[(guchar) line->text[x]];
          upper[at] = legend->upper[(guchar) line->text[x]];
          if (legend->is_floor[(guchar) line->text[x]])
            footings[at] = upper[at] != 0 ? FOOTING_UNSURE : FOOTING_FLOOR;
          tag->n_layers = upper[at] != 0 ? 2 : tag->n_layers;
        }
    }
  choose_floors (lower, footings, size);
  return tag;
}

static TmapMap *
read_sketch (const TmapFile *file, const TmapReader *reader, GError **error)
{
  static const TmapTraits traits = { .has_tag_cells = TRUE };
  const char *tiles = tmap_reader_get_option (reader, "tiles");
  Legend legend = { .tiles = tmap_location_is_builtin (tiles) ? tiles : TMAP_SKETCH_TILES };
  gsize length = 0;
  const char *text = tmap_text_skip_bom (file->bytes, &length);
  g_autoptr (GArray) lines = read_legend (&legend, error) ? split_lines (text, length, &legend, error) : NULL;
  if (lines == NULL)
    return NULL;
  g_autoptr (TmapTag) tag = make_tag (lines, &legend);
  TmapMap *map = tmap_tag_to_map (tag, file->location, reader, error);
  if (map != NULL)
    {
      map->format = "sketch";
      map->traits = &traits;
      g_clear_pointer (&map->name, g_free);
    }
  return map;
}

const TmapFormat tmap_format_sketch = { .recognises = recognise_sketch, .read = read_sketch };
