#include "render/export/repeats.h"

#include <math.h>

#define WINDOW TMAP_DEFLATE_MAX_DISTANCE

/* Two of the longest copies, which make whole pixels of any size. */
#define MAX_MATCH (2 * TMAP_DEFLATE_MAX_LENGTH)

/* More of either makes a file about 1% smaller, and takes a third longer. */
#define CELL_TRIES 8
#define NOTED_PIXELS 4 /* at the end of a match */

#define MIN_CELL_BYTES 8
#define MIN_INDEXED_MATCH 4
#define MAX_SINGLE_DISTANCE 4096 /* further off, a copy of one pixel takes more bits than the pixel */

#define CELL_BITS 12
#define PIXEL_BITS 13
#define SINGLE_BITS 10

#define INLINE static inline __attribute__ ((always_inline))

/* Places are offsets into the rows plus this, so that 0 is out of reach. */
#define FIRST_PLACE (WINDOW + 1)

/* The latest place at which each hash was seen: of a cell, and of the next several pixels, two pixels and one. */
typedef struct
{
  guint32 cells[1 << CELL_BITS];
  guint32 longs[1 << PIXEL_BITS], shorts[1 << PIXEL_BITS], singles[1 << SINGLE_BITS];
} Latest;

struct TmapRepeats
{
  int row_size, pixel_size, cell_size;
  GArray *cells; /* of int: where each whole one starts in a row */
  GArray *found; /* of TmapRepeat; its length is its room */
  Latest latest;
  guint16 earlier_cell[WINDOW]; /* from a cell's place, how far back its hash was seen before */
};

typedef struct
{
  TmapRepeats *tables;
  const guint8 *rows;
  gboolean are_colors;
  int covered; /* the end of the last repeat */
  TmapRepeat *next;
  int pixel_size;
} Search;

typedef struct
{
  int length, distance;
} Match;

typedef struct
{
  int to_long, to_short, to_single;
} Distances;

TmapRepeats *
tmap_repeats_new (int width, int pixel_size, TmapColumns columns)
{
  TmapRepeats *repeats = g_new (TmapRepeats, 1);
  double pitch_px = CLAMP (columns.pitch_px, 1, width);
  pitch_px *= ceil (MIN_CELL_BYTES / (floor (pitch_px) * pixel_size));
  repeats->row_size = 1 + width * pixel_size;
  repeats->pixel_size = pixel_size;
  repeats->cell_size = (int) pitch_px * pixel_size;
  repeats->cells = g_array_new (FALSE, FALSE, sizeof (int));
  repeats->found = g_array_new (FALSE, FALSE, sizeof (TmapRepeat));
  double first_px = fmod (columns.first_px, pitch_px);
  for (int i = 0, x; (x = (int) floor (first_px + i * pitch_px + 0.5)) + (int) pitch_px <= width; i++)
    if (x >= 0)
      g_array_append_vals (repeats->cells, &(int){ 1 + x * pixel_size }, 1);
  return repeats;
}

void
tmap_repeats_free (TmapRepeats *repeats)
{
  g_array_unref (repeats->cells);
  g_array_unref (repeats->found);
  g_free (repeats);
}

INLINE guint64
load (const guint8 *bytes)
{
  guint64 word;
  memcpy (&word, bytes, sizeof word);
  return GUINT64_FROM_LE (word);
}

INLINE guint
mix (guint64 word, int n_bits)
{
  return (guint) (word * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) >> (64 - n_bits));
}

INLINE guint64
keep_bytes (guint64 word, int n_bytes)
{
  return word << (64 - 8 * n_bytes);
}

INLINE guint
hash_cell (const guint8 *bytes, int size)
{
  guint64 sum = load (bytes + size - 8);
  for (int i = 0; i < size - 8; i += 8)
    sum = (sum << 7 | sum >> 57) + load (bytes + i);
  return mix (sum ^ sum >> 32, CELL_BITS);
}

/* How many bytes at @at, up to @most, are the same as those @distance before. */
INLINE int
measure (const Search *search, int at, int distance, int most)
{
  const guint8 *bytes = search->rows + at;
  for (int length = 0; length < most; length += 8)
    {
      guint64 difference = load (bytes + length) ^ load (bytes + length - distance);
      if (difference != 0)
        return MIN (length + __builtin_ctzll (difference) / 8, most);
    }
  return most;
}

INLINE void
consider (const Search *search, int at, int distance, int most, Match *best)
{
  int length = measure (search, at, distance, most);
  length -= (int) ((guint) length % search->pixel_size);
  if (length > best->length)
    *best = (Match){ length, distance };
}

INLINE void
add_repeat (Search *search, int at, Match match)
{
  int n_literals = at - search->covered;
  search->covered = at + match.length;
  while (G_UNLIKELY (match.length > TMAP_DEFLATE_MAX_LENGTH))
    {
      int length = MIN (TMAP_DEFLATE_MAX_LENGTH, match.length - TMAP_DEFLATE_MIN_LENGTH);
      *search->next++ = (TmapRepeat){ n_literals, (guint16) length, (guint16) match.distance };
      match.length -= length;
      n_literals = 0;
    }
  *search->next++ = (TmapRepeat){ n_literals, (guint16) match.length, (guint16) match.distance };
}

/* Notes @at in @slot, and returns how far back the place that was there lies. */
INLINE int
replace (guint32 *slot, int at)
{
  int distance = at + FIRST_PLACE - (int) *slot;
  *slot = at + FIRST_PLACE;
  return distance;
}

