#include "render/images/pyramid.h"

#define MAX_LEVELS 16
#define OPAQUE_BYTES 3
/* A level is never reduced by more than two, so a new pixel covers at most three of its own along each axis. */
#define N_TAPS 3
#define WHOLE_WEIGHT 256

/* Sixteen bytes, mixed as eight pairs, or gathered as four pixels. */
typedef guint16 Pairs __attribute__ ((vector_size (16)));
typedef guint32 Quad __attribute__ ((vector_size (16)));
#define QUAD_PIXELS 4

/* Reading goes this far past the last pixel that matters. */
#define SLACK_BYTES (2 * sizeof (Pairs))

typedef struct
{
  guint8 *data; /* each pixel's bytes from the lowest, blue, on */
  int width, height;
} Level;

struct TmapPyramid
{
  TmapSize size_px;
  int shrink;
  gsize pixel_bytes;
  int n_rows; /* added so far */
  Level levels[MAX_LEVELS];
  int n_levels;
};

/* The pixels that one new pixel is mixed from along an axis. */
typedef struct
{
  int first;
  guint16 weights[N_TAPS];
} Taps;

/* The same for four new pixels side by side. */
typedef struct
{
  Pairs weights[N_TAPS];
  guint32 offsets[QUAD_PIXELS]; /* in bytes */
} Column;

/* Takes new pixel @i to the position (i - start) * step in a level. */
typedef struct
{
  double start, step;
  int n_pixels;
} Axis;

static inline guint8 *
get_row (const TmapPyramid *pyramid, const Level *level, int y)
{
  return level->data + pyramid->pixel_bytes * level->width * MIN (y, level->height - 1);
}

static inline guint32
read_pixel (const guint8 *bytes)
{
  guint32 pixel;
  memcpy (&pixel, bytes, sizeof pixel);
  return GUINT32_FROM_LE (pixel);
}

/* Drawing */

/* Not CLAMP(), which lets NaN through. */
static int
find_index (Axis axis, double pixel)
{
  double position = (pixel - axis.start) * axis.step;
  return position >= 0 ? (int) MIN (position, axis.n_pixels - 1) : 0;
}

static Taps
find_taps (Axis axis, int pixel)
{
  Taps taps = { find_index (axis, pixel) };
  double start = (pixel - axis.start) * axis.step;
  for (int i = 0, given = 0; i < N_TAPS; given += taps.weights[i++])
    {
      gboolean is_last = i == N_TAPS - 1 || taps.first + i + 1 >= axis.n_pixels;
      double share = (taps.first + i + 1 - start) / axis.step;
      taps.weights[i] = (is_last || !(share < 1) ? WHOLE_WEIGHT : (int) (MAX (share, 0) * WHOLE_WEIGHT + 0.5)) - given;
    }
  return taps;
}

static inline Pairs
mix (Pairs a, Pairs b, Pairs c, const Pairs weights[N_TAPS])
{
  Pairs low = (a & 255) * weights[0] + (b & 255) * weights[1] + (c & 255) * weights[2] + 128;
  Pairs high = (a >> 8) * weights[0] + (b >> 8) * weights[1] + (c >> 8) * weights[2] + 128;
  return low >> 8 | (high & 0xff00);
}

static inline Pairs
load (const guint8 *bytes)
{
  Pairs pairs;
  memcpy (&pairs, bytes, sizeof pairs);
  return pairs;
}

static void
mix_rows (const guint8 *a, const guint8 *b, const guint8 *c, Taps taps, gsize n_bytes, Pairs *mixed)
{
  const Pairs weights[N_TAPS] = { (Pairs){ 0 } + taps.weights[0], (Pairs){ 0 } + taps.weights[1],
                                  (Pairs){ 0 } + taps.weights[2] };
  for (gsize at = 0; at < n_bytes; at += sizeof (Pairs))
    *mixed++ = mix (load (a + at), load (b + at), load (c + at), weights);
}

static inline Pairs
gather (const guint8 *row, const guint32 offsets[QUAD_PIXELS])
{
  return (Pairs) (Quad){ read_pixel (row + offsets[0]), read_pixel (row + offsets[1]), read_pixel (row + offsets[2]),
                         read_pixel (row + offsets[3]) };
}

