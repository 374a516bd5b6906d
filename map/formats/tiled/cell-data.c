#include "map/formats/tiled/cell-data.h"

#include "base/error.h"
#include "base/text.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#define QUOTED_CHARS 20
#define ZLIB_OR_GZIP (MAX_WBITS + 32)

/* Expands @input into @output and sets *@size, which comes in as the room there: to more than that if it overflows. */
typedef gboolean (*ExpandFunc) (const guint8 *input, gsize length, void *output, gsize *size);

static gboolean
refuse_count (gsize n_found, gsize n_cells, GError **error)
{
  return tmap_fail (error, TMAP_ERROR_INVALID, "the data holds %zu cells; expected %zu (width x height)", n_found,
                    n_cells);
}

static gboolean
refuse_value (const char *text, const char *end, gsize index, GError **error)
{
  g_autofree char *value = g_strndup (text, MIN (end - text, QUOTED_CHARS));
  value[strcspn (value, ", \r\n")] = '\0';
  g_autofree char *clean = tmap_text_clean (value, QUOTED_CHARS);
  return tmap_fail (error, TMAP_ERROR_INVALID, "cell %zu of the data is '%s'; expected a number from 0 to %u",
                    index + 1, clean, G_MAXUINT32);
}

static const char *
skip_space (const char *p, const char *end)
{
  while (p < end && (*p == ' ' || *p == '\n' || *p == '\r' || *p == '\t'))
    p++;
  return p;
}

/* @lacked_commas is NULL for CSV, which is held to its syntax. */
static gboolean
decode_numbers (const char *p, const char *end, gboolean *lacked_commas, TmapCellData cells, GError **error)
{
  gboolean is_array = lacked_commas != NULL;
  gsize n_found = 0;
  for (p = skip_space (p, end); p < end; p = skip_space (p, end))
    {
      const char *start = p;
      guint64 value = 0;
      for (; p < end && (guint) (*p - '0') <= 9 && value <= G_MAXUINT32; p++)
        value = value * 10 + (*p - '0');
      if (p == start || value > G_MAXUINT32)
        return refuse_value (start, end, n_found, error);
      if (G_UNLIKELY (p < end && *p != ','))
        {
          /* Some JSON writers give every number a fraction. */
          for (gboolean is_fraction = is_array && *p == '.'; is_fraction;)
            is_fraction = ++p < end && *p == '0';
          const char *after = p;
          p = skip_space (p, end);
          if (p < end && *p != ',')
            {
              if (p == after)
                return refuse_value (start, end, n_found, error);
              if (!is_array)
                return tmap_fail (error, TMAP_ERROR_INVALID, "no comma follows cell %zu of the data", n_found + 1);
              *lacked_commas = TRUE;
            }
        }
      p += p < end && *p == ',';
      if (n_found < cells.n_cells)
        cells.values[n_found] = (guint32) value;
      n_found++;
    }
  return n_found == cells.n_cells || refuse_count (n_found, cells.n_cells, error);
}

GBytes *
tmap_cell_data_decode_base64 (const char *text, gsize length, GError **error)
{
  /* GLib skips whatever it does not know, and drops a tail that is not padded. */
  gsize n_digits = 0, n_pads = 0;
  for (gsize i = 0; i < length; i++)
    if (text[i] == '=')
      n_pads++;
    else if (n_pads == 0 && (g_ascii_isalnum (text[i]) || text[i] == '+' || text[i] == '/'))
      n_digits++;
    else if (!g_ascii_isspace (text[i]))
      return tmap_fail_null (error, TMAP_ERROR_INVALID, "the data is not base64: see its character %zu", i + 1);
  if (n_digits % 4 == 1)
    return tmap_fail_null (error, TMAP_ERROR_INVALID, "the base64 data is cut short");

  guchar *bytes = g_malloc (length / 4 * 3 + 6);
  int state = 0;
  guint save = 0;
  gsize size = g_base64_decode_step (text, length, bytes, &state, &save);
  g_base64_decode_step ("==", 2, bytes + size, &state, &save);
  return g_bytes_new_take (bytes, n_digits * 3 / 4);
}

static gboolean
expand_plain (const guint8 *input, gsize length, void *output, gsize *size)
{
  if (length > 0 && length == *size)
    memcpy (output, input, length);
  *size = length;
  return TRUE;
}

