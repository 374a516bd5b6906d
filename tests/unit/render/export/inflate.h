/* Reads back what tmap_deflate_append() wrote. */
#pragma once

#include "tests/unit/suite.h"

#include <zlib.h>

/* With zlib, which is strict about codes, and is what most readers of PNG use. Ends the stream in @packed. */
static inline void
assert_inflates_to (GByteArray *packed, const guint8 *expected, gsize size)
{
  g_byte_array_append (packed, (const guint8[]){ 0x03, 0x00 }, 2);
  g_autofree guint8 *read = g_malloc (size + 1);
  z_stream stream = { .next_in = packed->data, .avail_in = packed->len, .next_out = read, .avail_out = size + 1 };
  ck_assert_int_eq (inflateInit2 (&stream, -MAX_WBITS), Z_OK);
  ck_assert_int_eq (inflate (&stream, Z_FINISH), Z_STREAM_END);
  ck_assert_uint_eq (stream.total_out, size);
  inflateEnd (&stream);
  ck_assert (memcmp (read, expected, size) == 0);
}
