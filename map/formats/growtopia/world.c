#include "map/formats/growtopia/world.h"

#include "base/error.h"

#include <string.h>

#define PACKET_START "\4\0\0\0\4"
#define PACKET_BYTES 60
#define NEWEST_VERSION 25
#define FIRST_VERSION_ALWAYS_WITH_GAPS 23
#define MAX_VERSION 255
#define MAX_NAME_BYTES 64
#define MAX_TILES 65535
#define FIRST_GAP_BYTES 5
#define SECOND_GAP_BYTES 12
#define RECORD_BYTES 8
#define DROP_BYTES 16
#define WEATHER_BYTES 12

/* With more tiles than this, a record's parent can look like the start of a property block. */
#define MAX_TILES_FOR_GUESSING 24992

#define BAD_HEADER "bad Growtopia header at byte %zu: "

static TmapCursor
start_cursor (GBytes *bytes)
{
  TmapCursor cursor = { 0 };
  cursor.data = g_bytes_get_data (bytes, &cursor.size);
  return cursor;
}

static gboolean
read_header (TmapCursor *cursor, TmapWorld *world, GError **error)
{
  if (cursor->size >= sizeof PACKET_START - 1 && memcmp (cursor->data, PACKET_START, sizeof PACKET_START - 1) == 0)
    {
      world->container = TMAP_CONTAINER_PACKET;
      tmap_cursor_take (cursor, PACKET_BYTES);
    }
  gsize offset = cursor->offset;
  world->version = tmap_cursor_read (cursor, 2);
  if (!cursor->is_cut && (world->version < 1 || world->version > MAX_VERSION))
    return tmap_fail (error, TMAP_ERROR_INVALID, BAD_HEADER "the version is %u; expected 1 to %d", offset,
                      world->version, MAX_VERSION);
  tmap_cursor_take (cursor, 4);

  offset = cursor->offset;
  world->name_length = tmap_cursor_read (cursor, 2);
  if (!cursor->is_cut && (world->name_length < 1 || world->name_length > MAX_NAME_BYTES))
    return tmap_fail (error, TMAP_ERROR_INVALID, BAD_HEADER "the name has %zu bytes; expected 1 to %d", offset,
                      world->name_length, MAX_NAME_BYTES);
  world->name = tmap_cursor_take (cursor, world->name_length);

  offset = cursor->offset;
  guint32 width = tmap_cursor_read (cursor, 4);
  guint32 height = tmap_cursor_read (cursor, 4);
  guint32 n_tiles = tmap_cursor_read (cursor, 4);
  if (cursor->is_cut)
    return tmap_fail (error, TMAP_ERROR_INVALID, BAD_HEADER "the file is cut off", cursor->offset);
  if ((guint64) width * height != n_tiles || n_tiles < 1 || n_tiles > MAX_TILES)
    return tmap_fail (error, TMAP_ERROR_INVALID,
                      BAD_HEADER "the size is %ux%u and the count of tiles %u; expected the count to be their product, "
                                 "from 1 to the limit of %d",
                      offset, width, height, n_tiles, MAX_TILES);
  world->size = (TmapSize){ (int) width, (int) height };
  return TRUE;
}

/* Whether @bytes starts with a good header, in a packet or not. */
static gboolean
has_header (GBytes *bytes)
{
  TmapCursor cursor = start_cursor (bytes);
  return read_header (&cursor, &(TmapWorld){ 0 }, NULL);
}

static gboolean
is_known_to_have_properties (guint item)
{
  static const guint16 items[] = { 3548, 12598, 14662, 14666, 14962, 15376, 15546 };
  for (guint i = 0; i < G_N_ELEMENTS (items); i++)
    if (item == items[i])
      return TRUE;
  return item >= 8624 && item <= 8714 && (item - 8624) % 6 == 0;
}

/* Nothing announces a block, so this looks for a length and then a CBOR map that is empty or has a text key. */
static gboolean
properties_follow (TmapCursor ahead)
{
  guint32 length = tmap_cursor_read (&ahead, 4);
  guint32 map = tmap_cursor_read (&ahead, 1);
  if (length == 1)
    return map == 0xa0;
  guint32 key = tmap_cursor_read (&ahead, 1);
  return length >= 2 && length <= G_MAXUINT16 && map >= 0xa1 && map <= 0xb7 && key >= 0x61 && key <= 0x78;
}

