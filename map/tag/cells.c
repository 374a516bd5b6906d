#include "map/tag/cells.h"

#include "base/error.h"
#include "base/text.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#define BASE64_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
#define QUOTED_CHARS 20

static gboolean
refuse_digit (const char *digits, gsize index, const char *expected, GError **error)
{
  g_autofree char *rest = g_strndup (digits + index, 4);
  g_autofree char *valid = g_utf8_make_valid (rest, -1);
  *g_utf8_next_char (valid) = '\0';
  g_autofree char *quoted = tmap_text_clean (valid, 0);
  return tmap_fail (error, TMAP_ERROR_INVALID, "character %zu of the content is '%s'; expected %s", index + 1, quoted,
                    expected);
}

/* @n_units are digits or bytes, of which a cell takes @per_cell. */
static gboolean
check_count (const TmapEncoding *self, gsize n_units, gsize per_cell, gsize n_cells, GError **error)
{
  if (n_units == n_cells * per_cell)
    return TRUE;
  return tmap_fail (error, TMAP_ERROR_INVALID, "the %s content holds %zu cells%s; expected %zu, to fill mapSize",
                    self->name, n_units / per_cell, n_units % per_cell != 0 ? " and part of another" : "", n_cells);
}

static gboolean
decode_hex (const TmapEncoding *self, const char *digits, guint16 *cells, gsize n_cells, GError **error)
{
  gsize per_cell = self->bits / 4, length = strspn (digits, "0123456789abcdefABCDEF");
  if (digits[length] != '\0')
    return refuse_digit (digits, length, "a hex digit", error);
  if (!check_count (self, length, per_cell, n_cells, error))
    return FALSE;
  for (gsize i = 0; i < length; i++)
    cells[i / per_cell] = (guint16) (cells[i / per_cell] << 4 | g_ascii_xdigit_value (digits[i]));
  return TRUE;
}

static char *
encode_hex (const TmapEncoding *self, const guint16 *cells, gsize n_cells, TmapEffort effort)
{
  char *digits = g_malloc0 (n_cells * (self->bits / 4) + 1), *next = digits;
  for (gsize i = 0; i < n_cells; i++)
    for (int shift = self->bits - 4; shift >= 0; shift -= 4)
      *next++ = "0123456789abcdef"[cells[i] >> shift & 0xf];
  return digits;
}

/* GLib's decoder skips what it does not know and drops an unpadded tail, so it is given only clean, padded text. */
static guint8 *
read_base64 (const char *digits, gsize *size, GError **error)
{
  gsize length = strspn (digits, BASE64_DIGITS), n_pads = strspn (digits + length, "=");
  if (digits[length + n_pads] != '\0' || n_pads > 2)
    {
      refuse_digit (digits, length, "a base64 digit", error);
      return NULL;
    }
  if (length % 4 == 1)
    return tmap_fail_null (error, TMAP_ERROR_INVALID,
                           "the content has %zu base64 digits and ends in the middle of a byte; expected whole bytes",
                           length);
  g_autofree char *padded = g_strdup_printf ("%.*s%.*s", (int) length, digits, (int) (-length % 4), "==");
  return g_base64_decode (padded, size);
}

static gboolean
unpack (const TmapEncoding *self, const guint8 *bytes, gsize size, guint16 *cells, gsize n_cells, GError **error)
{
  if (!check_count (self, size, self->bits / 8, n_cells, error))
    return FALSE;
  for (gsize i = 0; i < n_cells; i++)
    cells[i] = self->bits == 8 ? bytes[i] : (guint16) (bytes[2 * i] | bytes[2 * i + 1] << 8);
  return TRUE;
}

static guint8 *
pack (const TmapEncoding *self, const guint16 *cells, gsize n_cells, gsize *size)
{
  gsize per_cell = self->bits / 8;
  *size = n_cells * per_cell;
  guint8 *bytes = g_malloc (*size);
  for (gsize i = 0; i < *size; i++)
    bytes[i] = (guint8) (cells[i / per_cell] >> i % per_cell * 8);
  return bytes;
}

static gboolean
decode_base64 (const TmapEncoding *self, const char *digits, guint16 *cells, gsize n_cells, GError **error)
{
  gsize size = 0;
  g_autofree guint8 *bytes = read_base64 (digits, &size, error);
  return bytes != NULL && unpack (self, bytes, size, cells, n_cells, error);
}

static char *
encode_base64 (const TmapEncoding *self, const guint16 *cells, gsize n_cells, TmapEffort effort)
{
  gsize size = 0;
  g_autofree guint8 *bytes = pack (self, cells, n_cells, &size);
  return g_base64_encode (bytes, size);
}

/* Whether the stream ended, or filled its room. @stream has its input and output set. */
static gboolean
inflate_all (z_stream *stream, int window_bits)
{
  if (inflateInit2 (stream, window_bits) != Z_OK)
    return FALSE;
  int status = inflate (stream, Z_FINISH);
  inflateEnd (stream);
  return status == Z_STREAM_END || (status == Z_BUF_ERROR && stream->avail_out == 0);
}

