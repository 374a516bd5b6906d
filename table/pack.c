#include "table/pack.h"

#include "base/error.h"

#include <string.h>
#include <zlib.h>

#define MEMORY_LEVEL 8

char *
tmap_pack (gconstpointer data, gsize size)
{
  z_stream stream = { .next_in = (Bytef *) data, .avail_in = size };
  deflateInit2 (&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS, MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
  stream.avail_out = deflateBound (&stream, size);
  g_autofree guint8 *packed = stream.next_out = g_malloc (stream.avail_out);
  deflate (&stream, Z_FINISH);
  deflateEnd (&stream);
  return g_base64_encode (packed, stream.total_out);
}

gpointer
tmap_unpack (const char *word, gsize most, gsize *size, GError **error)
{
  gsize n_packed = 0;
  g_autofree guint8 *packed = g_base64_decode (word, &n_packed);
  g_autofree guint8 *data = g_malloc (most + 1);
  z_stream stream = { .next_in = packed, .avail_in = n_packed, .next_out = data, .avail_out = most + 1 };
  inflateInit2 (&stream, -MAX_WBITS);
  int status = inflate (&stream, Z_FINISH);
  inflateEnd (&stream);
  if (status != Z_STREAM_END || stream.total_out > most)
    return tmap_fail_null (error, TMAP_ERROR_INVALID,
                           "the table's data is damaged; expected Base64 of at most %zu deflated bytes", most);
  *size = stream.total_out;
  data[*size] = 0;
  return g_steal_pointer (&data);
}

guint8 *
tmap_unpack_mask (const char *word, gsize n_cells, GError **error)
{
  gsize size = 0;
  g_autofree guint8 *mask = tmap_unpack (word, n_cells, &size, error);
  if (mask != NULL && size != n_cells)
    return tmap_fail_null (error, TMAP_ERROR_INVALID, "the fog has %zu cells; expected %zu", size, n_cells);
  for (gsize i = 0; i < size; i++)
    mask[i] = mask[i] != 0;
  return g_steal_pointer (&mask);
}

GStrv
tmap_unpack_rows (const char *word, guint most_rows, gsize row_bytes, const char *plural, GError **error)
{
  gsize size = 0;
  g_autofree char *text = word != NULL ? tmap_unpack (word, most_rows * row_bytes, &size, error) : g_strdup ("");
  if (text == NULL)
    return NULL;
  if (size > 0 && text[--size] != '\n')
    return tmap_fail_null (error, TMAP_ERROR_INVALID, "the list of %s is damaged; expected one a line", plural);
  text[size] = '\0';
  g_auto (GStrv) rows = g_strsplit (text, "\n", (int) most_rows + 1);
  if (g_strv_length (rows) > most_rows)
    return tmap_fail_null (error, TMAP_ERROR_LIMIT, "there are more %s than the limit of %u", plural, most_rows);
  return g_steal_pointer (&rows);
}

gpointer
tmap_sorted_find (GArray *array, gconstpointer like, GCompareFunc compare)
{
  return array->len > 0 ? bsearch (like, array->data, array->len, g_array_get_element_size (array), compare) : NULL;
}

void
tmap_sorted_put (GArray *array, gconstpointer element, GCompareFunc compare)
{
  gsize size = g_array_get_element_size (array);
  gpointer same = tmap_sorted_find (array, element, compare);
  guint index = array->len;
  while (same == NULL && index > 0 && compare (array->data + (index - 1) * size, element) > 0)
    index--;
  if (same != NULL)
    memmove (same, element, size);
  else
    g_array_insert_vals (array, index, element, 1);
}

gboolean
tmap_take_text (const char **text, const char *expected)
{
  gboolean is_there = g_str_has_prefix (*text, expected);
  *text += is_there ? strlen (expected) : 0;
  return is_there;
}

gboolean
tmap_take_number (const char **text, gsize most_digits, guint64 *number)
{
  gsize n_digits = strspn (*text, "0123456789");
  if (n_digits == 0 || n_digits > most_digits)
    return FALSE;
  *number = g_ascii_strtoull (*text, NULL, 10);
  *text += n_digits;
  return TRUE;
}