static gboolean
read_record (TmapCursor *cursor, guint version, gboolean may_guess, TmapWorldRecord *record)
{
  *record = (TmapWorldRecord){ .offset = (guint32) cursor->offset };
  const guint8 *fixed = tmap_cursor_take (cursor, RECORD_BYTES);
  if (fixed == NULL)
    return FALSE;
  record->fg = tmap_little_endian (fixed, 2);
  record->bg = tmap_little_endian (fixed + 2, 2);
  record->parent = tmap_little_endian (fixed + 4, 2);
  record->flags = tmap_little_endian (fixed + 6, 2);
  if (record->flags & TMAP_RECORD_LOCKED)
    record->lock = tmap_cursor_read (cursor, 2);
  if (record->flags & TMAP_RECORD_EXTRA)
    {
      TmapExtra extra;
      if (!tmap_extra_read (cursor, record->fg, version, &extra))
        return FALSE;
      record->extra_type = extra.type;
    }
  if (record->fg != 0 && properties_follow (*cursor) && (may_guess || is_known_to_have_properties (record->fg)))
    {
      record->properties_offset = (guint32) cursor->offset;
      tmap_cursor_take (cursor, tmap_cursor_read (cursor, 4));
    }
  return !cursor->is_cut;
}

static void
note_lost_tiles (const TmapCursor *cursor, TmapWorld *world)
{
  world->has_lost_tiles = TRUE;
  g_autofree char *cause = cursor->is_cut
                               ? g_strdup ("the file is cut off")
                               : g_strdup_printf ("unknown type %u of extra data", cursor->data[cursor->offset]);
  world->fault = g_strdup_printf ("%s at byte %zu; the tiles from there on are hatched", cause, cursor->offset);
}

/* Reads @n_tiles records, or for a bare stream at most that many. */
static void
read_records (TmapCursor *cursor, TmapWorld *world, gsize n_tiles)
{
  gboolean is_bare = world->container == TMAP_CONTAINER_BARE;
  g_array_set_size (world->records, MIN (n_tiles, tmap_cursor_count_left (cursor) / RECORD_BYTES));
  guint n_read = 0;
  for (TmapWorldRecord record; is_bare ? cursor->offset < cursor->size : n_read < n_tiles; n_read++)
    {
      if (!read_record (cursor, world->version, n_tiles <= MAX_TILES_FOR_GUESSING, &record))
        {
          note_lost_tiles (cursor, world);
          break;
        }
      g_array_index (world->records, TmapWorldRecord, n_read) = record;
    }
  g_array_set_size (world->records, n_read);
}

static float
get_float (const guint8 *bytes)
{
  guint32 bits = tmap_little_endian (bytes, 4);
  float value = 0;
  memcpy (&value, &bits, sizeof value);
  return value;
}

static int
compare_drops (gconstpointer a, gconstpointer b)
{
  const TmapDrop *first = a, *second = b;
  return (first->index > second->index) - (first->index < second->index);
}

static void
add_drops (TmapWorld *world, const guint8 *bytes, guint32 n_drops)
{
  for (guint32 i = 0; i < n_drops; i++, bytes += DROP_BYTES)
    {
      TmapDrop drop = { get_float (bytes + 2), get_float (bytes + 6), 0, tmap_little_endian (bytes, 2), bytes[10] };
      double x = drop.x_px / TMAP_WORLD_TILE_PX, y = drop.y_px / TMAP_WORLD_TILE_PX;
      /* Not a number fails every one of these. */
      if (x >= 0 && y >= 0 && x < world->size.width && y < world->size.height)
        {
          drop.index = (guint32) y * world->size.width + (guint32) x;
          g_array_append_val (world->drops, drop);
        }
    }
  g_array_sort (world->drops, compare_drops);
}

static void
read_trailer (TmapCursor *cursor, TmapWorld *world, gboolean has_gaps)
{
  tmap_cursor_take (cursor, has_gaps ? SECOND_GAP_BYTES : 0);
  guint32 n_drops = tmap_cursor_read (cursor, 4);
  tmap_cursor_take (cursor, 4);
  const guint8 *drops = tmap_cursor_take (cursor, (guint64) n_drops * DROP_BYTES);
  if (drops != NULL)
    add_drops (world, drops, n_drops);
  const guint8 *weather = tmap_cursor_take (cursor, WEATHER_BYTES);
  if (weather == NULL)
    {
      world->fault = g_strdup_printf ("the file is cut off at byte %zu; every tile is there, but not the %s",
                                      cursor->offset, drops != NULL ? "weather" : "drops or the weather");
      return;
    }
  world->is_whole = TRUE;
  world->base_weather = tmap_little_endian (weather, 2);
  world->current_weather = tmap_little_endian (weather + 4, 2);
}

static TmapWorld *
start_world (const TmapWorld *header, GBytes *bytes)
{
  TmapWorld *world = g_memdup2 (header, sizeof *header);
  world->bytes = g_bytes_ref (bytes);
  world->records = g_array_new (FALSE, FALSE, sizeof (TmapWorldRecord));
  world->drops = g_array_new (FALSE, FALSE, sizeof (TmapDrop));
  return world;
}

