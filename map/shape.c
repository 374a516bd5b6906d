#include "map/shape.h"

#include <math.h>

/* A centre that lies on the edge must not be lost to rounding. */
#define SLACK 1e-6

/* Where a shape starts, and the way that it points. */
typedef struct
{
  TmapPoint start, ahead;
} Frame;

static Frame
get_frame (const TmapShape *shape, const TmapGrid *grid)
{
  TmapPoint from = tmap_geometry_get_center (grid, shape->from), to = tmap_geometry_get_center (grid, shape->to);
  if (shape->kind == TMAP_SHAPE_CIRCLE)
    return (Frame){ from, { 1, 0 } };
  if (shape->kind == TMAP_SHAPE_SQUARE)
    return (Frame){ { from.x - 0.5, from.y - 0.5 + shape->size / 2 }, { 1, 0 } };
  double length = hypot (to.x - from.x, to.y - from.y);
  TmapPoint ahead =
      length > 0 ? (TmapPoint){ (to.x - from.x) / length, (to.y - from.y) / length } : (TmapPoint){ 1, 0 };
  return (Frame){ { from.x + ahead.x / 2, from.y + ahead.y / 2 }, ahead };
}

static double
get_half_width (const TmapShape *shape, double along)
{
  return shape->kind == TMAP_SHAPE_CONE ? along / 2 : shape->kind == TMAP_SHAPE_LINE ? 0.5 : shape->size / 2;
}

static gboolean
holds (const TmapShape *shape, Frame frame, TmapPoint point)
{
  double x = point.x - frame.start.x, y = point.y - frame.start.y;
  if (shape->kind == TMAP_SHAPE_CIRCLE)
    return x * x + y * y <= shape->size * shape->size + SLACK;
  double along = x * frame.ahead.x + y * frame.ahead.y, aside = y * frame.ahead.x - x * frame.ahead.y;
  return along >= -SLACK && along <= shape->size + SLACK && fabs (aside) <= get_half_width (shape, along) + SLACK;
}

gboolean
tmap_shape_covers (const TmapShape *shape, const TmapGrid *grid, TmapRect cells)
{
  Frame frame = get_frame (shape, grid);
  for (int y = 0; y < cells.height; y++)
    for (int x = 0; x < cells.width; x++)
      if (holds (shape, frame, tmap_geometry_get_center (grid, (TmapCell){ cells.x + x, cells.y + y })))
        return TRUE;
  return FALSE;
}

static TmapPoint
place (Frame frame, double along, double aside)
{
  return (TmapPoint){ frame.start.x + along * frame.ahead.x - aside * frame.ahead.y,
                      frame.start.y + along * frame.ahead.y + aside * frame.ahead.x };
}

int
tmap_shape_get_outline (const TmapShape *shape, const TmapGrid *grid, TmapPoint corners[TMAP_SHAPE_MAX_CORNERS])
{
  Frame frame = get_frame (shape, grid);
  if (shape->kind == TMAP_SHAPE_CIRCLE)
    {
      for (int i = 0; i < TMAP_SHAPE_MAX_CORNERS; i++)
        {
          double angle = 2 * G_PI * i / TMAP_SHAPE_MAX_CORNERS;
          corners[i] = place (frame, shape->size * cos (angle), shape->size * sin (angle));
        }
      return TMAP_SHAPE_MAX_CORNERS;
    }
  corners[0] = place (frame, 0, -get_half_width (shape, 0));
  corners[1] = place (frame, shape->size, -get_half_width (shape, shape->size));
  corners[2] = place (frame, shape->size, get_half_width (shape, shape->size));
  corners[3] = place (frame, 0, get_half_width (shape, 0));
  return shape->kind == TMAP_SHAPE_CONE ? 3 : 4;
}
