#include "map/formats/town.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/location.h"
#include "base/text.h"
#include "map/formats/defs-sheets.h"
#include "map/formats/town-board.h"
#include "map/formats/town-library.h"

#include <string.h>

#define TILE_PX 16
#define CODE_LENGTH 3
#define BATCH_PREFIX "BAT "
#define EXPORT_HEADING "TilemapTownMapExport"

typedef struct
{
  TmapMap *map;
  const char *base;
  TmapTownLibrary *library;
  TmapTileset *tileset;
  TmapTownBoard *board; /* NULL before the first MAI */
  char *map_id;
  guint32 default_turf;
  gint64 n_filled;
  int line;
} Town;

typedef struct
{
  const char *code;
  gboolean (*apply) (Town *town, const TmapJson *body, GError **error);
} Message;

typedef struct
{
  const char *start, *end;
} Span;

static void
clear_town (Town *town)
{
  g_clear_pointer (&town->library, tmap_town_library_free);
  g_clear_pointer (&town->board, tmap_town_board_free);
  g_free (town->map_id);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Town, clear_town)

/* Reads the first @n_numbers items of @array. */
static gboolean
read_numbers (const TmapJson *array, guint n_numbers, int *numbers)
{
  for (guint i = 0; i < n_numbers; i++)
    {
      const TmapJson *item = tmap_json_get_item (array, i);
      if (!tmap_json_is_number (item))
        return FALSE;
      numbers[i] = (int) CLAMP (tmap_json_to_real (item), -TMAP_MAX_COORDINATE, TMAP_MAX_COORDINATE);
    }
  return TRUE;
}

static gboolean
fill (Town *town, TmapRect cells, guint32 turf, GError **error)
{
  cells = tmap_rect_intersect (cells, town->map->grid.cells);
  town->n_filled += (gint64) cells.width * cells.height;
  if (town->n_filled > (gint64) TMAP_MAX_FILLED_CELLS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the messages fill more cells in all than the limit of %d",
                      TMAP_MAX_FILLED_CELLS);
  tmap_town_board_fill (town->board, cells, turf);
  return TRUE;
}

static void
take_title (TmapMap *map, const TmapJson *body)
{
  const char *name = tmap_json_to_text (tmap_json_get (body, "name"));
  const char *description = tmap_json_to_text (tmap_json_get (body, "desc"));
  g_free (map->name);
  map->name = name != NULL && *name != '\0' ? g_strdup (name) : NULL;
  g_clear_pointer (&map->properties, g_ptr_array_unref);
  if (description != NULL && *description != '\0')
    tmap_facts_add (&map->properties, "description", "%s", description);
}

