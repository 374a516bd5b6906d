#include "map/formats/growtopia/notes.h"

#include "map/formats/growtopia/dump.h"
#include "map/formats/growtopia/words.h"

#include <string.h>

#define ITEM_WORD "item "

static void
describe_map (gconstpointer notes, gboolean with_ids, GPtrArray **facts)
{
  tmap_world_describe (notes, with_ids, facts);
}

static void
describe_cell (gconstpointer notes, TmapCell cell, gboolean with_ids, GPtrArray **facts)
{
  tmap_world_describe_cell (notes, cell, with_ids, facts);
}

static gboolean
has_item (const TmapWorld *world, const TmapWorldRecord *record, TmapCell cell, const char *query)
{
  guint64 item = 0;
  query += g_str_has_prefix (query, ITEM_WORD) ? strlen (ITEM_WORD) : 0;
  if (!g_ascii_isdigit (*query) || !g_ascii_string_to_unsigned (query, 10, 1, G_MAXUINT16, &item, NULL))
    return FALSE;
  guint n_drops = 0;
  const TmapDrop *drops = tmap_world_get_drops (world, cell, &n_drops);
  for (guint i = 0; i < n_drops; i++)
    if (drops[i].item == item)
      return TRUE;
  return record->fg == item || record->bg == item;
}

static gboolean
has_label (const TmapWorld *world, const TmapWorldRecord *record, const char *query)
{
  TmapExtra extra;
  if (!tmap_world_get_extra (world, record, &extra))
    return FALSE;
  for (const TmapExtraValue *value = extra.values; value < extra.values + extra.n_values; value++)
    {
      if (value->kind != TMAP_ITEM_TEXT)
        continue;
      g_autofree char *label = tmap_world_clean_label (value->data, value->n_items);
      g_autofree char *folded = g_utf8_casefold (label, -1);
      if (strstr (folded, query) != NULL)
        return TRUE;
    }
  return g_ascii_strcasecmp (tmap_extra_get_type_name (extra.type), query) == 0;
}

static gboolean
matches (gconstpointer notes, TmapCell cell, const char *query)
{
  const TmapWorldRecord *record = tmap_world_get_record (notes, cell);
  return record != NULL && (has_item (notes, record, cell, query) || has_label (notes, record, query));
}

/* The small, big, huge and builder's locks. */
static gboolean
locks_only_an_area (guint item)
{
  return item == 202 || item == 204 || item == 206 || item == 4994;
}

static gboolean
is_locked_from (const TmapWorldRecord *record, guint index)
{
  return (record->flags & TMAP_RECORD_LOCKED) != 0 && record->lock == index;
}

/* Each tile of an area names its lock. None names a world lock, which controls all the rest. */
static GArray *
list_area (gconstpointer notes, TmapCell cell)
{
  const TmapWorld *world = notes;
  const TmapWorldRecord *lock = tmap_world_get_record (world, cell);
  if (lock == NULL || lock->extra_type != TMAP_EXTRA_LOCK)
    return NULL;
  const TmapWorldRecord *records = &g_array_index (world->records, TmapWorldRecord, 0);
  guint index = (guint) (lock - records);
  gboolean is_world_lock = !locks_only_an_area (lock->fg);
  for (guint i = 0; is_world_lock && i < world->records->len; i++)
    is_world_lock = !is_locked_from (&records[i], index);

  GArray *area = g_array_new (FALSE, FALSE, sizeof (TmapCell));
  for (guint i = 0; i < world->records->len; i++)
    {
      gboolean is_in_an_area = (records[i].flags & TMAP_RECORD_LOCKED) != 0 || locks_only_an_area (records[i].fg);
      TmapCell member = tmap_world_get_cell (world, i);
      if (i == index || (is_world_lock ? !is_in_an_area : is_locked_from (&records[i], index)))
        g_array_append_val (area, member);
    }
  return area;
}

static char *
dump_cells (gconstpointer notes)
{
  return tmap_world_dump (notes);
}

static void
free_notes (gpointer notes)
{
  tmap_world_free (notes);
}

const TmapNotesClass tmap_world_notes_class = {
  .describe_map = describe_map,
  .describe_cell = describe_cell,
  .matches = matches,
  .list_area = list_area,
  .dump_cells = dump_cells,
  .free = free_notes,
};
