/* Small geometric values, passed by value. x grows to the right and y downwards. */
#pragma once

#include <glib.h>

typedef struct
{
  int width, height;
} TmapSize;

typedef struct
{
  int x, y;
} TmapCell;

/* Whole cells or whole pixels. Empty when a side is 0 or less. */
typedef struct
{
  int x, y, width, height;
} TmapRect;

typedef struct
{
  double x, y;
} TmapPoint;

/* An area of a map's picture, which can be too large for an int. */
typedef struct
{
  double x, y, width, height;
} TmapBox;

/* 0xAARRGGBB, not premultiplied. */
typedef guint32 TmapColor;

static inline gboolean
tmap_size_equal (TmapSize a, TmapSize b)
{
  return a.width == b.width && a.height == b.height;
}

static inline gboolean
tmap_rect_is_empty (TmapRect rect)
{
  return rect.width <= 0 || rect.height <= 0;
}

static inline gboolean
tmap_rect_contains (TmapRect rect, TmapCell cell)
{
  return cell.x >= rect.x && cell.y >= rect.y && (gint64) cell.x - rect.x < rect.width
         && (gint64) cell.y - rect.y < rect.height;
}

static inline TmapRect
tmap_rect_intersect (TmapRect a, TmapRect b)
{
  int x = MAX (a.x, b.x), y = MAX (a.y, b.y);
  gint64 width = MIN ((gint64) a.x + a.width, (gint64) b.x + b.width) - x;
  gint64 height = MIN ((gint64) a.y + a.height, (gint64) b.y + b.height) - y;
  return width > 0 && height > 0 ? (TmapRect){ x, y, (int) width, (int) height } : (TmapRect){ 0 };
}

static inline TmapRect
tmap_rect_union (TmapRect a, TmapRect b)
{
  if (tmap_rect_is_empty (a) || tmap_rect_is_empty (b))
    return tmap_rect_is_empty (a) ? b : a;
  int x = MIN (a.x, b.x), y = MIN (a.y, b.y);
  return (TmapRect){ x, y, MAX (a.x + a.width, b.x + b.width) - x, MAX (a.y + a.height, b.y + b.height) - y };
}

/* The box round @n_points points, of which there is at least one. */
static inline TmapBox
tmap_box_around (const TmapPoint *points, guint n_points)
{
  TmapPoint low = points[0], high = points[0];
  for (guint i = 1; i < n_points; i++)
    {
      low = (TmapPoint){ MIN (low.x, points[i].x), MIN (low.y, points[i].y) };
      high = (TmapPoint){ MAX (high.x, points[i].x), MAX (high.y, points[i].y) };
    }
  return (TmapBox){ low.x, low.y, high.x - low.x, high.y - low.y };
}
