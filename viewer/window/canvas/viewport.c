#include "viewer/window/canvas/viewport.h"

#include <math.h>

#define KEPT_IN_VIEW_PX 48
#define SMALLEST_PICTURE_SHARE 0.25
#define SCALE_TOLERANCE 1.02

TmapPoint
tmap_viewport_to_picture (const TmapViewport *viewport, TmapPoint screen)
{
  return (TmapPoint){ (screen.x + viewport->x_px) / viewport->scale, (screen.y + viewport->y_px) / viewport->scale };
}

TmapPoint
tmap_viewport_to_screen (const TmapViewport *viewport, TmapPoint point)
{
  return (TmapPoint){ point.x * viewport->scale - viewport->x_px, point.y * viewport->scale - viewport->y_px };
}

TmapRect
tmap_viewport_cover (const TmapViewport *viewport, TmapBox box, int margin_px)
{
  TmapPoint from = tmap_viewport_to_screen (viewport, (TmapPoint){ box.x, box.y });
  TmapPoint to = tmap_viewport_to_screen (viewport, (TmapPoint){ box.x + box.width, box.y + box.height });
  double left = fmax (floor (from.x) - margin_px, 0), right = fmin (ceil (to.x) + margin_px, viewport->size_px.width);
  double top = fmax (floor (from.y) - margin_px, 0), bottom = fmin (ceil (to.y) + margin_px, viewport->size_px.height);
  if (right <= left || bottom <= top)
    return (TmapRect){ 0 };
  return (TmapRect){ (int) left, (int) top, (int) (right - left), (int) (bottom - top) };
}

double
tmap_viewport_find_fit (TmapBox picture, TmapSize size_px)
{
  if (picture.width <= 0 || picture.height <= 0)
    return 1;
  double fit = fmin (MAX (size_px.width, 1) / picture.width, MAX (size_px.height, 1) / picture.height);
  return fit < 1 ? fit : fmin (floor (fit), TMAP_VIEWPORT_MAX_SCALE);
}

static gint64
clamp_offset (double offset_px, double picture_px, int screen_px)
{
  double kept_px = fmin (KEPT_IN_VIEW_PX, fmin (picture_px, screen_px));
  return llround (fmin (fmax (offset_px, kept_px - screen_px), picture_px - kept_px));
}

/* Puts @point of the picture at @screen. */
static void
place (TmapViewport *viewport, TmapPoint point, TmapPoint screen)
{
  double scale = viewport->scale;
  viewport->x_px = clamp_offset (point.x * scale - screen.x, viewport->picture.width * scale, viewport->size_px.width);
  viewport->y_px =
      clamp_offset (point.y * scale - screen.y, viewport->picture.height * scale, viewport->size_px.height);
}

void
tmap_viewport_center (TmapViewport *viewport, TmapPoint point)
{
  place (viewport, point, (TmapPoint){ viewport->size_px.width / 2.0, viewport->size_px.height / 2.0 });
}

void
tmap_viewport_fit (TmapViewport *viewport)
{
  viewport->scale = tmap_viewport_find_fit (viewport->picture, viewport->size_px);
  tmap_viewport_center (viewport, (TmapPoint){ viewport->picture.width / 2, viewport->picture.height / 2 });
}

/* Two rungs to each doubling: ... 1/2, 3/4, 1, 2, 3, 4, 6 ... The rung 1.5 would blur pixels, so it repeats 1. */
static double
get_rung (int index)
{
  double power = ldexp (1, (int) floor (index / 2.0));
  return index % 2 == 0 || index == 1 ? power : 1.5 * power;
}

static double
step_once (double scale, int direction)
{
  int index = 2 * ilogb (scale) - 2 * direction;
  while (direction > 0 ? get_rung (index) < scale * SCALE_TOLERANCE : get_rung (index) > scale / SCALE_TOLERANCE)
    index += direction;
  return get_rung (index);
}

double
tmap_viewport_step (const TmapViewport *viewport, int n_steps)
{
  double least = fmin (tmap_viewport_find_fit (viewport->picture, viewport->size_px) * SMALLEST_PICTURE_SHARE, 1);
  double scale = viewport->scale;
  for (int i = 0; i < ABS (n_steps); i++)
    {
      double next = step_once (scale, n_steps > 0 ? 1 : -1);
      if (n_steps > 0 ? next <= TMAP_VIEWPORT_MAX_SCALE : next >= least)
        scale = next;
    }
  return scale;
}

void
tmap_viewport_zoom (TmapViewport *viewport, double scale, TmapPoint screen)
{
  TmapPoint point = tmap_viewport_to_picture (viewport, screen);
  viewport->scale = scale;
  place (viewport, point, screen);
}

void
tmap_viewport_pan (TmapViewport *viewport, double dx_px, double dy_px)
{
  place (viewport, tmap_viewport_to_picture (viewport, (TmapPoint){ dx_px, dy_px }), (TmapPoint){ 0, 0 });
}

/* How far to pan along one axis. All four positions are on the screen. */
static double
find_shortfall (double from, double to, double picture_from, double picture_to, int screen_px, int margin_px)
{
  double margin = CLAMP ((screen_px - (to - from)) / 2, 0, margin_px);
  from = fmin (from, fmax (from - margin, picture_from));
  to = fmax (to, fmin (to + margin, picture_to));
  return from < 0 ? from : CLAMP (to - screen_px, 0, from);
}

void
tmap_viewport_reveal (TmapViewport *viewport, TmapBox box, int margin_px)
{
  TmapPoint from = tmap_viewport_to_screen (viewport, (TmapPoint){ box.x, box.y });
  TmapPoint to = tmap_viewport_to_screen (viewport, (TmapPoint){ box.x + box.width, box.y + box.height });
  TmapPoint start = tmap_viewport_to_screen (viewport, (TmapPoint){ 0, 0 });
  TmapPoint end = tmap_viewport_to_screen (viewport, (TmapPoint){ viewport->picture.width, viewport->picture.height });
  tmap_viewport_pan (viewport, find_shortfall (from.x, to.x, start.x, end.x, viewport->size_px.width, margin_px),
                     find_shortfall (from.y, to.y, start.y, end.y, viewport->size_px.height, margin_px));
}
