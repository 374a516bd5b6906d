#include "map/formats/sketch/sketch.h"

#include "base/error.h"
#include "base/location.h"
#include "base/text.h"
#include "map/builtin.h"
#include "map/formats/json.h"
#include "map/formats/sketch/doubts.h"
#include "map/formats/sketch/floors.h"
#include "map/formats/sketch/line-walls.h"
#include "map/formats/tag-map.h"

#include <string.h>

#define SAMPLE_BYTES 65536
#define LIGHT_SHADE "░"
#define OUTDOOR_TILES "builtin:terrain"

static const TmapSize tile_px = { TMAP_BUILTIN_TILE_PX, TMAP_BUILTIN_TILE_PX };

/* Recognising */

typedef struct
{
  int n_marks, n_drawn, n_spelled;
  gunichar first;
} Tally;

static Tally
tally (TmapPassage passage)
{
  Tally sum = { 0 };
  for (const TmapSketchLine *line = passage.lines; line < passage.lines + passage.n_lines; line++)
    for (int x = 0; x < line->length; x++)
      {
        gunichar c = line->chars[x];
        if (g_unichar_isspace (c))
          continue;
        sum.first = sum.n_marks++ == 0 ? c : sum.first;
        gboolean is_repeated =
            c == tmap_sketch_line_get (line, x - 1)
            || (tmap_sketch_line_get (line, x - 1) == ' ' && c == tmap_sketch_line_get (line, x - 2));
        if (is_repeated || tmap_char_is_in (c, "#.~+") || g_unichar_type (c) == G_UNICODE_OTHER_SYMBOL)
          sum.n_drawn++;
        else if (g_unichar_isalpha (c) && !g_unichar_isupper (c))
          sum.n_spelled++;
      }
  return sum;
}

static gboolean
is_rectangle (TmapPassage passage)
{
  for (int i = 0; i < passage.n_lines; i++)
    for (int x = 0; x < MAX (passage.lines[i].length, passage.lines[0].length); x++)
      if (tmap_sketch_line_get (&passage.lines[i], x) == ' ' || x >= passage.lines[0].length)
        return FALSE;
  return passage.n_lines > 2;
}

static gboolean
recognise_sketch (GBytes *bytes, const TmapReader *reader)
{
  gsize length = 0;
  const char *text = tmap_text_skip_bom (bytes, &length);
  g_autoptr (GError) error = NULL;
  g_autoptr (TmapSketchText) all =
      tmap_json_looks_like (bytes) ? NULL : tmap_sketch_text_new (text, MIN (length, SAMPLE_BYTES), &error);
  if (all == NULL)
    return g_error_matches (error, TMAP_ERROR, TMAP_ERROR_LIMIT);
  Tally whole = tally ((TmapPassage){ (TmapSketchLine *) all->lines->data, (int) all->lines->len });
  if (whole.n_marks == 0)
    return FALSE;
  /* Drawings repeat their characters. Words are mostly small letters, and markup starts with a bracket. */
  if (3 * whole.n_drawn >= whole.n_marks || tmap_reader_get_option (reader, "legend") != NULL
      || (2 * whole.n_spelled <= whole.n_marks && !tmap_char_is_in (whole.first, "<[{")))
    return TRUE;
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  TmapPassage drawing = tmap_margins_strip (all, warnings);
  Tally part = tally (drawing);
  return is_rectangle (drawing) || (drawing.n_lines > 1 && 2 * part.n_drawn >= part.n_marks && part.n_marks > 0);
}

/* Reading */

typedef struct
{
  const TmapDrawing *drawing;
  const TmapTileset *tileset;
  const TmapLegend *legend;
  const gboolean *line_walls; /* for each cell, or NULL */
} Sketch;

static const char *
choose_tiles (const TmapDrawing *drawing, const TmapReader *reader)
{
  const char *tiles = tmap_reader_get_option (reader, "tiles");
  if (tmap_location_is_builtin (tiles))
    return tiles;
  gboolean is_outdoors = tiles == NULL && tmap_drawing_count (drawing, TMAP_LEGEND_OUTDOORS) > 0;
  return is_outdoors ? OUTDOOR_TILES : TMAP_SKETCH_TILES;
}

/* Between darker walls, where little else could be. */
static gboolean
has_shaded_floor (const TmapDrawing *drawing)
{
  return tmap_drawing_count (drawing, "█▓▒#─│═║") > 0
         && tmap_drawing_count (drawing, LIGHT_SHADE) > tmap_drawing_count (drawing, " .·");
}

static TmapFooting
find_footing (const Sketch *sketch, TmapMeaning meaning, gboolean is_space)
{
  const TmapTile *lower = tmap_tileset_get_tile (sketch->tileset, meaning.lower);
  if (is_space && lower->density && !meaning.is_given)
    return TMAP_FOOTING_SPACE;
  if (g_strcmp0 (lower->autotile_class, "wall") == 0)
    return lower->density ? TMAP_FOOTING_WALL : TMAP_FOOTING_SECRET;
  if (lower->density || meaning.has_own_ground)
    return TMAP_FOOTING_OTHER;
  return meaning.upper != 0 ? TMAP_FOOTING_OBJECT : TMAP_FOOTING_FLOOR;
}

