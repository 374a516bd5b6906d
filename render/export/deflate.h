/* Writes pieces of one deflate stream (RFC 1951) from repeats that the caller has found, which no library offers. The
 * pieces can simply be joined. */
#pragma once

#include <glib.h>

#define TMAP_DEFLATE_MIN_LENGTH 3
#define TMAP_DEFLATE_MAX_LENGTH 258
#define TMAP_DEFLATE_MAX_DISTANCE 32768

/* So many bytes as they are, and then a copy of earlier ones. */
typedef struct
{
  guint32 n_literals;
  guint16 length; /* 0 for no copy */
  guint16 distance;
} TmapRepeat;

/* Appends blocks that hold the bytes of @data which @repeats cover, are not marked as the last, and end on a whole
 * byte. */
void tmap_deflate_append (GByteArray *packed, const guint8 *data, const TmapRepeat *repeats, gsize n_repeats);
