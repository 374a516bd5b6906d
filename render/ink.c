#include "render/ink.h"

#include "base/module.h"
#include "render/modules/text.h"
#include "render/resample.h"

#define DASH_DOTS 2

typedef guint16 EightHalves __attribute__ ((vector_size (16)));

TmapColor
tmap_ink_contrast (TmapColor color)
{
  int brightness = 3 * (int) (color >> 16 & 0xff) + 6 * (int) (color >> 8 & 0xff) + (int) (color & 0xff);
  return brightness > 1500 ? TMAP_INK_DARK : TMAP_INK_LIGHT;
}

static inline guint32
mix (guint32 pixel, TmapColor color, guint amount)
{
  const guint32 lanes = 0x00ff00ff, kept = TMAP_INK_SOLID - amount;
  return (((pixel & lanes) * kept + (color & lanes) * amount) >> 8 & lanes)
         | (((pixel >> 8 & lanes) * kept + (color >> 8 & lanes) * amount) & ~lanes);
}

static void
tint_row (guint32 *row, int n_pixels, TmapColor color, guint amount)
{
  const guint32 colors[4] = { color, color, color, color };
  const guint16 share = (guint16) amount, kept = (guint16) (TMAP_INK_SOLID - amount);
  EightHalves four;
  memcpy (&four, colors, sizeof four);
  const EightHalves low = (four & 0xff) * share, high = (four >> 8) * share;
  int x = 0;
  for (; x + 4 <= n_pixels; x += 4)
    {
      memcpy (&four, row + x, sizeof four);
      four = ((four & 0xff) * kept + low) >> 8 | (((four >> 8) * kept + high) & 0xff00);
      memcpy (row + x, &four, sizeof four);
    }
  for (; x < n_pixels; x++)
    row[x] = mix (row[x], color, amount);
}

void
tmap_ink_tint (TmapPixels pixels, TmapBox box, TmapColor color, guint amount)
{
  TmapPixels part = tmap_pixels_crop (pixels, tmap_box_clip (box, tmap_pixels_get_rect (pixels)));
  if (amount == TMAP_INK_SOLID)
    tmap_pixels_fill (part, color);
  else
    for (int y = 0; y < part.height; y++)
      tint_row (tmap_pixels_get_row (part, y), part.width, color, amount);
}

/* The pixels of a row whose centres are inside. */
typedef struct
{
  double start, end;
} Span;

static void
find_spans (const TmapPoint *corners, int n_corners, TmapPoint shift, int first_row, int n_rows, Span *spans)
{
  for (int row = 0; row < n_rows; row++)
    spans[row] = (Span){ INFINITY, -INFINITY };
  double top = first_row - shift.y;
  for (int i = 0; i < n_corners; i++)
    {
      TmapPoint a = corners[i], b = corners[(i + 1) % n_corners];
      /* From the top in either case, so that two polygons agree about the side between them. */
      TmapPoint upper = a.y < b.y ? a : b, lower = a.y < b.y ? b : a;
      int end = (int) CLAMP (ceil (lower.y - 0.5) - top, 0, n_rows);
      for (int row = (int) CLAMP (ceil (upper.y - 0.5) - top, 0, n_rows); row < end; row++)
        {
          double along = (top + row + 0.5 - upper.y) / (lower.y - upper.y);
          double x = ceil (upper.x + (lower.x - upper.x) * along - 0.5) + shift.x;
          spans[row] = (Span){ MIN (spans[row].start, x), MAX (spans[row].end, x) };
        }
    }
}

static void
tint_span (TmapPixels pixels, int y, Span span, TmapColor color, guint amount)
{
  span = (Span){ MAX (span.start, 0), MIN (span.end, pixels.width) };
  if (span.start < span.end)
    tint_row (tmap_pixels_get_row (pixels, y) + (int) span.start, (int) (span.end - span.start), color, amount);
}

void
tmap_ink_polygon (TmapPixels pixels, const TmapPoint *corners, int n_corners, TmapPoint shift, TmapColor color,
                  guint amount, int rim_px)
{
  TmapRect part =
      tmap_box_clip (tmap_box_move (tmap_box_around (corners, n_corners), shift), tmap_pixels_get_rect (pixels));
  if (tmap_rect_is_empty (part))
    return;
  g_autofree Span *spans = g_new0 (Span, part.height + 2 * rim_px);
  find_spans (corners, n_corners, shift, part.y - rim_px, part.height + 2 * rim_px, spans);
  for (int row = 0; row < part.height; row++)
    {
      Span above = spans[row], outer = spans[row + rim_px], below = spans[row + 2 * rim_px];
      Span inner = { MAX (outer.start + rim_px, MAX (above.start, below.start)),
                     MIN (outer.end - rim_px, MIN (above.end, below.end)) };
      if (inner.start >= inner.end)
        inner = (Span){ outer.end, outer.end };
      tint_span (pixels, part.y + row, (Span){ outer.start, inner.start }, color, TMAP_INK_SOLID);
      tint_span (pixels, part.y + row, inner, color, amount);
      tint_span (pixels, part.y + row, (Span){ inner.end, outer.end }, color, TMAP_INK_SOLID);
    }
}

