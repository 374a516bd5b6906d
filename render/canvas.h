/* Pixels that show a part of the picture, and the ways to put a sprite on them. */
#pragma once

#include "render/box.h"
#include "render/sprites.h"

typedef struct
{
  const TmapStage *stage;
  TmapSprites *sprites;
  TmapPixels pixels;
  TmapPoint corner; /* of the first pixel, in the scaled picture */
  double scale;
  gint64 time_ms;
  gint64 max_work_px; /* drawing stops when the sprites' .work_px passes this */
} TmapCanvas;

/* Counts work worth @n_pixels pixels. FALSE if that passes the limit, and the work should be left undone. */
static inline gboolean
tmap_canvas_spend (const TmapCanvas *canvas, gint64 n_pixels)
{
  canvas->sprites->work_px += n_pixels;
  return canvas->sprites->work_px <= canvas->max_work_px;
}

/* @part lies within @canvas. */
TmapCanvas tmap_canvas_crop (const TmapCanvas *canvas, TmapRect part);

/* The part of the picture that @canvas shows. */
TmapBox tmap_canvas_get_box (const TmapCanvas *canvas);

/* The pixels of @canvas that @scaled, a box of the scaled picture, touches. */
TmapRect tmap_canvas_clip (const TmapCanvas *canvas, TmapBox scaled);

/* Takes picture coordinates to @canvas's pixels. */
cairo_matrix_t tmap_canvas_get_matrix (const TmapCanvas *canvas);

/* Puts @from, which is as large as @part, on that part of @canvas. */
void tmap_canvas_blend (const TmapCanvas *canvas, TmapRect part, TmapPixels from, TmapBlend blend);

/* Draws @sprite over @box of the picture, whose edges go to the nearest pixels. */
void tmap_canvas_stamp (const TmapCanvas *canvas, TmapSprite *sprite, TmapBox box, TmapBlend blend);

/* The same for a box that keeps its fractions, and that may repeat without end along either axis. */
void tmap_canvas_stretch (const TmapCanvas *canvas, TmapSprite *sprite, TmapBox box, gboolean repeat_x,
                          gboolean repeat_y, TmapBlend blend);

/* The same for a box that is turned clockwise about @pivot. */
void tmap_canvas_turn (const TmapCanvas *canvas, TmapSprite *sprite, TmapBox box, TmapPoint pivot, double angle_deg,
                       TmapBlend blend);

/* The matrix of that turn. */
cairo_matrix_t tmap_turn_about (TmapPoint pivot, double angle_deg);
