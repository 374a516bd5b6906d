#include "map/cell-name.h"

#include "base/limits.h"

#define N_LETTERS 26

char *
tmap_column_dup_name (int column)
{
  GString *name = g_string_new (NULL);
  for (; column >= 0; column = column / N_LETTERS - 1)
    g_string_prepend_c (name, (char) ('a' + column % N_LETTERS));
  return g_string_free (name, FALSE);
}

char *
tmap_cell_dup_name (TmapCell cell)
{
  g_autofree char *column = tmap_column_dup_name (cell.x);
  return g_strdup_printf ("%s%d", column, cell.y + 1);
}

gboolean
tmap_cell_parse (const char *text, TmapCell *cell)
{
  gint64 column = 0;
  guint64 row = 0;
  for (; g_ascii_isalpha (*text) && column <= TMAP_MAX_COORDINATE; text++)
    column = column * N_LETTERS + g_ascii_tolower (*text) - 'a' + 1;
  if (column == 0 || column > TMAP_MAX_COORDINATE
      || !g_ascii_string_to_unsigned (text, 10, 1, TMAP_MAX_COORDINATE, &row, NULL))
    return FALSE;
  *cell = (TmapCell){ (int) column - 1, (int) row - 1 };
  return TRUE;
}
