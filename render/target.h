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
} TmapTarget;

/* The tint of @layer with its opacity. */
static inline TmapColor
tmap_layer_get_tint (const TmapLayer *layer)
{
  return tmap_color_fade (layer->tint, layer->opacity);
}

/* Counts work worth @n_pixels pixels. FALSE if that passes the limit, and the work should be left undone. */
static inline gboolean
tmap_target_spend (const TmapTarget *target, gint64 n_pixels)
{
  target->sprites->work_px += n_pixels;
  return target->sprites->work_px <= target->max_work_px;
}

/* @part lies within @target. */
TmapTarget tmap_target_crop (const TmapTarget *target, TmapRect part);

/* The part of the picture that @target shows. */
TmapBox tmap_target_get_box (const TmapTarget *target);

/* Where @box of the picture lies in @target's pixels, with each edge on the nearest one. */
static inline TmapBox
tmap_target_place (const TmapTarget *target, TmapBox box)
{
  return tmap_box_move (tmap_box_snap (box, target->scale), (TmapPoint){ -target->corner.x, -target->corner.y });
}

/* The pixels of @target that @scaled, a box of the scaled picture, touches. */
TmapRect tmap_target_clip (const TmapTarget *target, TmapBox scaled);

/* Takes picture coordinates to @target's pixels. */
cairo_matrix_t tmap_target_get_matrix (const TmapTarget *target);

/* Puts @from, which is as large as @part, on that part of @target. */
void tmap_target_blend (const TmapTarget *target, TmapRect part, TmapPixels from, TmapBlend blend);

/* Draws @sprite over @box of the picture, whose edges go to the nearest pixels. */
void tmap_target_stamp (const TmapTarget *target, TmapSprite *sprite, TmapBox box, TmapBlend blend);

/* The same for a box that keeps its fractions, and that may repeat without end along either axis. */
void tmap_target_stretch (const TmapTarget *target, TmapSprite *sprite, TmapBox box, gboolean repeat_x,
                          gboolean repeat_y, TmapBlend blend);

/* The same for a box that is turned clockwise about @pivot. */
void tmap_target_turn (const TmapTarget *target, TmapSprite *sprite, TmapBox box, TmapPoint pivot, double angle_deg,
                       TmapBlend blend);

/* The matrix of that turn. */
cairo_matrix_t tmap_turn_about (TmapPoint pivot, double angle_deg);
