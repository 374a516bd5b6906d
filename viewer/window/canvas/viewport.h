/* Which part of a picture a canvas shows. Lengths on the screen are in device pixels. */
#pragma once

#include "base/shapes.h"

#define TMAP_VIEWPORT_MAX_SCALE 64

/* Screen pixel (0, 0) shows the picture's point (x_px, y_px) / scale. The offsets are whole, so pixels stay crisp. */
typedef struct
{
  TmapSize size_px;
  TmapBox picture;
  double scale;
  gint64 x_px, y_px;
} TmapViewport;

TmapPoint tmap_viewport_to_picture (const TmapViewport *viewport, TmapPoint screen);
TmapPoint tmap_viewport_to_screen (const TmapViewport *viewport, TmapPoint point);

/* The pixels of the screen that @box of the picture touches, with @margin_px more on each side. */
TmapRect tmap_viewport_cover (const TmapViewport *viewport, TmapBox box, int margin_px);

/* The largest scale at which @picture fits @size_px: a whole number, unless it is below 1. */
double tmap_viewport_find_fit (TmapBox picture, TmapSize size_px);

/* Shows the whole picture, centred. */
void tmap_viewport_fit (TmapViewport *viewport);

/* The scale @n_steps above the present one, or below it if negative. Steps from 1 upwards are whole numbers. */
double tmap_viewport_step (const TmapViewport *viewport, int n_steps);

/* None of these lets the picture leave the screen. */

/* Keeps the point under @screen where it is. */
void tmap_viewport_zoom (TmapViewport *viewport, double scale, TmapPoint screen);
void tmap_viewport_pan (TmapViewport *viewport, double dx_px, double dy_px);
void tmap_viewport_center (TmapViewport *viewport, TmapPoint point);

/* Pans as little as brings @box into view, with up to @margin_px of the picture round it. */
void tmap_viewport_reveal (TmapViewport *viewport, TmapBox box, int margin_px);
