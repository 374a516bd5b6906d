#include "map/formats/growtopia/dump.h"

/* The text is written directly: a tree of JSON values for a long stream would take many times the memory. */

static void
append_number (GString *json, const char *prefix, gint64 number)
{
  char digits[24];
  g_snprintf (digits, sizeof digits, "%" G_GINT64_FORMAT, number);
  g_string_append (g_string_append (json, prefix), digits);
}

static void
append_bytes (GString *json, const guint8 *bytes, gsize length, gboolean as_text)
{
  static const char hex[] = "0123456789abcdef";
  g_string_append_c (json, '"');
  for (gsize i = 0; i < length; i++)
    {
      char digits[] = { hex[bytes[i] >> 4], hex[bytes[i] & 15], '\0' };
      if (as_text && g_ascii_isprint (bytes[i]) && bytes[i] != '"' && bytes[i] != '\\')
        g_string_append_c (json, (char) bytes[i]);
      else
        g_string_append (g_string_append (json, as_text ? "\\u00" : ""), digits);
    }
  g_string_append_c (json, '"');
}

/* Returns the bytes after the numbers. */
static const guint8 *
append_numbers (GString *json, const guint8 *bytes, guint n_numbers)
{
  for (guint i = 0; i < n_numbers; i++, bytes += 4)
    append_number (json, i == 0 ? "[" : ", ", tmap_little_endian (bytes, 4));
  g_string_append_c (json, ']');
  return bytes;
}

static const guint8 *
append_npc (GString *json, const guint8 *bytes)
{
  bytes = append_numbers (g_string_append (json, "{\"values\": "), bytes, TMAP_EXTRA_NPC_VALUES);
  guint32 n_points = tmap_little_endian (bytes, 4);
  bytes += 4;
  g_string_append (json, ", \"points\": [");
  for (guint32 i = 0; i < n_points; i++)
    bytes = append_numbers (g_string_append (json, i > 0 ? ", " : ""), bytes, 2);
  g_string_append (json, "]}");
  return bytes;
}

static void
append_list (GString *json, const TmapExtraValue *value)
{
  const guint8 *npc = value->data;
  g_string_append_c (json, '[');
  for (guint32 i = 0; i < value->n_items; i++)
    {
      g_string_append (json, i > 0 ? ", " : "");
      if (value->kind == TMAP_ITEM_NPC)
        npc = append_npc (json, npc);
      else if (value->kind == TMAP_ITEM_COMMAND)
        append_bytes (json, value->data + (gsize) i * TMAP_EXTRA_COMMAND_BYTES, TMAP_EXTRA_COMMAND_BYTES, FALSE);
      else
        append_number (json, "", tmap_extra_value_get_number (value, i));
    }
  g_string_append_c (json, ']');
}

static void
append_extra (GString *json, const TmapExtra *extra)
{
  append_number (json, ", \"extra\": {\"type\": ", extra->type);
  for (const TmapExtraValue *value = extra->values; value < extra->values + extra->n_values; value++)
    {
      g_string_append_printf (json, ", \"%s\": ", value->name);
      if (value->kind == TMAP_ITEM_TEXT || value->kind == TMAP_ITEM_OPAQUE)
        append_bytes (json, value->data, value->n_items, value->kind == TMAP_ITEM_TEXT);
      else if (value->is_list)
        append_list (json, value);
      else
        append_number (json, "", tmap_extra_value_get_number (value, 0));
    }
  g_string_append_c (json, '}');
}

static void
append_record (GString *json, const TmapWorld *world, const TmapWorldRecord *record)
{
  append_number (json, "{\"offset\": ", record->offset);
  append_number (json, ", \"fg\": ", record->fg);
  append_number (json, ", \"bg\": ", record->bg);
  append_number (json, ", \"parent\": ", record->parent);
  append_number (json, ", \"flags\": ", record->flags);
  if (record->flags & TMAP_RECORD_LOCKED)
    append_number (json, ", \"lock\": ", record->lock);
  TmapExtra extra;
  if (tmap_world_get_extra (world, record, &extra))
    append_extra (json, &extra);
  if (record->properties_offset != 0)
    {
      const guint8 *block = (const guint8 *) g_bytes_get_data (world->bytes, NULL) + record->properties_offset;
      append_bytes (g_string_append (json, ", \"properties\": "), block + 4, tmap_little_endian (block, 4), FALSE);
    }
  g_string_append_c (json, '}');
}

char *
tmap_world_dump (const TmapWorld *world)
{
  GString *json = g_string_new ("[");
  for (guint i = 0; i < world->records->len; i++)
    append_record (g_string_append (json, i > 0 ? ",\n" : "\n"), world,
                   &g_array_index (world->records, TmapWorldRecord, i));
  return g_string_free (g_string_append (json, "\n]"), FALSE);
}
