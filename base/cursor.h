/* Reads little-endian values from bytes that may end anywhere. */
#pragma once

#include <glib.h>

/* After a read that does not fit, .offset stays at its start and every later read fails too, so a run of reads needs
 * one check at its end. */
typedef struct
{
  const guint8 *data;
  gsize size, offset;
  gboolean is_cut;
} TmapCursor;

static inline gsize
tmap_cursor_count_left (const TmapCursor *cursor)
{
  return cursor->is_cut ? 0 : cursor->size - cursor->offset;
}

/* The unsigned number in the @width bytes at @bytes. */
static inline guint32
tmap_little_endian (const guint8 *bytes, guint width)
{
  guint32 value = 0;
  while (width-- > 0)
    value = value << 8 | bytes[width];
  return value;
}

/* Steps over @n_bytes and returns them, or NULL. */
static inline const guint8 *
tmap_cursor_take (TmapCursor *cursor, guint64 n_bytes)
{
  if (n_bytes > tmap_cursor_count_left (cursor))
    cursor->is_cut = TRUE;
  if (cursor->is_cut)
    return NULL;
  cursor->offset += n_bytes;
  return cursor->data + cursor->offset - n_bytes;
}

/* Steps over a number of @width bytes and returns it, or 0. */
static inline guint32
tmap_cursor_read (TmapCursor *cursor, guint width)
{
  const guint8 *bytes = tmap_cursor_take (cursor, width);
  return bytes != NULL ? tmap_little_endian (bytes, width) : 0;
}

/* The next four bytes as a number, or 0, without stepping over them. */
static inline guint32
tmap_cursor_peek (TmapCursor cursor)
{
  return tmap_cursor_read (&cursor, 4);
}
