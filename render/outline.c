#include "render/outline.h"

#include "render/pixels.h"

/* Well within cairo's fixed-point numbers, and far outside any target. */
#define FARTHEST_PX (1 << 21)

#define LINE_PX 2.0
#define SHADOW_PX 1.0
#define FILL_OPACITY (50 / 255.0)
#define FIRST_POINT_RADIUS_PX 4.0
#define EMPTY_SIDE_PX 20.0
#define PIN_RADIUS_PX 10.0
#define PIN_SWEEP (235 * G_PI / 180)

typedef struct
{
  cairo_t *cr;
  cairo_matrix_t to_device;
} Pen;

static TmapPoint
project (const Pen *pen, double x, double y)
{
  cairo_matrix_transform_point (&pen->to_device, &x, &y);
  return (TmapPoint){ fmin (fmax (x, -FARTHEST_PX), FARTHEST_PX), fmin (fmax (y, -FARTHEST_PX), FARTHEST_PX) };
}

static void
add_point (const Pen *pen, double x, double y)
{
  TmapPoint point = project (pen, x, y);
  cairo_line_to (pen->cr, point.x, point.y);
}

/* cairo_arc() would make any number of curves for a huge radius. */
static void
add_arc (const Pen *pen, TmapPoint centre, TmapPoint radius, double start, double sweep)
{
  int n_curves = (int) ceil (sweep / G_PI_4);
  double step = sweep / n_curves, handle = 4 * tan (step / 4) / 3;
  add_point (pen, centre.x + radius.x * cos (start), centre.y + radius.y * sin (start));
  for (int i = 0; i < n_curves; i++)
    {
      double a = start + i * step, b = a + step;
      TmapPoint leave = project (pen, centre.x + radius.x * (cos (a) - handle * sin (a)),
                                 centre.y + radius.y * (sin (a) + handle * cos (a)));
      TmapPoint arrive = project (pen, centre.x + radius.x * (cos (b) + handle * sin (b)),
                                  centre.y + radius.y * (sin (b) - handle * cos (b)));
      TmapPoint end = project (pen, centre.x + radius.x * cos (b), centre.y + radius.y * sin (b));
      cairo_curve_to (pen->cr, leave.x, leave.y, arrive.x, arrive.y, end.x, end.y);
    }
}

static void
add_ellipse (const Pen *pen, TmapBox box)
{
  TmapPoint radius = { box.width / 2, box.height / 2 };
  add_arc (pen, (TmapPoint){ box.x + radius.x, box.y + radius.y }, radius, 0, 2 * G_PI);
}

static void
add_capsule (const Pen *pen, TmapBox box)
{
  double r = MIN (box.width, box.height) / 2;
  TmapPoint radius = { r, r }, low = { box.x + r, box.y + r }, high = { box.x + box.width - r, box.y + box.height - r };
  add_arc (pen, high, radius, 0, G_PI_2);
  add_arc (pen, (TmapPoint){ low.x, high.y }, radius, G_PI_2, G_PI_2);
  add_arc (pen, low, radius, G_PI, G_PI_2);
  add_arc (pen, (TmapPoint){ high.x, low.y }, radius, 3 * G_PI_2, G_PI_2);
}

void
tmap_outline_add_box (cairo_t *cr, const cairo_matrix_t *to_device, TmapBox box)
{
  Pen pen = { cr, *to_device };
  add_point (&pen, box.x, box.y);
  add_point (&pen, box.x + box.width, box.y);
  add_point (&pen, box.x + box.width, box.y + box.height);
  add_point (&pen, box.x, box.y + box.height);
}

static gboolean
has_points (const TmapObject *object)
{
  return (object->kind == TMAP_OBJECT_POLYGON || object->kind == TMAP_OBJECT_POLYLINE) && object->points != NULL
         && object->points->len > 0;
}

TmapBox
tmap_outline_get_box (const TmapObject *object)
{
  if (has_points (object))
    return tmap_box_around (&g_array_index (object->points, TmapPoint, 0), object->points->len);
  if (object->kind == TMAP_OBJECT_POINT)
    return (TmapBox){ -PIN_RADIUS_PX, -3 * PIN_RADIUS_PX, 2 * PIN_RADIUS_PX, 3 * PIN_RADIUS_PX };
  if (object->kind == TMAP_OBJECT_DOT)
    return tmap_box_grow ((TmapBox){ 0 }, fabs (object->width) / 2);
  if (object->width == 0 && object->height == 0)
    return tmap_box_grow ((TmapBox){ 0 }, EMPTY_SIDE_PX / 2);
  return tmap_box_around ((TmapPoint[]){ { 0, 0 }, { object->width, object->height } }, 2);
}