static gboolean
expand_zlib (const guint8 *input, gsize length, void *output, gsize *size)
{
  guint8 spare = 0;
  z_stream stream = {
    .next_in = input, .avail_in = length, .next_out = *size > 0 ? output : &spare, .avail_out = *size
  };
  if (inflateInit2 (&stream, ZLIB_OR_GZIP) != Z_OK)
    return FALSE;
  int status = inflate (&stream, Z_FINISH);
  if (status == Z_BUF_ERROR && stream.avail_out == 0)
    {
      stream.next_out = &spare;
      stream.avail_out = 1;
      status = inflate (&stream, Z_FINISH);
    }
  gboolean overflowed = stream.total_out > *size;
  *size = stream.total_out;
  inflateEnd (&stream);
  return status == Z_STREAM_END || overflowed;
}

static gboolean
expand_zstd (const guint8 *input, gsize length, void *output, gsize *size)
{
  gsize result = ZSTD_decompress (output, *size, input, length);
  gboolean overflowed = ZSTD_getErrorCode (result) == ZSTD_error_dstSize_tooSmall;
  *size = overflowed ? *size + 1 : result;
  return overflowed || !ZSTD_isError (result);
}

static const struct
{
  const char *name;
  ExpandFunc expand;
} compressions[] = {
  { .name = "", .expand = expand_plain },
  { .name = "zlib", .expand = expand_zlib },
  { .name = "gzip", .expand = expand_zlib },
  { .name = "zstd", .expand = expand_zstd },
};

static gboolean
refuse_word (const char *field, const char *word, const char *expected, GError **error)
{
  g_autofree char *clean = tmap_text_clean (word, QUOTED_CHARS);
  return tmap_fail (error, TMAP_ERROR_INVALID, "the %s is '%s'; expected %s", field, clean, expected);
}

static gboolean
decode_binary (const char *text, gsize length, const char *compression, TmapCellData cells, GError **error)
{
  gsize row = 0;
  while (row < G_N_ELEMENTS (compressions) && !g_str_equal (compression, compressions[row].name))
    row++;
  if (row == G_N_ELEMENTS (compressions))
    return refuse_word ("compression", compression, "zlib, gzip, zstd or none", error);
  g_autoptr (GBytes) input = tmap_cell_data_decode_base64 (text, length, error);
  if (input == NULL)
    return FALSE;

  gsize room = cells.n_cells * sizeof (guint32), size = room;
  if (!compressions[row].expand (g_bytes_get_data (input, NULL), g_bytes_get_size (input), cells.values, &size))
    return tmap_fail (error, TMAP_ERROR_INVALID, "the %s data is damaged or cut short", compression);
  if (size > room && *compression != '\0')
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the %s data inflates to more than the %zu cells expected", compression,
                      cells.n_cells);
  if (size % sizeof (guint32) != 0)
    return tmap_fail (error, TMAP_ERROR_INVALID, "the data holds %zu bytes; expected %zu cells of 4 bytes", size,
                      cells.n_cells);
  if (size != room)
    return refuse_count (size / sizeof (guint32), cells.n_cells, error);
#if G_BYTE_ORDER != G_LITTLE_ENDIAN
  for (gsize i = 0; i < cells.n_cells; i++)
    cells.values[i] = GUINT32_FROM_LE (cells.values[i]);
#endif
  return TRUE;
}

gboolean
tmap_cell_data_decode (TmapCellFormat *format, GBytes *text, TmapCellData cells, GError **error)
{
  gsize length = text != NULL ? g_bytes_get_size (text) : 0;
  const char *start = length > 0 ? g_bytes_get_data (text, NULL) : "";
  const char *encoding = format->encoding, *compression = format->compression;
  gboolean is_array = g_strcmp0 (encoding, TMAP_NODE_ARRAY_ENCODING) == 0;
  if (encoding == NULL || *encoding == '\0' || is_array || g_str_equal (encoding, "csv"))
    return decode_numbers (start, start + length, is_array ? &format->lacked_commas : NULL, cells, error);
  if (g_str_equal (encoding, "base64"))
    return decode_binary (start, length, compression != NULL ? compression : "", cells, error);
  return refuse_word ("encoding", encoding, "csv or base64", error);
}
