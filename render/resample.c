#include "render/resample.h"

#include "map/cells.h"

#include <math.h>

/* The source pixels that one new pixel covers along an axis. */
typedef struct
{
  double start, end;
  int first, last;
} Span;

TmapRaster
tmap_raster_from_pixels (TmapPixels pixels)
{
  return (TmapRaster){ pixels.data, 1, pixels.stride, pixels.width, pixels.height };
}

TmapRaster
tmap_raster_flip (TmapRaster source, guint32 flips)
{
  if (flips & TMAP_FLIP_DIAGONAL)
    source = (TmapRaster){ source.origin, source.step_y, source.step_x, source.height, source.width, source.key };
  if (flips & TMAP_FLIP_X)
    {
      source.origin += (source.width - 1) * source.step_x;
      source.step_x = -source.step_x;
    }
  if (flips & TMAP_FLIP_Y)
    {
      source.origin += (source.height - 1) * source.step_y;
      source.step_y = -source.step_y;
    }
  return source;
}

static inline guint32
apply_key (guint32 pixel, guint32 key)
{
  return pixel == key ? 0 : pixel;
}

/* Not CLAMP(), which lets NaN through. */
static int
to_index (double position, int n_pixels)
{
  return position >= 0 ? (int) MIN (position, n_pixels - 1) : 0;
}

static int
find_nearest (int pixel, double start, double length, int n_pixels, gboolean repeat)
{
  double position = (pixel + 0.5 - start) * n_pixels / length;
  return to_index (repeat ? position - floor (position / n_pixels) * n_pixels : position, n_pixels);
}

static gboolean
is_plain_copy (TmapRaster source, TmapBox place, TmapPixels out)
{
  return source.step_x == 1 && source.key == 0 && place.x == 0 && place.y == 0 && place.width == source.width
         && place.height == source.height && out.width == source.width && out.height == source.height;
}

void
tmap_resample_nearest (TmapRaster source, TmapBox place, TmapPixels out)
{
  if (is_plain_copy (source, place, out))
    {
      tmap_pixels_copy (out, (TmapPixels){ (guint32 *) source.origin, source.step_y, source.width, source.height });
      return;
    }
  g_autofree gssize *columns = g_new (gssize, out.width);
  for (int x = 0; x < out.width; x++)
    columns[x] = find_nearest (x, place.x, place.width, source.width, source.repeat_x) * source.step_x;
  const guint32 *previous = source.origin;
  for (int y = 0; y < out.height; y++)
    {
      guint32 *row = tmap_pixels_get_row (out, y);
      const guint32 *from =
          source.origin + find_nearest (y, place.y, place.height, source.height, source.repeat_y) * source.step_y;
      if (y > 0 && from == previous)
        tmap_pixels_copy_row (row, row - out.stride, out.width);
      else
        for (int x = 0; x < out.width; x++)
          row[x] = apply_key (from[columns[x]], source.key);
      previous = from;
    }
}

static Span
find_span (int pixel, double start, double length, int n_pixels)
{
  Span span = { (pixel - start) * n_pixels / length, (pixel + 1 - start) * n_pixels / length };
  span.first = to_index (span.start, n_pixels);
  span.last = MAX (span.first, to_index (ceil (span.end) - 1, n_pixels));
  return span;
}

static inline float
weigh (Span span, int index)
{
  if (span.first == span.last)
    return 1;
  return (float) ((MIN (span.end, index + 1) - MAX (span.start, index)) / (span.end - span.start));
}

void
tmap_resample_average (TmapRaster source, TmapBox place, TmapPixels out)
{
  g_autofree Span *columns = g_new (Span, out.width);
  for (int x = 0; x < out.width; x++)
    columns[x] = find_span (x, place.x, place.width, source.width);
  int first = columns[0].first, n_sums = columns[out.width - 1].last - first + 1;
  g_autofree TmapChannels *sums = g_new (TmapChannels, n_sums);
  for (int y = 0; y < out.height; y++)
    {
      Span rows = find_span (y, place.y, place.height, source.height);
      memset (sums, 0, n_sums * sizeof *sums);
      for (int v = rows.first; v <= rows.last; v++)
        {
          const guint32 *from = source.origin + v * source.step_y + first * source.step_x;
          float weight = weigh (rows, v);
          for (int u = 0; u < n_sums; u++)
            sums[u] += tmap_pixel_to_channels (apply_key (from[u * source.step_x], source.key)) * weight;
        }
      for (int x = 0; x < out.width; x++)
        {
          TmapChannels total = { 0 };
          for (int u = columns[x].first; u <= columns[x].last; u++)
            total += sums[u - first] * weigh (columns[x], u);
          tmap_pixels_get_row (out, y)[x] = tmap_pixel_from_channels (total);
        }
    }
}

void
tmap_resample_turned (TmapRaster source, const cairo_matrix_t *to_unit, TmapPoint corner, TmapPixels out)
{
  for (int y = 0; y < out.height; y++)
    {
      guint32 *row = tmap_pixels_get_row (out, y);
      double row_u = to_unit->xy * (corner.y + y + 0.5) + to_unit->x0;
      double row_v = to_unit->yy * (corner.y + y + 0.5) + to_unit->y0;
      for (int x = 0; x < out.width; x++)
        {
          double u = (to_unit->xx * (corner.x + x + 0.5) + row_u) * source.width;
          double v = (to_unit->yx * (corner.x + x + 0.5) + row_v) * source.height;
          gboolean inside = u >= 0 && v >= 0 && u < source.width && v < source.height;
          row[x] =
              inside ? apply_key (source.origin[(int) u * source.step_x + (int) v * source.step_y], source.key) : 0;
        }
    }
}