static TmapTag *
make_tag (const Sketch *sketch)
{
  TmapMeaning wall = { 0 }, floor = { 0 }, stand_in = { 0 };
  tmap_legend_find_tile (sketch->legend, "wall", &wall);
  tmap_legend_find_tile (sketch->legend, "floor", &floor);
  tmap_legend_find_tile (sketch->legend, "sign", &stand_in);
  TmapTag *tag = tmap_tag_new (NULL, sketch->tileset->name, tile_px, sketch->drawing->size, 2);
  guint16 *upper = tmap_tag_get_layer (tag, 1);
  g_autofree guint8 *footings = g_new (guint8, tmap_drawing_count_cells (sketch->drawing));
  TmapFloors floors = { tag->size, tmap_tag_get_layer (tag, 0), footings };
  tag->n_layers = 1;
  for (int at = 0; at < tmap_drawing_count_cells (sketch->drawing); at++)
    {
      const TmapMeaning *meaning = tmap_legend_look_up (sketch->legend, sketch->drawing->chars[at]);
      if (sketch->line_walls != NULL && sketch->line_walls[at] && (meaning == NULL || !meaning->is_given))
        meaning = &wall;
      meaning = meaning != NULL ? meaning : &stand_in;
      floors.tiles[at] = meaning->lower;
      upper[at] = meaning->upper;
      footings[at] = find_footing (sketch, *meaning, sketch->drawing->chars[at] == ' ');
      tag->n_layers = upper[at] != 0 ? 2 : tag->n_layers;
    }
  /* What only fills out a short row is no floor for an object to take. */
  for (int y = 0; y < tag->size.height; y++)
    for (int x = tag->size.width - 1; x >= 0 && tmap_drawing_get (sketch->drawing, x, y) == ' '; x--)
      if (footings[y * tag->size.width + x] == TMAP_FOOTING_FLOOR)
        footings[y * tag->size.width + x] = TMAP_FOOTING_OTHER;
  tmap_floors_fill_spaces (floors, tmap_legend_get_spaces (sketch->legend), floor.lower);
  tmap_floors_spread (floors);
  return tag;
}

static TmapTag *
interpret (const TmapDrawing *drawing, const TmapReader *reader, GPtrArray *warnings, GError **error)
{
  g_autoptr (TmapTag) blank = tmap_tag_new (NULL, choose_tiles (drawing, reader), tile_px, (TmapSize){ 1, 1 }, 1);
  g_autoptr (TmapMap) set = tmap_tag_to_map (blank, NULL, &(TmapReader){ 0 }, error);
  if (set == NULL)
    return NULL;
  const TmapTileset *tileset = g_ptr_array_index (set->tilesets, 0);
  g_autoptr (TmapLegend) legend = tmap_legend_new (tileset, tmap_reader_get_option (reader, "legend"), error);
  if (legend == NULL)
    return NULL;
  if (has_shaded_floor (drawing))
    tmap_legend_suggest (legend, g_utf8_get_char (LIGHT_SHADE), "floor");
  gboolean may_guess = !tmap_legend_is_named (legend);
  g_autofree gboolean *line_walls =
      may_guess && tmap_line_walls_find_style (drawing) != TMAP_LINES_NONE ? tmap_line_walls_find (drawing) : NULL;
  tmap_doubts_list (drawing, legend, tileset, line_walls, warnings);
  return make_tag (&(Sketch){ drawing, tileset, legend, line_walls });
}

static gboolean
is_fenced_json (const char *text, gsize length)
{
  const char *newline = length > 3 && memcmp (text, "```", 3) == 0 ? memchr (text, '\n', length) : NULL;
  g_autoptr (GBytes) inside = newline != NULL ? g_bytes_new_static (newline, length - (newline - text)) : NULL;
  return inside != NULL && tmap_json_looks_like (inside);
}

static TmapMap *
read_sketch (const TmapFile *file, const TmapReader *reader, GError **error)
{
  static const char *const options[] = { "legend", NULL };
  static const TmapTraits traits = { .has_tag_cells = TRUE, .options = options };
  gsize length = 0;
  const char *text = tmap_text_skip_bom (file->bytes, &length);
  if (is_fenced_json (text, length))
    return tmap_fail_null (error, TMAP_ERROR_INVALID,
                           "found JSON in a Markdown fence; delete the two lines of backticks");
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (TmapSketchText) all = tmap_sketch_text_new (text, length, error);
  g_autoptr (TmapDrawing) drawing =
      all != NULL ? tmap_drawing_new (tmap_margins_strip (all, warnings), warnings, error) : NULL;
  g_autoptr (TmapTag) tag = drawing != NULL ? interpret (drawing, reader, warnings, error) : NULL;
  TmapMap *map = tag != NULL ? tmap_tag_to_map (tag, file->location, reader, error) : NULL;
  if (map == NULL)
    return NULL;
  map->format = "sketch";
  map->traits = &traits;
  g_clear_pointer (&map->name, g_free);
  for (guint i = 0; i < warnings->len; i++)
    tmap_map_warn (map, "%s", (const char *) g_ptr_array_index (warnings, i));
  return map;
}

const TmapFormat tmap_format_sketch = { .recognises = recognise_sketch, .read = read_sketch };