/* This is slow enough to hide the wait for the two rows of the level that come @next. */
static void
mix_columns (const guint8 *row, const guint8 *const next[2], gsize pixel_bytes, const Column *column, guint32 *out,
             int width)
{
  guint32 alpha = pixel_bytes == OPAQUE_BYTES ? 0xff000000 : 0;
  for (int x = 0; x < width; x += QUAD_PIXELS, column++)
    {
      __builtin_prefetch (next[0] + column->offsets[0]);
      __builtin_prefetch (next[1] + column->offsets[0]);
      Quad pixels = (Quad) mix (gather (row, column->offsets), gather (row + pixel_bytes, column->offsets),
                                gather (row + 2 * pixel_bytes, column->offsets), column->weights)
                    | alpha;
      if (x + QUAD_PIXELS <= width)
        memcpy (out + x, &pixels, sizeof pixels);
      else
        memcpy (out + x, &pixels, sizeof *out * (width - x));
    }
}

static void
draw_averaged (const TmapPyramid *pyramid, const Level *level, Axis across, Axis down, TmapPixels out)
{
  gsize pixel_bytes = pyramid->pixel_bytes;
  int first = find_index (across, 0), last = MIN (find_index (across, out.width - 1) + N_TAPS, level->width) - 1;
  g_autofree Column *columns = g_new0 (Column, out.width / QUAD_PIXELS + 1);
  for (int x = 0; x < out.width; x++)
    {
      Taps taps = find_taps (across, x);
      Column *column = &columns[x / QUAD_PIXELS];
      column->offsets[x % QUAD_PIXELS] = pixel_bytes * (taps.first - first);
      for (int i = 0; i < N_TAPS; i++)
        column->weights[i][x % QUAD_PIXELS * 2] = column->weights[i][x % QUAD_PIXELS * 2 + 1] = taps.weights[i];
    }
  gsize skipped_bytes = pixel_bytes * first, n_bytes = pixel_bytes * (last + 1 - first);
  g_autofree Pairs *mixed = g_malloc0 (n_bytes + SLACK_BYTES);
  for (int y = 0; y < out.height; y++)
    {
      Taps taps = find_taps (down, y);
      const guint8 *rows[N_TAPS + 2];
      for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
        rows[i] = get_row (pyramid, level, taps.first + (int) i) + skipped_bytes;
      mix_rows (rows[0], rows[1], rows[2], taps, n_bytes, mixed);
      mix_columns ((const guint8 *) mixed, rows + N_TAPS, pixel_bytes, columns, tmap_pixels_get_row (out, y),
                   out.width);
    }
}

static void
draw_nearest (const TmapPyramid *pyramid, const Level *level, Axis across, Axis down, TmapPixels out)
{
  guint32 alpha = tmap_pyramid_is_opaque (pyramid) ? 0xff000000 : 0;
  g_autofree guint32 *offsets = g_new (guint32, out.width);
  for (int x = 0; x < out.width; x++)
    offsets[x] = pyramid->pixel_bytes * find_index (across, x + 0.5);
  const guint8 *previous = NULL;
  for (int y = 0; y < out.height; y++)
    {
      const guint8 *from = get_row (pyramid, level, find_index (down, y + 0.5));
      guint32 *row = tmap_pixels_get_row (out, y);
      if (y > 0 && from == previous)
        tmap_pixels_copy_row (row, row - out.stride, out.width);
      else
        for (int x = 0; x < out.width; x++)
          row[x] = read_pixel (from + offsets[x]) | alpha;
      previous = from;
    }
}

void
tmap_pyramid_draw (const TmapPyramid *pyramid, TmapBox place, gboolean average, TmapPixels out)
{
  Axis across = { place.x, pyramid->size_px.width / place.width / pyramid->shrink };
  Axis down = { place.y, pyramid->size_px.height / place.height / pyramid->shrink };
  const Level *level = pyramid->levels;
  for (; average && MAX (across.step, down.step) >= 2 && level + 1 < pyramid->levels + pyramid->n_levels; level++)
    {
      across.step /= 2;
      down.step /= 2;
    }
  across.n_pixels = level->width;
  down.n_pixels = level->height;
  if (average && MAX (across.step, down.step) > 1)
    draw_averaged (pyramid, level, across, down, out);
  else
    draw_nearest (pyramid, level, across, down, out);
}

int
tmap_pyramid_choose_shrink (double scale, int most)
{
  int shrink = 1;
  while (shrink < most && 2 * shrink * scale <= 1)
    shrink *= 2;
  return shrink;
}

/* Building */

static gboolean
make_room (Level *level, gsize pixel_bytes)
{
  guint8 *data = g_try_realloc (level->data, pixel_bytes * level->width * level->height + SLACK_BYTES);
  level->data = data != NULL ? data : level->data;
  return data != NULL;
}

