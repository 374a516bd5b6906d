#include "map/formats/defs-sheets.h"

#include "base/error.h"
#include "base/limits.h"
#include "map/text-tree.h"

typedef struct
{
  char *reference;
  const char *base;
  int sheet; /* TMAP_NO_SHEET until it is used */
  gboolean is_used;
} Entry;

struct TmapSheetIndex
{
  TmapMap *map;
  const TmapReader *reader;
  GTree *announced;      /* id to Entry */
  GHashTable *locations; /* resolved location, lent by the map, to the index of its sheet */
  Entry last;            /* the latest sheet that was named by location: most files name one again and again */
  int missing;           /* the one sheet that stands for all that cannot be found */
  gboolean is_over_limit;
};

static void
free_entry (gpointer data)
{
  Entry *entry = data;
  g_free (entry->reference);
  g_free (entry);
}

TmapSheetIndex *
tmap_sheet_index_new (TmapMap *map, const TmapReader *reader)
{
  TmapSheetIndex *index = g_new (TmapSheetIndex, 1);
  *index = (TmapSheetIndex){
    .map = map,
    .reader = reader,
    .announced = tmap_text_tree_new (free_entry),
    .locations = g_hash_table_new (g_str_hash, g_str_equal),
    .missing = TMAP_NO_SHEET,
  };
  return index;
}

void
tmap_sheet_index_free (TmapSheetIndex *index)
{
  g_tree_unref (index->announced);
  g_hash_table_unref (index->locations);
  g_free (index->last.reference);
  g_free (index);
}

char *
tmap_defs_dup_id (const TmapJson *value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  if (tmap_json_is (value, TMAP_JSON_INTEGER))
    return g_strdup_printf ("%" G_GINT64_FORMAT, tmap_json_to_integer (value));
  if (tmap_json_is (value, TMAP_JSON_REAL))
    return g_strdup (g_ascii_dtostr (text, sizeof text, tmap_json_to_real (value)));
  return g_strdup (tmap_json_to_text (value));
}

static void
add_entry (TmapSheetIndex *index, const char *id, Entry entry)
{
  g_tree_replace (index->announced, g_strdup (id), g_memdup2 (&entry, sizeof entry));
}

void
tmap_sheet_index_announce (TmapSheetIndex *index, const char *id, const char *reference, const char *base)
{
  add_entry (index, id, (Entry){ g_strdup (reference), base, TMAP_NO_SHEET, FALSE });
}

void
tmap_sheet_index_bind (TmapSheetIndex *index, const char *id, int sheet)
{
  add_entry (index, id, (Entry){ .sheet = sheet });
}

static int
get_missing (TmapSheetIndex *index)
{
  if (index->missing == TMAP_NO_SHEET)
    index->missing = tmap_map_add_sheet (index->map, NULL);
  return index->missing;
}

static int
add_sheet (TmapSheetIndex *index, const char *reference, const char *base)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *location = tmap_reader_resolve (index->reader, base, reference, &error);
  if (location == NULL)
    {
      tmap_map_warn (index->map, "a sheet is missing, so its tiles are not drawn: %s", error->message);
      return get_missing (index);
    }
  gpointer known = NULL;
  if (g_hash_table_lookup_extended (index->locations, location, NULL, &known))
    return GPOINTER_TO_INT (known);
  if (g_hash_table_size (index->locations) == TMAP_MAX_REFERENCED_FILES)
    {
      index->is_over_limit = TRUE;
      return get_missing (index);
    }
  int sheet = tmap_map_add_sheet (index->map, location);
  g_hash_table_insert (index->locations, tmap_map_get_sheet (index->map, sheet)->location, GINT_TO_POINTER (sheet));
  return sheet;
}

static int
find_sheet (TmapSheetIndex *index, const TmapJson *value, const char *base)
{
  g_autofree char *id = tmap_defs_dup_id (value);
  Entry *entry = g_tree_lookup (index->announced, id);
  if (entry == NULL && !tmap_json_is (value, TMAP_JSON_STRING))
    {
      tmap_map_warn (index->map, "sheet %s is missing, so its tiles are not drawn: nothing says where it is", id);
      return get_missing (index);
    }
  if (entry == NULL)
    {
      entry = &index->last;
      if (entry->base != base || g_strcmp0 (entry->reference, id) != 0)
        {
          g_free (entry->reference);
          *entry = (Entry){ g_steal_pointer (&id), base, TMAP_NO_SHEET, FALSE };
        }
    }
  entry->is_used = TRUE;
  if (entry->sheet == TMAP_NO_SHEET && entry->reference != NULL && !index->is_over_limit)
    entry->sheet = add_sheet (index, entry->reference, entry->base);
  return entry->sheet != TMAP_NO_SHEET ? entry->sheet : get_missing (index);
}

static int
to_coordinate (const TmapJson *value)
{
  return (int) CLAMP (tmap_json_to_real (value), -TMAP_MAX_COORDINATE, TMAP_MAX_COORDINATE);
}

gboolean
tmap_sheet_index_read_pic (TmapSheetIndex *index, const TmapJson *value, const char *base, TmapPic *pic)
{
  const TmapJson *sheet = tmap_json_get_item (value, 0), *x = tmap_json_get_item (value, 1),
                 *y = tmap_json_get_item (value, 2);
  if (!(tmap_json_is_number (sheet) || tmap_json_is (sheet, TMAP_JSON_STRING)) || !tmap_json_is_number (x)
      || !tmap_json_is_number (y))
    return FALSE;
  *pic = (TmapPic){ TMAP_PIC_AT, find_sheet (index, sheet, base), to_coordinate (x), to_coordinate (y) };
  return TRUE;
}

gboolean
tmap_sheet_index_is_used (const TmapSheetIndex *index, const char *id)
{
  const Entry *entry = g_tree_lookup (index->announced, id);
  return entry != NULL && entry->is_used;
}

gboolean
tmap_sheet_index_check (const TmapSheetIndex *index, GError **error)
{
  return !index->is_over_limit
         || tmap_fail (error, TMAP_ERROR_LIMIT, "the tiles name more sheets than the limit of %d",
                       TMAP_MAX_REFERENCED_FILES);
}
