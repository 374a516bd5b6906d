#include "map/formats/defs.h"

#include "base/error.h"
#include "base/limits.h"
#include "map/formats/defs-tile.h"

/* Accepts a number only in the form that a value's default name has. */
static gboolean
parse_value (const char *text, guint32 *value)
{
  guint64 number = 0;
  if ((text[0] == '0' && text[1] != '\0') || !g_ascii_isdigit (text[0])
      || !g_ascii_string_to_unsigned (text, 10, 0, TMAP_ID_MASK - 1, &number, NULL))
    return FALSE;
  *value = (guint32) number;
  return TRUE;
}

static void
name_by_value (TmapTile *tile, guint32 value)
{
  if (tile->name == NULL)
    tile->name = g_strdup_printf ("%u", value);
}

gboolean
tmap_defs_read (const TmapFile *file, const TmapReader *reader, TmapMap *map, TmapTileset *tileset, GError **error)
{
  gsize length = 0;
  const char *text = g_bytes_get_data (file->bytes, &length);
  g_autoptr (TmapJson) root = tmap_json_parse (text, length, error);
  if (root == NULL)
    return FALSE;
  if (!tmap_json_is (root, TMAP_JSON_OBJECT))
    return tmap_fail (error, TMAP_ERROR_INVALID,
                      "found a JSON array; expected an object from cell value to definition");
  if (tmap_json_count_members (root) > TMAP_MAX_DEFINITIONS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "there are more tile definitions than the limit of %d",
                      TMAP_MAX_DEFINITIONS);

  g_autoptr (TmapSheetIndex) sheets = tmap_sheet_index_new (map, reader);
  tmap_sheet_index_bind (sheets, "0", tileset->sheet);
  g_autoptr (GArray) borrowed = g_array_new (FALSE, FALSE, sizeof (guint32));
  TmapDefsPlace place = { .map = map, .sheets = sheets, .base = file->location, .is_for_tag = TRUE };
  const TmapJson *definition = NULL;
  TMAP_JSON_FOREACH (root, place.label, definition)
    {
      guint32 value = 0;
      if (!parse_value (place.label, &value))
        {
          tmap_map_warn (map, "the definition '%.80s' is skipped: expected a cell value, in decimal, as its key",
                         place.label);
          continue;
        }
      TmapTile *tile = tmap_defs_read_tile (&place, definition, tileset, value);
      if (tile == NULL)
        continue;
      guint32 other = 0;
      if (tile->name != NULL && parse_value (tile->name, &other))
        g_array_append_val (borrowed, other);
      name_by_value (tile, value);
    }

  /* Every value has a name, but one without an entry needs it spelled out only where another tile goes by it too. */
  for (guint i = 0; i < borrowed->len; i++)
    {
      guint32 value = g_array_index (borrowed, guint32, i);
      name_by_value (tmap_tileset_ensure_tile (tileset, value), value);
    }
  return tmap_sheet_index_check (sheets, error);
}