static void
add_shape (const Pen *pen, const TmapObject *object)
{
  if (object->kind == TMAP_OBJECT_RECTANGLE)
    tmap_outline_add_box (pen->cr, &pen->to_device, tmap_outline_get_box (object));
  else if (object->kind == TMAP_OBJECT_ELLIPSE || object->kind == TMAP_OBJECT_DOT)
    add_ellipse (pen, tmap_outline_get_box (object));
  else if (object->kind == TMAP_OBJECT_CAPSULE)
    add_capsule (pen, tmap_outline_get_box (object));
  else if (object->kind == TMAP_OBJECT_POINT)
    {
      add_point (pen, 0, 0);
      add_arc (pen, (TmapPoint){ 0, -2 * PIN_RADIUS_PX }, (TmapPoint){ PIN_RADIUS_PX, PIN_RADIUS_PX },
               -G_PI_2 - PIN_SWEEP / 2, PIN_SWEEP);
    }
  else if (has_points (object))
    for (guint i = 0; i < object->points->len; i++)
      add_point (pen, g_array_index (object->points, TmapPoint, i).x, g_array_index (object->points, TmapPoint, i).y);
  if (object->kind != TMAP_OBJECT_POLYLINE)
    cairo_close_path (pen->cr);
}

/* The dot on a first point, or in the head of a pin. */
static void
draw_mark (const Pen *pen, const TmapObject *object, double line_scale)
{
  if (has_points (object))
    {
      TmapPoint first = g_array_index (object->points, TmapPoint, 0), centre = project (pen, first.x, first.y);
      cairo_arc (pen->cr, centre.x, centre.y, FIRST_POINT_RADIUS_PX * line_scale, 0, 2 * G_PI);
    }
  else if (object->kind == TMAP_OBJECT_POINT)
    add_ellipse (pen, tmap_box_grow ((TmapBox){ 0, -2 * PIN_RADIUS_PX }, PIN_RADIUS_PX / 3));
  cairo_fill (pen->cr);
}

static void
draw_shadow (Pen pen, const TmapObject *object, double opacity, double line_scale)
{
  pen.to_device.x0 += SHADOW_PX * line_scale;
  pen.to_device.y0 += SHADOW_PX * line_scale;
  tmap_color_set_source (tmap_color_fade (0xff000000, opacity), pen.cr);
  add_shape (&pen, object);
  cairo_stroke (pen.cr);
  draw_mark (&pen, object, line_scale);
}

void
tmap_outline_draw (cairo_t *cr, const cairo_matrix_t *to_device, const TmapObject *object, double opacity,
                   double line_scale)
{
  Pen pen = { cr, *to_device };
  cairo_set_line_width (cr, LINE_PX * line_scale);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
  if (object->kind != TMAP_OBJECT_DOT)
    draw_shadow (pen, object, opacity, line_scale);
  add_shape (&pen, object);
  if (object->kind != TMAP_OBJECT_POLYLINE && object->kind != TMAP_OBJECT_DOT)
    {
      tmap_color_set_source (tmap_color_fade (object->color | 0xff000000, opacity * FILL_OPACITY), cr);
      cairo_fill_preserve (cr);
    }
  tmap_color_set_source (tmap_color_fade (object->color, opacity), cr);
  if (object->kind == TMAP_OBJECT_DOT)
    cairo_fill (cr);
  else
    cairo_stroke (cr);
  draw_mark (&pen, object, line_scale);
}

gboolean
tmap_outline_holds_origin (const cairo_matrix_t *to_device, const TmapObject *object)
{
  guint32 pixel = 0;
  g_autoptr (cairo_t) cr = tmap_pixels_to_cairo ((TmapPixels){ &pixel, 1, 1, 1 });
  add_shape (&(Pen){ cr, *to_device }, object);
  cairo_set_line_width (cr, TMAP_OUTLINE_MARGIN_PX);
  cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
  return (object->kind != TMAP_OBJECT_POLYLINE && cairo_in_fill (cr, 0, 0)) || cairo_in_stroke (cr, 0, 0);
}