/* Each pixel is written as four bytes, of which the next may overwrite the last. */
static void
store_rows (const TmapPyramid *pyramid, const Level *level, int first_y, TmapPixels rows)
{
  gsize pixel_bytes = pyramid->pixel_bytes;
  guint8 *to = get_row (pyramid, level, first_y);
  for (int y = 0; y < rows.height; y++)
    for (const guint32 *from = tmap_pixels_get_row (rows, y), *end = from + rows.width; from < end; to += pixel_bytes)
      {
        guint32 bytes = GUINT32_TO_LE (*from);
        memcpy (to, &bytes, sizeof bytes);
        from++;
      }
}

/* Gives the rows so far their alpha, in place. */
static gboolean
widen (TmapPyramid *pyramid)
{
  Level *level = pyramid->levels;
  if (!make_room (level, sizeof (guint32)))
    return FALSE;
  for (gsize i = (gsize) level->width * pyramid->n_rows; i-- > 0;)
    ((guint32 *) level->data)[i] = GUINT32_TO_LE (read_pixel (level->data + OPAQUE_BYTES * i) | 0xff000000);
  pyramid->pixel_bytes = sizeof (guint32);
  return TRUE;
}

static gboolean
add_half (TmapPyramid *pyramid)
{
  const Level *whole = &pyramid->levels[pyramid->n_levels - 1];
  Level *half = &pyramid->levels[pyramid->n_levels++];
  *half = (Level){ NULL, (whole->width + 1) / 2, (whole->height + 1) / 2 };
  if (!make_room (half, pyramid->pixel_bytes))
    return FALSE;
  const int band_rows = 32;
  TmapPixels band = tmap_pixels_new ((TmapSize){ half->width, band_rows });
  for (int y = 0; y < half->height; y += band_rows)
    {
      band.height = MIN (band_rows, half->height - y);
      draw_averaged (pyramid, whole, (Axis){ 0, 2, whole->width }, (Axis){ -y, 2, whole->height }, band);
      store_rows (pyramid, half, y, band);
    }
  g_free (band.data);
  return TRUE;
}

gboolean
tmap_pyramid_add_rows (TmapPyramid *pyramid, TmapPixels rows)
{
  const Level *first = pyramid->levels;
  g_return_val_if_fail (rows.width == first->width && pyramid->n_rows + rows.height <= first->height, FALSE);
  if (tmap_pyramid_is_opaque (pyramid) && tmap_pixels_find_cover (rows) != TMAP_COVER_FULL && !widen (pyramid))
    return FALSE;
  store_rows (pyramid, first, pyramid->n_rows, rows);
  pyramid->n_rows += rows.height;
  for (const Level *last = first; pyramid->n_rows == first->height && MAX (last->width, last->height) > 1; last++)
    if (!add_half (pyramid))
      return FALSE;
  return TRUE;
}

TmapPyramid *
tmap_pyramid_new (TmapSize size_px, int shrink)
{
  g_autoptr (TmapPyramid) pyramid = g_atomic_rc_box_new (TmapPyramid);
  *pyramid = (TmapPyramid){ size_px, shrink, OPAQUE_BYTES, .n_levels = 1 };
  pyramid->levels[0] = (Level){ NULL, (size_px.width + shrink - 1) / shrink, (size_px.height + shrink - 1) / shrink };
  return make_room (pyramid->levels, OPAQUE_BYTES) ? g_steal_pointer (&pyramid) : NULL;
}

TmapPyramid *
tmap_pyramid_ref (TmapPyramid *pyramid)
{
  return g_atomic_rc_box_acquire (pyramid);
}

static void
clear_pyramid (gpointer data)
{
  TmapPyramid *pyramid = data;
  for (int i = 0; i < pyramid->n_levels; i++)
    g_free (pyramid->levels[i].data);
}

void
tmap_pyramid_unref (TmapPyramid *pyramid)
{
  g_atomic_rc_box_release_full (pyramid, clear_pyramid);
}

TmapSize
tmap_pyramid_get_size (const TmapPyramid *pyramid)
{
  return pyramid->size_px;
}

gboolean
tmap_pyramid_is_opaque (const TmapPyramid *pyramid)
{
  return pyramid->pixel_bytes == OPAQUE_BYTES;
}

gsize
tmap_pyramid_count_bytes (const TmapPyramid *pyramid)
{
  return pyramid->pixel_bytes * pyramid->levels[0].width * pyramid->levels[0].height * 4 / 3;
}
