#include "map/plain-notes.h"

#define CHUNK_BYTES 1024
#define MOST_FACTS_A_CELL 64

typedef struct
{
  TmapRect cells;
  const char *name, *value;
} Area;

typedef struct
{
  GPtrArray *facts;
  GArray *areas;
  GStringChunk *texts;
} Notes;

static void
describe_map (gconstpointer data, gboolean with_ids, GPtrArray **facts)
{
  const Notes *notes = data;
  for (guint i = 0; notes->facts != NULL && i < notes->facts->len; i++)
    {
      const TmapFact *fact = g_ptr_array_index (notes->facts, i);
      tmap_facts_add (facts, fact->name, "%s", fact->value);
    }
}

static void
describe_cell (gconstpointer data, TmapCell cell, gboolean with_ids, GPtrArray **facts)
{
  const Notes *notes = data;
  for (guint i = 0, n_found = 0; i < notes->areas->len && n_found < MOST_FACTS_A_CELL; i++)
    {
      const Area *area = &g_array_index (notes->areas, Area, i);
      if (!tmap_rect_contains (area->cells, cell))
        continue;
      tmap_facts_add (facts, area->name, "%s", area->value);
      n_found++;
    }
}

static void
free_notes (gpointer data)
{
  Notes *notes = data;
  g_clear_pointer (&notes->facts, g_ptr_array_unref);
  g_array_unref (notes->areas);
  g_string_chunk_free (notes->texts);
  g_free (notes);
}

static Notes *
ensure_notes (TmapMap *map)
{
  static const TmapNotesClass class = { .describe_map = describe_map,
                                        .describe_cell = describe_cell,
                                        .free = free_notes };
  if (map->notes == NULL)
    {
      Notes notes = { NULL, g_array_new (FALSE, FALSE, sizeof (Area)), g_string_chunk_new (CHUNK_BYTES) };
      map->notes_class = &class;
      map->notes = g_memdup2 (&notes, sizeof notes);
    }
  return map->notes;
}

GPtrArray **
tmap_plain_notes_get_facts (TmapMap *map)
{
  return &ensure_notes (map)->facts;
}

void
tmap_plain_notes_add_area (TmapMap *map, TmapRect cells, const char *name, const char *value)
{
  Notes *notes = ensure_notes (map);
  Area area = { cells, g_string_chunk_insert_const (notes->texts, name),
                g_string_chunk_insert_const (notes->texts, value) };
  g_array_append_val (notes->areas, area);
}