/* Reads what follows the header. *@score says how much it looks like a real world, where a background's id is even and
 * a tile's parent is its lock; ending where the file does only breaks a tie. */
static TmapWorld *
read_body (const TmapWorld *header, GBytes *bytes, TmapCursor cursor, gboolean has_gaps, int *score)
{
  TmapWorld *world = start_world (header, bytes);
  tmap_cursor_take (&cursor, has_gaps ? FIRST_GAP_BYTES : 0);
  read_records (&cursor, world, (gsize) world->size.width * world->size.height);
  if (!world->has_lost_tiles)
    read_trailer (&cursor, world, has_gaps);

  *score = world->is_whole && tmap_cursor_count_left (&cursor) <= 1;
  for (guint i = 0; i < world->records->len; i++)
    {
      const TmapWorldRecord *record = &g_array_index (world->records, TmapWorldRecord, i);
      *score += 2 * (record->bg % 2 == 0 && record->parent == record->lock ? 1 : -4);
    }
  return world;
}

static TmapWorld *
read_bare (GBytes *bytes, int width)
{
  TmapCursor cursor = start_cursor (bytes);
  TmapWorld *world = start_world (&(TmapWorld){ .container = TMAP_CONTAINER_BARE, .version = NEWEST_VERSION }, bytes);
  read_records (&cursor, world, cursor.size / RECORD_BYTES);
  guint n_tiles = world->records->len + (world->has_lost_tiles ? 1 : 0);
  world->size = (TmapSize){ width, (int) ((n_tiles + (guint) width - 1) / (guint) width) };
  return world;
}

TmapWorld *
tmap_world_read (GBytes *bytes, int bare_width, GError **error)
{
  if (bare_width > 0 && !has_header (bytes))
    return read_bare (bytes, bare_width);
  TmapCursor cursor = start_cursor (bytes);
  TmapWorld header = { 0 };
  if (!read_header (&cursor, &header, error))
    return NULL;

  int score_with = 0, score_without = 0;
  g_autoptr (TmapWorld) with_gaps = read_body (&header, bytes, cursor, TRUE, &score_with);
  if (header.version >= FIRST_VERSION_ALWAYS_WITH_GAPS)
    return g_steal_pointer (&with_gaps);
  /* Older versions were written both ways. */
  g_autoptr (TmapWorld) without_gaps = read_body (&header, bytes, cursor, FALSE, &score_without);
  return score_without > score_with ? g_steal_pointer (&without_gaps) : g_steal_pointer (&with_gaps);
}

void
tmap_world_free (TmapWorld *world)
{
  g_bytes_unref (world->bytes);
  g_array_unref (world->records);
  g_array_unref (world->drops);
  g_free (world->fault);
  g_free (world);
}

const TmapWorldRecord *
tmap_world_get_record (const TmapWorld *world, TmapCell cell)
{
  gint64 index = (gint64) cell.y * world->size.width + cell.x;
  if (!tmap_rect_contains ((TmapRect){ 0, 0, world->size.width, world->size.height }, cell)
      || index >= world->records->len)
    return NULL;
  return &g_array_index (world->records, TmapWorldRecord, index);
}

TmapCell
tmap_world_get_cell (const TmapWorld *world, guint index)
{
  return (TmapCell){ (int) index % world->size.width, (int) index / world->size.width };
}

gboolean
tmap_world_get_extra (const TmapWorld *world, const TmapWorldRecord *record, TmapExtra *extra)
{
  if ((record->flags & TMAP_RECORD_EXTRA) == 0)
    return FALSE;
  TmapCursor cursor = start_cursor (world->bytes);
  cursor.offset = record->offset + RECORD_BYTES + (record->flags & TMAP_RECORD_LOCKED ? 2 : 0);
  return tmap_extra_read (&cursor, record->fg, world->version, extra);
}

static guint
count_drops_before (const GArray *drops, guint32 index)
{
  guint low = 0, high = drops->len;
  while (low < high)
    {
      guint middle = low + (high - low) / 2;
      if (g_array_index (drops, TmapDrop, middle).index < index)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

const TmapDrop *
tmap_world_get_drops (const TmapWorld *world, TmapCell cell, guint *n_drops)
{
  guint32 index = (guint32) cell.y * world->size.width + cell.x;
  guint first = count_drops_before (world->drops, index);
  *n_drops = count_drops_before (world->drops, index + 1) - first;
  return *n_drops > 0 ? &g_array_index (world->drops, TmapDrop, first) : NULL;
}
