#include "table/pack.h"

#include "base/error.h"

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
tmap_pack_match (const GRegex *pattern, const char *text)
{
  g_autoptr (GMatchInfo) match = NULL;
  if (!g_regex_match (pattern, text, 0, &match))
    return NULL;
  int n_parts = g_regex_get_capture_count (pattern) + 1;
  GStrv parts = g_new0 (char *, n_parts + 1);
  for (int i = 0; i < n_parts; i++)
    parts[i] = i < g_match_info_get_match_count (match) ? g_match_info_fetch (match, i) : g_strdup ("");
  return parts;
}