INLINE Distances
note_pixel (const Search *search, int at)
{
  Latest *latest = &search->tables->latest;
  int size = search->pixel_size;
  guint64 word = load (search->rows + at), more = size == 1 ? 0 : load (search->rows + at + 8);
  guint64 few = keep_bytes (word, MAX (2 * size, MIN_INDEXED_MATCH)), one = keep_bytes (word, size);
  return (Distances){
    replace (&latest->longs[mix (word + (more >> 29 | more << 35), PIXEL_BITS)], at),
    replace (&latest->shorts[mix (few, PIXEL_BITS)], at),
    size > 1 && search->are_colors ? replace (&latest->singles[mix (one, SINGLE_BITS)], at) : WINDOW,
  };
}

/* Searches from @at to @end, pixel by pixel. */
INLINE void
search_pixels (Search *search, int at, int end)
{
  int size = search->pixel_size;
  while (at < end)
    {
      Distances seen = note_pixel (search, at);
      int most = MIN (end - at, MAX_MATCH);
      Match best = { size == 1 ? MIN_INDEXED_MATCH - 1 : size };
      if (seen.to_short < WINDOW)
        consider (search, at, seen.to_short, most, &best);
      if (seen.to_long < WINDOW && seen.to_long != seen.to_short)
        consider (search, at, seen.to_long, most, &best);
      if (best.distance == 0 && seen.to_single <= MAX_SINGLE_DISTANCE
          && measure (search, at, seen.to_single, size) == size)
        best.distance = seen.to_single;
      if (best.distance == 0)
        {
          at += size;
          continue;
        }
      add_repeat (search, at, best);
      for (at += MAX (best.length - NOTED_PIXELS * size, size); at < search->covered; at += size)
        note_pixel (search, at);
    }
}

/* The longest match at @at, among the cells that are like the one at @cell. */
INLINE Match
match_cell (const Search *search, int cell, int distance, int at, int row_end)
{
  int most = MIN (row_end - at, MAX_MATCH);
  Match best = { 0 };
  /* A run of one colour takes the fewest bits. */
  if (at >= search->pixel_size)
    consider (search, at, search->pixel_size, most, &best);
  for (int i = 0; i < CELL_TRIES && distance < WINDOW && best.length < most; i++)
    {
      int last = at + best.length;
      if (search->rows[last] == search->rows[last - distance])
        consider (search, at, distance, most, &best);
      distance += search->tables->earlier_cell[(guint) (cell - distance) % WINDOW];
    }
  return best;
}

/* How many bytes before @at, back to @first, a match at @distance could cover too. */
INLINE int
measure_back (const Search *search, int first, int at, int distance)
{
  int start = at;
  while (start > MAX (first, distance) && search->rows[start - 1] == search->rows[start - 1 - distance])
    start--;
  return at - start - (int) ((guint) (at - start) % search->pixel_size);
}

/* Searches the row that starts where @search has got to, and returns the end of its repeats. */
INLINE TmapRepeat *
search_row (Search search, int pixel_size)
{
  TmapRepeats *tables = search.tables;
  search.pixel_size = pixel_size;
  int row = search.covered, row_end = row + tables->row_size, done = row + 1;
  for (guint i = 0; i < tables->cells->len; i++)
    {
      int cell = row + g_array_index (tables->cells, int, i), cell_end = cell + tables->cell_size;
      int distance = replace (&tables->latest.cells[hash_cell (search.rows + cell, tables->cell_size)], cell);
      tables->earlier_cell[(guint) cell % WINDOW] = (guint16) MIN (distance, WINDOW);
      while (done < cell_end && distance < WINDOW)
        {
          int at = MAX (done, cell);
          Match match = match_cell (&search, cell, distance, at, row_end);
          if (match.length < CLAMP (cell_end - at, TMAP_DEFLATE_MIN_LENGTH, MAX_MATCH))
            break;
          int n_before = measure_back (&search, done, at, match.distance);
          search_pixels (&search, done, at - n_before);
          add_repeat (&search, at - n_before, (Match){ match.length + n_before, match.distance });
          done = search.covered;
        }
    }
  search_pixels (&search, done, row_end);
  if (search.covered < row_end)
    add_repeat (&search, row_end, (Match){ 0 });
  return search.next;
}

const TmapRepeat *
tmap_repeats_find (TmapRepeats *repeats, const guint8 *rows, int n_rows, gboolean are_colors, gsize *n_found)
{
  memset (&repeats->latest, 0, sizeof repeats->latest);
  GArray *found = repeats->found;
  *n_found = 0;
  for (int y = 0; y < n_rows; y++)
    {
      g_array_set_size (found, MAX (found->len, (guint) *n_found + repeats->row_size / TMAP_DEFLATE_MIN_LENGTH + 1));
      TmapRepeat *first = &g_array_index (found, TmapRepeat, 0);
      Search search = { repeats, rows, are_colors, y * repeats->row_size, first + *n_found };
      /* As a constant, each size of pixel gets code of its own. */
      int size = repeats->pixel_size;
      TmapRepeat *end = size == 1   ? search_row (search, 1)
                        : size == 3 ? search_row (search, 3)
                                    : search_row (search, 4);
      *n_found = end - first;
    }
  return (const TmapRepeat *) (gpointer) found->data;
}
