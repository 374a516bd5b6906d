/* Arithmetic on areas of the picture. A box that holds NaN is empty and meets nothing. */
#pragma once

#include "base/shapes.h"
#include "render/cairo-auto.h"

#include <math.h>

/* To the nearest whole number, with halves upwards whatever the sign. */
static inline double
tmap_snap (double value)
{
  return floor (value + 0.5);
}

static inline TmapBox
tmap_box_from_rect (TmapRect rect)
{
  return (TmapBox){ rect.x, rect.y, rect.width, rect.height };
}

static inline gboolean
tmap_box_is_empty (TmapBox box)
{
  return !(box.width > 0 && box.height > 0 && isfinite (box.x + box.y + box.width + box.height));
}

static inline gboolean
tmap_box_meets (TmapBox a, TmapBox b)
{
  return a.y < b.y + b.height && b.y < a.y + a.height && a.x < b.x + b.width && b.x < a.x + a.width;
}

static inline TmapBox
tmap_box_move (TmapBox box, TmapPoint by)
{
  return (TmapBox){ box.x + by.x, box.y + by.y, box.width, box.height };
}

static inline TmapBox
tmap_box_grow (TmapBox box, double margin)
{
  return (TmapBox){ box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin };
}

static inline TmapBox
tmap_box_scale (TmapBox box, double scale)
{
  return (TmapBox){ box.x * scale, box.y * scale, box.width * scale, box.height * scale };
}

/* @box at @scale, with each edge on the nearest pixel, so that neighbours neither part nor overlap. */
static inline TmapBox
tmap_box_snap (TmapBox box, double scale)
{
  double x = tmap_snap (box.x * scale), y = tmap_snap (box.y * scale);
  return (TmapBox){ x, y, tmap_snap ((box.x + box.width) * scale) - x, tmap_snap ((box.y + box.height) * scale) - y };
}

/* The whole pixels of @within that @box touches. */
static inline TmapRect
tmap_box_clip (TmapBox box, TmapRect within)
{
  if (tmap_box_is_empty (box) || !tmap_box_meets (box, tmap_box_from_rect (within)))
    return (TmapRect){ 0 };
  int x = (int) floor (MAX (box.x, within.x)), y = (int) floor (MAX (box.y, within.y));
  return (TmapRect){ x, y, (int) ceil (MIN (box.x + box.width, within.x + within.width)) - x,
                     (int) ceil (MIN (box.y + box.height, within.y + within.height)) - y };
}

TmapBox tmap_box_union (TmapBox a, TmapBox b);

/* The box round what @matrix makes of @box. */
TmapBox tmap_box_transform (TmapBox box, const cairo_matrix_t *matrix);

/* The largest box of @shape's proportions in the middle of @room. */
TmapBox tmap_box_fit (TmapSize shape, TmapBox room);