void
tmap_ink_disc (TmapPixels pixels, TmapBox box, TmapColor color, double width_px)
{
  TmapRect part = tmap_box_clip (box, tmap_pixels_get_rect (pixels));
  double radius = box.width / 2, hole = width_px > 0 ? radius - width_px : -1;
  double inside = radius > 0.5 ? (radius - 0.5) * (radius - 0.5) : -1, outside = (radius + 0.5) * (radius + 0.5);
  double middle = box.x + radius - 0.5;
  for (int y = part.y; y < part.y + part.height; y++)
    {
      guint32 *row = tmap_pixels_get_row (pixels, y);
      double dy = y + 0.5 - box.y - radius, reach = sqrt (MAX (outside - dy * dy, 0));
      double solid = width_px <= 0 && inside >= dy * dy ? sqrt (inside - dy * dy) : -1;
      int end = (int) CLAMP (middle + reach + 1, part.x, part.x + part.width);
      int solid_end = (int) CLAMP (middle + solid + 1, part.x, end);
      for (int x = (int) CLAMP (middle - reach + 1, part.x, end); x < end; x++)
        {
          if (x >= middle - solid)
            while (x < solid_end)
              row[x++] = color;
          double distance = sqrt ((x - middle) * (x - middle) + dy * dy);
          double share = MIN (radius - distance, distance - hole) + 0.5;
          if (x < end && share > 0)
            row[x] = mix (row[x], color, (guint) (MIN (share, 1) * TMAP_INK_SOLID));
        }
    }
}

void
tmap_ink_mark_hidden (TmapPixels pixels, TmapBox box, int dot_px)
{
  TmapRect part = tmap_box_clip (box, tmap_pixels_get_rect (pixels));
  for (int y = part.y; y < part.y + part.height; y++)
    for (int x = part.x; x < part.x + part.width; x++)
      {
        /* Measured from the nearest corner, so that all four look alike. */
        double across = MIN (x - box.x, box.x + box.width - 1 - x), down = MIN (y - box.y, box.y + box.height - 1 - y);
        if (MIN (across, down) < dot_px)
          tmap_pixels_get_row (pixels, y)[x] =
              (gint64) (MAX (across, down) / dot_px) % (DASH_DOTS + 1) < DASH_DOTS ? TMAP_INK_HIDDEN : TMAP_INK_DARK;
      }
}

void
tmap_ink_picture (TmapPixels pixels, TmapBox box, const guint32 *source, int side_px)
{
  TmapRect part = tmap_box_clip (box, tmap_pixels_get_rect (pixels));
  if (tmap_rect_is_empty (part))
    return;
  TmapRaster from = { .origin = source, .step_x = 1, .step_y = side_px, .width = side_px, .height = side_px };
  TmapPixels scaled = tmap_pixels_new ((TmapSize){ part.width, part.height });
  box = tmap_box_move (box, (TmapPoint){ -part.x, -part.y });
  if (box.width < side_px)
    tmap_resample_average (from, box, scaled);
  else
    tmap_resample_nearest (from, box, scaled);
  tmap_pixels_blend (tmap_pixels_crop (pixels, part), scaled);
  g_free (scaled.data);
}

void
tmap_ink_text (TmapPixels pixels, TmapBox box, const char *text, int size_px, TmapColor color)
{
  static gsize is_tried;
  static const TmapTextModule *module;
  if (tmap_rect_is_empty (tmap_box_clip (box, tmap_pixels_get_rect (pixels))))
    return;
  if (g_once_init_enter (&is_tried))
    {
      module = tmap_module_load ("text", NULL);
      g_once_init_leave (&is_tried, 1);
    }
  if (module == NULL)
    return;
  g_autofree char *words = g_strdup (text);
  TmapText look = {
    .text = words, .size_px = size_px, .bold = TRUE, .horizontal = TMAP_TEXT_CENTER, .vertical = TMAP_TEXT_CENTER
  };
  g_autoptr (cairo_t) cr = tmap_pixels_to_cairo (pixels);
  cairo_translate (cr, box.x, box.y);
  cairo_rectangle (cr, 0, 0, box.width, box.height);
  cairo_clip (cr);
  tmap_color_set_source (color, cr);
  module->draw (cr, &look, box.width, box.height);
}