static gboolean
read_size (const TmapJson *body, int size[2], GError **error)
{
  if (!read_numbers (tmap_json_get (body, "size"), 2, size) || size[0] < 1 || size[1] < 1)
    return tmap_fail (error, TMAP_ERROR_INVALID, "expected the 'size' of MAI to be [width, height], each at least 1");
  if ((gint64) size[0] * size[1] > (gint64) TMAP_MAX_MAP_CELLS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the map has more cells than the limit of %d", TMAP_MAX_MAP_CELLS);
  return TRUE;
}

static gboolean
apply_map_info (Town *town, const TmapJson *body, GError **error)
{
  int size[2];
  if (!read_size (body, size, error)
      || !tmap_town_library_identify (town->library, tmap_json_get (body, "default"), &town->default_turf, error))
    return FALSE;
  take_title (town->map, body);

  g_autofree char *id = tmap_defs_dup_id (tmap_json_get (body, "id"));
  TmapRect *cells = &town->map->grid.cells;
  if (g_strcmp0 (id, town->map_id) == 0 && cells->width == size[0] && cells->height == size[1])
    return TRUE;
  g_free (town->map_id);
  town->map_id = g_steal_pointer (&id);
  *cells = (TmapRect){ 0, 0, size[0], size[1] };
  g_clear_pointer (&town->board, tmap_town_board_free);
  town->board = tmap_town_board_new ((TmapSize){ size[0], size[1] });
  return fill (town, *cells, town->default_turf, error);
}

/* The cell of [x, y, content] in the list @key. Warns unless it is on the map. */
static gboolean
locate_entry (const Town *town, const char *key, const TmapJson *entry, gsize position, TmapCell *cell)
{
  int at[2];
  if (!read_numbers (entry, 2, at))
    {
      tmap_map_warn (town->map, "line %d: entry %zu of '%s' is skipped: expected it to start with x and y", town->line,
                     position + 1, key);
      return FALSE;
    }
  *cell = (TmapCell){ at[0], at[1] };
  if (tmap_rect_contains (town->map->grid.cells, *cell))
    return TRUE;
  tmap_map_warn (town->map, "line %d: entry %zu of '%s' is skipped: %d,%d is outside the map", town->line, position + 1,
                 key, cell->x, cell->y);
  return FALSE;
}

static gboolean
set_turf (Town *town, TmapCell cell, const TmapJson *tile, GError **error)
{
  guint32 id = 0;
  if (!tmap_town_library_identify (town->library, tile, &id, error))
    return FALSE;
  if (id != 0)
    tmap_town_board_set_turf (town->board, cell, id);
  else
    tmap_map_warn (town->map, "line %d: the turf at %d,%d is skipped: expected a name or a definition", town->line,
                   cell.x, cell.y);
  return TRUE;
}

static gboolean
set_objects (Town *town, TmapCell cell, const TmapJson *tiles, GError **error)
{
  if (tmap_json_count_items (tiles) > TMAP_MAX_CELL_OBJECTS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the cell %d,%d has more objects than the limit of %d", cell.x, cell.y,
                      TMAP_MAX_CELL_OBJECTS);
  guint32 ids[TMAP_MAX_CELL_OBJECTS];
  guint32 n_ids = 0;
  for (gsize i = 0; i < tmap_json_count_items (tiles); i++)
    {
      if (!tmap_town_library_identify (town->library, tmap_json_get_item (tiles, i), &ids[n_ids], error))
        return FALSE;
      n_ids += ids[n_ids] != 0;
    }
  if (!tmap_json_is (tiles, TMAP_JSON_ARRAY) || n_ids < tmap_json_count_items (tiles))
    tmap_map_warn (town->map, "line %d: an object at %d,%d is skipped: expected a list of names or definitions",
                   town->line, cell.x, cell.y);
  tmap_town_board_set_objects (town->board, cell, ids, n_ids);
  return TRUE;
}

static gboolean
apply_entries (Town *town, const TmapJson *body, const char *key,
               gboolean (*set) (Town *town, TmapCell cell, const TmapJson *content, GError **error), GError **error)
{
  const TmapJson *entries = tmap_json_get (body, key);
  if (entries != NULL && !tmap_json_is (entries, TMAP_JSON_ARRAY) && !tmap_json_is (entries, TMAP_JSON_NULL))
    tmap_map_warn (town->map, "line %d: '%s' is skipped: expected a list", town->line, key);
  for (gsize i = 0; i < tmap_json_count_items (entries); i++)
    {
      const TmapJson *entry = tmap_json_get_item (entries, i);
      TmapCell cell;
      if (locate_entry (town, key, entry, i, &cell) && !set (town, cell, tmap_json_get_item (entry, 2), error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
apply_map (Town *town, const TmapJson *body, GError **error)
{
  if (town->board == NULL)
    {
      tmap_map_warn (town->map, "line %d is skipped: expected MAI before MAP", town->line);
      return TRUE;
    }
  int pos[4];
  guint32 turf = 0;
  if (!tmap_town_library_identify (town->library, tmap_json_get (body, "default"), &turf, error))
    return FALSE;
  if (!read_numbers (tmap_json_get (body, "pos"), 4, pos))
    tmap_map_warn (town->map, "line %d: nothing is filled: expected 'pos' to be [x1, y1, x2, y2]", town->line);
  else if (!fill (town, (TmapRect){ pos[0], pos[1], pos[2] - pos[0] + 1, pos[3] - pos[1] + 1 },
                  turf != 0 ? turf : town->default_turf, error))
    return FALSE;
  return apply_entries (town, body, "turf", set_turf, error) && apply_entries (town, body, "obj", set_objects, error);
}

static gboolean
apply_resources (Town *town, const TmapJson *body, GError **error)
{
  return tmap_town_library_add_resources (town->library, body, town->base, error);
}

static gboolean
apply_image (Town *town, const TmapJson *body, GError **error)
{
  return tmap_town_library_add_image (town->library, body, town->base, error);
}

static gboolean
apply_tileset (Town *town, const TmapJson *body, GError **error)
{
  return tmap_town_library_add_tileset (town->library, body, town->base, error);
}

static const Message messages[] = {
  { .code = "MAI", .apply = apply_map_info },  { .code = "MAP", .apply = apply_map },
  { .code = "RSC", .apply = apply_resources }, { .code = "IMG", .apply = apply_image },
  { .code = "TSD", .apply = apply_tileset },
};

static Span
get_text (GBytes *bytes)
{
  gsize length = 0;
  const char *text = tmap_text_skip_bom (bytes, &length);
  return (Span){ text, text + length };
}

static gboolean
starts_with (Span text, const char *prefix)
{
  return (gsize) (text.end - text.start) >= strlen (prefix) && memcmp (text.start, prefix, strlen (prefix)) == 0;
}

static Span
take_line (Span *text)
{
  const char *end = memchr (text->start, '\n', text->end - text->start);
  Span line = { text->start, end != NULL ? end : text->end };
  text->start = end != NULL ? end + 1 : text->end;
  return line;
}

/* The message on @line, which is cut down to its JSON; or NULL. */
static const Message *
find_message (Span *line)
{
  if (starts_with (*line, BATCH_PREFIX))
    line->start += strlen (BATCH_PREFIX);
  const char *code = line->start;
  if (line->end - code <= CODE_LENGTH || (code[CODE_LENGTH] != ' ' && code[CODE_LENGTH] != '='))
    return NULL;
  line->start += CODE_LENGTH + 1;
  while (starts_with (*line, " "))
    line->start++;
  for (guint i = 0; starts_with (*line, "{") && i < G_N_ELEMENTS (messages); i++)
    if (memcmp (code, messages[i].code, CODE_LENGTH) == 0)
      return &messages[i];
  return NULL;
}

/* The JSON parser counts lines from the start of the message. */
static const char *
get_reason (const GError *failure)
{
  return failure->message + (g_str_has_prefix (failure->message, "line 1: ") ? strlen ("line 1: ") : 0);
}

static gboolean
is_remote (const TmapJson *body)
{
  return tmap_json_get (body, "remote_map") != NULL;
}

/* Applying a long file takes seconds, so what can be refused without that is looked for first. */
static gboolean
check_limits (Span text, GError **error)
{
  for (int number = 1; text.start < text.end; number++)
    {
      Span line = take_line (&text);
      const Message *message = find_message (&line);
      g_autoptr (GError) failure = NULL;
      if (message != NULL && message->apply == apply_map_info)
        {
          g_autoptr (TmapJson) body = tmap_json_parse (line.start, line.end - line.start, &failure);
          if (body != NULL && !is_remote (body))
            read_size (body, (int[2]){ 0 }, &failure);
        }
      else if (message != NULL)
        tmap_json_check_limits (line.start, line.end, &failure);
      if (failure != NULL && failure->code == TMAP_ERROR_LIMIT)
        return tmap_fail (error, TMAP_ERROR_LIMIT, "line %d: %s", number, get_reason (failure));
    }
  return TRUE;
}

static gboolean
apply_line (Town *town, Span line, GError **error)
{
  const Message *message = find_message (&line);
  if (message == NULL)
    return TRUE;
  g_autoptr (GError) failure = NULL;
  g_autoptr (TmapJson) body = tmap_json_parse (line.start, line.end - line.start, &failure);
  if (body != NULL && (is_remote (body) || message->apply (town, body, &failure)))
    return TRUE;

  const char *reason = get_reason (failure);
  if (body != NULL || failure->code == TMAP_ERROR_LIMIT)
    return tmap_fail (error, failure->code, "line %d: %s", town->line, reason);
  tmap_map_warn (town->map, "line %d (%s) is skipped: %s", town->line, message->code, reason);
  return TRUE;
}

static gboolean
apply_resources_file (Town *town, const TmapReader *reader, const char *location, GError **error)
{
  TmapFile file;
  if (!tmap_reader_need (reader, town->map, location, &file, error))
    return FALSE;
  g_autoptr (GBytes) bytes = file.bytes;
  g_autoptr (TmapJson) body = tmap_json_parse (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), error);
  if (body == NULL)
    return FALSE;
  if (!tmap_json_is (body, TMAP_JSON_OBJECT))
    return tmap_fail (error, TMAP_ERROR_INVALID, "found a JSON array; expected the object of an RSC message");
  return tmap_town_library_add_resources (town->library, body, file.location, error);
}

static gboolean
apply_resources_files (Town *town, const TmapReader *reader, GError **error)
{
  const char *location;
  for (guint i = 0; (location = tmap_options_get_nth (reader->options, "resources", i)) != NULL; i++)
    {
      g_autoptr (GError) failure = NULL;
      if (apply_resources_file (town, reader, location, &failure))
        continue;
      if (!g_error_matches (failure, TMAP_ERROR, TMAP_ERROR_PENDING))
        {
          g_autofree char *name = tmap_location_dup_name (location);
          g_propagate_prefixed_error (error, g_steal_pointer (&failure), "the resources file %s: ", name);
          return FALSE;
        }
      town->tileset->pending = TRUE;
    }
  return TRUE;
}

static gboolean
use_tile (guint32 id, gpointer data)
{
  Town *town = data;
  return !town->tileset->pending && tmap_town_library_define (town->library, id, town->base, town->tileset)->is_over;
}

static TmapMap *
read_town (const TmapFile *file, const TmapReader *reader, GError **error)
{
  g_autoptr (TmapMap) map = tmap_map_new ("town");
  static const TmapTraits traits = { .misfit = "a Tilemap Town map" };
  map->traits = &traits;
  g_auto (Town) town = { .map = map, .base = file->location, .tileset = tmap_tileset_new () };
  town.library = tmap_town_library_new (map, reader);
  map->background = 0xff000000;
  map->grid.tile_px = town.tileset->tile_px = (TmapSize){ TILE_PX, TILE_PX };
  g_ptr_array_add (map->tilesets, town.tileset);

  Span text = get_text (file->bytes);
  if (!check_limits (text, error) || !apply_resources_files (&town, reader, error))
    return NULL;
  for (town.line = 1; text.start < text.end; town.line++)
    if (!apply_line (&town, take_line (&text), error))
      return NULL;
  if (town.board == NULL)
    return tmap_fail_null (error, TMAP_ERROR_INVALID, "%s%sexpected a MAI message, which gives a Town map its size",
                           map->warnings->len > 0 ? (const char *) map->warnings->pdata[0] : "",
                           map->warnings->len > 0 ? "; " : "");
  if (!tmap_town_board_make_layers (town.board, map, use_tile, &town, error)
      || !tmap_town_library_finish (town.library, error))
    return NULL;
  return g_steal_pointer (&map);
}

static gboolean
recognises_town (GBytes *bytes, G_GNUC_UNUSED const TmapReader *reader)
{
  Span text = get_text (bytes);
  if (starts_with (text, EXPORT_HEADING))
    return TRUE;
  for (gboolean is_first = TRUE; text.start < text.end; is_first = FALSE)
    {
      Span line = take_line (&text);
      const Message *message = find_message (&line);
      if (message != NULL && (is_first || message->apply == apply_map_info))
        return TRUE;
    }
  return FALSE;
}

const TmapFormat tmap_format_town = { .recognises = recognises_town, .read = read_town };