static gboolean
decode_zbase64 (const TmapEncoding *self, const char *digits, guint16 *cells, gsize n_cells, GError **error)
{
  gsize size = 0, room = n_cells * (self->bits / 8) + 1;
  g_autofree guint8 *packed = read_base64 (digits, &size, error);
  if (packed == NULL)
    return FALSE;
  g_autofree guint8 *bytes = g_malloc (room);
  const z_stream fresh = { .next_in = packed, .avail_in = (uInt) size, .next_out = bytes, .avail_out = (uInt) room };
  z_stream stream = fresh;
  if (!inflate_all (&stream, MAX_WBITS))
    {
      stream = fresh;
      if (!inflate_all (&stream, -MAX_WBITS))
        return tmap_fail (error, TMAP_ERROR_INVALID,
                          "the compressed content is damaged or cut short; expected a whole zlib or deflate stream, "
                          "as enc is %s",
                          self->name);
    }
  if (stream.avail_out == 0)
    return tmap_fail (error, TMAP_ERROR_INVALID, "the content inflates to more than the %zu cells that fill mapSize",
                      n_cells);
  if (stream.avail_in != 0)
    return tmap_fail (error, TMAP_ERROR_INVALID, "%u bytes follow the compressed content; expected none",
                      stream.avail_in);
  return unpack (self, bytes, room - stream.avail_out, cells, n_cells, error);
}

static char *
encode_zbase64 (const TmapEncoding *self, const guint16 *cells, gsize n_cells, TmapEffort effort)
{
  gsize size = 0;
  g_autofree guint8 *bytes = pack (self, cells, n_cells, &size);
  uLongf packed_size = compressBound (size);
  g_autofree guint8 *packed = g_malloc (packed_size);
  if (compress2 (packed, &packed_size, bytes, size, effort == TMAP_EFFORT_QUICK ? Z_BEST_SPEED : Z_BEST_COMPRESSION)
      != Z_OK)
    return NULL;
  return g_base64_encode (packed, packed_size);
}

static const TmapEncoding encodings[] = {
  { .name = "hex_4", .bits = 4, .decode = decode_hex, .encode = encode_hex },
  { .name = "hex_8", .bits = 8, .decode = decode_hex, .encode = encode_hex },
  { .name = "base64_8", .bits = 8, .decode = decode_base64, .encode = encode_base64 },
  { .name = "zbase64_8", .bits = 8, .decode = decode_zbase64, .encode = encode_zbase64 },
  { .name = "hex_12", .bits = 12, .decode = decode_hex, .encode = encode_hex },
  { .name = "hex_16", .bits = 16, .decode = decode_hex, .encode = encode_hex },
  { .name = "base64_16", .bits = 16, .decode = decode_base64, .encode = encode_base64 },
  { .name = "zbase64_16", .bits = 16, .decode = decode_zbase64, .encode = encode_zbase64 },
};

const TmapEncoding *
tmap_encoding_get (guint index)
{
  return index < G_N_ELEMENTS (encodings) ? &encodings[index] : NULL;
}

const TmapEncoding *
tmap_encoding_find (const char *name, GError **error)
{
  for (guint i = 0; i < G_N_ELEMENTS (encodings); i++)
    if (g_ascii_strcasecmp (name, encodings[i].name) == 0)
      return &encodings[i];
  g_autoptr (GString) known = g_string_new (NULL);
  for (guint i = 0; i < G_N_ELEMENTS (encodings); i++)
    g_string_append_printf (known, "%s%s", i > 0 ? ", " : "", encodings[i].name);
  g_autofree char *quoted = tmap_text_clean (name, QUOTED_CHARS);
  return tmap_fail_null (error, TMAP_ERROR_INVALID, "enc is '%s'; expected one of %s", quoted, known->str);
}

guint16 *
tmap_encoding_decode (const TmapEncoding *encoding, const char *content, gsize n_cells, GError **error)
{
  g_autofree char *digits = g_malloc (strlen (content) + 1);
  char *next = digits;
  for (const char *p = content; *p != '\0'; p++)
    if (!g_ascii_isspace (*p))
      *next++ = *p;
  *next = '\0';
  g_autofree guint16 *cells = g_new0 (guint16, n_cells);
  return encoding->decode (encoding, digits, cells, n_cells, error) ? g_steal_pointer (&cells) : NULL;
}

char *
tmap_encoding_encode (const char *name, const guint16 *cells, gsize n_cells, TmapEffort effort,
                      const TmapEncoding **used, GError **error)
{
  const TmapEncoding *wanted = name != NULL ? tmap_encoding_find (name, error) : NULL;
  if (name != NULL && wanted == NULL)
    return NULL;
  guint highest = 0;
  for (gsize i = 0; i < n_cells; i++)
    highest = MAX (highest, cells[i]);
  if (wanted != NULL && highest >> wanted->bits != 0)
    return tmap_fail_null (error, TMAP_ERROR_INVALID, "the map uses tile %u, but %s holds only tiles 0 to %u", highest,
                           wanted->name, (1u << wanted->bits) - 1);

  char *best = NULL;
  for (const TmapEncoding *encoding = encodings; encoding < encodings + G_N_ELEMENTS (encodings); encoding++)
    {
      gboolean suits = highest >> encoding->bits == 0 && (encoding->bits <= 8 || highest > G_MAXUINT8);
      if (wanted != NULL ? encoding != wanted : !suits)
        continue;
      g_autofree char *digits = encoding->encode (encoding, cells, n_cells, effort);
      if (digits != NULL
          && (best == NULL || strlen (digits) + strlen (encoding->name) < strlen (best) + strlen ((*used)->name)))
        {
          g_free (best);
          best = g_steal_pointer (&digits);
          *used = encoding;
        }
    }
  return best != NULL ? best : tmap_fail_null (error, TMAP_ERROR_IO, "there is not enough memory to compress the map");
}
