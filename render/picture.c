#include "render/picture.h"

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

struct TmapPicture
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
get_row (const TmapPicture *picture, const Level *level, int y)
{
  return level->data + picture->pixel_bytes * level->width * MIN (y, level->height - 1);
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

static void
mix_columns (const guint8 *row, gsize pixel_bytes, const Column *column, guint32 *out, int width)
{
  guint32 alpha = pixel_bytes == OPAQUE_BYTES ? 0xff000000 : 0;
  for (int x = 0; x < width; x += QUAD_PIXELS, column++)
    {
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
draw_averaged (const TmapPicture *picture, const Level *level, Axis across, Axis down, TmapPixels out)
{
  gsize pixel_bytes = picture->pixel_bytes;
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
      mix_rows (get_row (picture, level, taps.first) + skipped_bytes,
                get_row (picture, level, taps.first + 1) + skipped_bytes,
                get_row (picture, level, taps.first + 2) + skipped_bytes, taps, n_bytes, mixed);
      mix_columns ((const guint8 *) mixed, pixel_bytes, columns, tmap_pixels_get_row (out, y), out.width);
    }
}

static void
draw_nearest (const TmapPicture *picture, const Level *level, Axis across, Axis down, TmapPixels out)
{
  guint32 alpha = tmap_picture_is_opaque (picture) ? 0xff000000 : 0;
  g_autofree guint32 *offsets = g_new (guint32, out.width);
  for (int x = 0; x < out.width; x++)
    offsets[x] = picture->pixel_bytes * find_index (across, x + 0.5);
  const guint8 *previous = NULL;
  for (int y = 0; y < out.height; y++)
    {
      const guint8 *from = get_row (picture, level, find_index (down, y + 0.5));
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
tmap_picture_draw (const TmapPicture *picture, TmapBox place, gboolean average, TmapPixels out)
{
  Axis across = { place.x, picture->size_px.width / place.width / picture->shrink };
  Axis down = { place.y, picture->size_px.height / place.height / picture->shrink };
  const Level *level = picture->levels;
  for (; average && MAX (across.step, down.step) >= 2 && level + 1 < picture->levels + picture->n_levels; level++)
    {
      across.step /= 2;
      down.step /= 2;
    }
  across.n_pixels = level->width;
  down.n_pixels = level->height;
  if (average && MAX (across.step, down.step) > 1)
    draw_averaged (picture, level, across, down, out);
  else
    draw_nearest (picture, level, across, down, out);
}

int
tmap_picture_choose_shrink (double scale, int most)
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
store_rows (const TmapPicture *picture, const Level *level, int first_y, TmapPixels rows)
{
  gsize pixel_bytes = picture->pixel_bytes;
  guint8 *to = get_row (picture, level, first_y);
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
widen (TmapPicture *picture)
{
  Level *level = picture->levels;
  if (!make_room (level, sizeof (guint32)))
    return FALSE;
  for (gsize i = (gsize) level->width * picture->n_rows; i-- > 0;)
    ((guint32 *) level->data)[i] = GUINT32_TO_LE (read_pixel (level->data + OPAQUE_BYTES * i) | 0xff000000);
  picture->pixel_bytes = sizeof (guint32);
  return TRUE;
}

static gboolean
add_half (TmapPicture *picture)
{
  const Level *whole = &picture->levels[picture->n_levels - 1];
  Level *half = &picture->levels[picture->n_levels++];
  *half = (Level){ NULL, (whole->width + 1) / 2, (whole->height + 1) / 2 };
  if (!make_room (half, picture->pixel_bytes))
    return FALSE;
  const int band_rows = 32;
  TmapPixels band = tmap_pixels_new ((TmapSize){ half->width, band_rows });
  for (int y = 0; y < half->height; y += band_rows)
    {
      band.height = MIN (band_rows, half->height - y);
      draw_averaged (picture, whole, (Axis){ 0, 2, whole->width }, (Axis){ -y, 2, whole->height }, band);
      store_rows (picture, half, y, band);
    }
  g_free (band.data);
  return TRUE;
}

gboolean
tmap_picture_add_rows (TmapPicture *picture, TmapPixels rows)
{
  const Level *first = picture->levels;
  g_return_val_if_fail (rows.width == first->width && picture->n_rows + rows.height <= first->height, FALSE);
  if (tmap_picture_is_opaque (picture) && tmap_pixels_find_cover (rows) != TMAP_COVER_FULL && !widen (picture))
    return FALSE;
  store_rows (picture, first, picture->n_rows, rows);
  picture->n_rows += rows.height;
  for (const Level *last = first; picture->n_rows == first->height && MAX (last->width, last->height) > 1; last++)
    if (!add_half (picture))
      return FALSE;
  return TRUE;
}

TmapPicture *
tmap_picture_new (TmapSize size_px, int shrink)
{
  g_autoptr (TmapPicture) picture = g_atomic_rc_box_new (TmapPicture);
  *picture = (TmapPicture){ size_px, shrink, OPAQUE_BYTES, .n_levels = 1 };
  picture->levels[0] = (Level){ NULL, (size_px.width + shrink - 1) / shrink, (size_px.height + shrink - 1) / shrink };
  return make_room (picture->levels, OPAQUE_BYTES) ? g_steal_pointer (&picture) : NULL;
}

TmapPicture *
tmap_picture_ref (TmapPicture *picture)
{
  return g_atomic_rc_box_acquire (picture);
}

static void
clear_picture (gpointer data)
{
  TmapPicture *picture = data;
  for (int i = 0; i < picture->n_levels; i++)
    g_free (picture->levels[i].data);
}

void
tmap_picture_unref (TmapPicture *picture)
{
  g_atomic_rc_box_release_full (picture, clear_picture);
}

TmapSize
tmap_picture_get_size (const TmapPicture *picture)
{
  return picture->size_px;
}

int
tmap_picture_get_shrink (const TmapPicture *picture)
{
  return picture->shrink;
}

gboolean
tmap_picture_is_opaque (const TmapPicture *picture)
{
  return picture->pixel_bytes == OPAQUE_BYTES;
}

gsize
tmap_picture_count_bytes (const TmapPicture *picture)
{
  return picture->pixel_bytes * picture->levels[0].width * picture->levels[0].height * 4 / 3;
}
