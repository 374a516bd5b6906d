/* Maps for tests, read from text. */
#pragma once

#include "map/formats/formats.h"
#include "tests/unit/suite.h"

/* JSON is easier to read in C with ' for its quotes. */
static inline GBytes *
tmap_test_json (const char *text)
{
  return g_bytes_new_take (g_strdelimit (g_strdup (text), "'", '"'), strlen (text));
}

static inline TmapMap *
tmap_test_try_town (const char *text, const TmapReader *reader, GError **error)
{
  g_autoptr (GBytes) bytes = tmap_test_json (text);
  return tmap_formats_read (&(TmapFile){ bytes, "/maps/test.town" }, reader, error);
}

static inline TmapMap *
tmap_test_read_town (const char *text)
{
  g_autoptr (GError) error = NULL;
  TmapMap *map = tmap_test_try_town (text, &(TmapReader){ 0 }, &error);
  tmap_assert_no_error (error);
  return map;
}

static inline guint32
tmap_test_get_id (const TmapMap *map, guint layer, int x, int y)
{
  return tmap_cells_get (tmap_map_get_layer (map, layer)->cells, x, y);
}

/* One a line. */
static inline char *
tmap_test_dup_warnings (const TmapMap *map)
{
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < map->warnings->len; i++)
    g_string_append_printf (text, "%s\n", (const char *) g_ptr_array_index (map->warnings, i));
  return g_string_free (text, FALSE);
}

/* The numbers of a file in tests/data, row after row, without its comment lines. */
static inline GArray *
tmap_test_read_table (const char *name)
{
  g_autofree char *path = g_build_filename (SRCDIR, "tests", "data", name, NULL);
  g_autofree char *text = NULL;
  ck_assert (g_file_get_contents (path, &text, NULL, NULL));
  GArray *numbers = g_array_new (FALSE, FALSE, sizeof (gint64));
  for (char *next = text; *next != '\0'; next += strspn (next, "\t\n"))
    {
      if (*next == '#')
        next += strcspn (next, "\n");
      else
        g_array_append_vals (numbers, &(gint64){ g_ascii_strtoll (next, &next, 10) }, 1);
    }
  return numbers;
}
