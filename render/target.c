#include "render/target.h"

/* What is not cached is made this many pixels at a time. */
#define STRIP_PIXELS (1 << 16)

#define MAX_VECTOR_SIDE_PX 1024
#define MAX_CACHED_SIDE_PX 16384

/* How much dearer than a copy each way of drawing a pixel is, and the cost of starting. */
#define RESAMPLE_WORK 3
#define BLEND_MODE_WORK 8
#define START_WORK_PX 512

static const cairo_operator_t operators[] = {
  [TMAP_BLEND_NORMAL] = CAIRO_OPERATOR_OVER,           [TMAP_BLEND_ADD] = CAIRO_OPERATOR_ADD,
  [TMAP_BLEND_MULTIPLY] = CAIRO_OPERATOR_MULTIPLY,     [TMAP_BLEND_SCREEN] = CAIRO_OPERATOR_SCREEN,
  [TMAP_BLEND_OVERLAY] = CAIRO_OPERATOR_OVERLAY,       [TMAP_BLEND_DARKEN] = CAIRO_OPERATOR_DARKEN,
  [TMAP_BLEND_LIGHTEN] = CAIRO_OPERATOR_LIGHTEN,       [TMAP_BLEND_COLOR_DODGE] = CAIRO_OPERATOR_COLOR_DODGE,
  [TMAP_BLEND_COLOR_BURN] = CAIRO_OPERATOR_COLOR_BURN, [TMAP_BLEND_HARD_LIGHT] = CAIRO_OPERATOR_HARD_LIGHT,
  [TMAP_BLEND_SOFT_LIGHT] = CAIRO_OPERATOR_SOFT_LIGHT, [TMAP_BLEND_DIFFERENCE] = CAIRO_OPERATOR_DIFFERENCE,
  [TMAP_BLEND_EXCLUSION] = CAIRO_OPERATOR_EXCLUSION,
};

/* A sprite whose visible part is made afresh each time. */
typedef struct
{
  TmapRaster source;
  const TmapSprite *recolor; /* NULL if the source has its colours already */
  TmapBox place;             /* in the scaled picture */
  gboolean average;
  const cairo_matrix_t *to_unit; /* if it is turned */
} Uncached;

TmapTarget
tmap_target_crop (const TmapTarget *target, TmapRect part)
{
  TmapTarget cropped = *target;
  cropped.pixels = tmap_pixels_crop (target->pixels, part);
  cropped.corner = (TmapPoint){ target->corner.x + part.x, target->corner.y + part.y };
  return cropped;
}

TmapBox
tmap_target_get_box (const TmapTarget *target)
{
  TmapBox scaled = { target->corner.x, target->corner.y, target->pixels.width, target->pixels.height };
  return tmap_box_scale (scaled, 1 / target->scale);
}

TmapRect
tmap_target_clip (const TmapTarget *target, TmapBox scaled)
{
  return tmap_box_clip (tmap_box_move (scaled, (TmapPoint){ -target->corner.x, -target->corner.y }),
                        tmap_pixels_get_rect (target->pixels));
}

cairo_matrix_t
tmap_target_get_matrix (const TmapTarget *target)
{
  return (cairo_matrix_t){ target->scale, 0, 0, target->scale, -target->corner.x, -target->corner.y };
}

void
tmap_target_blend (const TmapTarget *target, TmapRect part, TmapPixels from, TmapBlend blend)
{
  TmapPixels to = tmap_pixels_crop (target->pixels, part);
  gint64 n_pixels = (gint64) part.width * part.height;
  if (blend == TMAP_BLEND_NORMAL)
    {
      if (tmap_target_spend (target, n_pixels))
        tmap_pixels_blend (to, from);
    }
  else if (tmap_target_spend (target, START_WORK_PX + BLEND_MODE_WORK * n_pixels))
    {
      g_autoptr (cairo_t) cr = tmap_pixels_to_cairo (to);
      g_autoptr (cairo_surface_t) source = tmap_pixels_to_surface (from);
      cairo_set_operator (cr, operators[blend]);
      cairo_set_source_surface (cr, source, 0, 0);
      cairo_paint (cr);
    }
}

static void
draw_uncached (const TmapTarget *target, const Uncached *what, TmapRect part, TmapBlend blend)
{
  double density =
      what->average ? what->source.width / what->place.width * what->source.height / what->place.height : 1;
  double work = START_WORK_PX + RESAMPLE_WORK * MAX (density, 1) * part.width * part.height;
  if (!tmap_target_spend (target, (gint64) work))
    return;
  int n_rows = CLAMP (STRIP_PIXELS / part.width, 1, part.height);
  TmapPixels strip = tmap_pixels_new ((TmapSize){ part.width, n_rows });
  for (int y = part.y; y < part.y + part.height; y += n_rows)
    {
      strip.height = MIN (n_rows, part.y + part.height - y);
      TmapPoint corner = { target->corner.x + part.x, target->corner.y + y };
      TmapBox place = tmap_box_move (what->place, (TmapPoint){ -corner.x, -corner.y });
      if (what->to_unit != NULL)
        tmap_resample_turned (what->source, what->to_unit, corner, strip);
      else if (what->average)
        tmap_resample_average (what->source, place, strip);
      else
        tmap_resample_nearest (what->source, place, strip);
      if (what->recolor != NULL)
        tmap_sprite_recolor (what->recolor, strip);
      tmap_target_blend (target, (TmapRect){ part.x, y, part.width, strip.height }, strip, blend);
    }
  g_free (strip.data);
}

static gboolean
is_reduced (const TmapTarget *target, const TmapSprite *sprite, TmapBox place)
{
  if (!target->sprites->average || sprite->art.kind != TMAP_ART_SHEET)
    return FALSE;
  TmapSize size = tmap_sprite_get_size (sprite);
  return place.width < size.width || place.height < size.height;
}

static gboolean
fits_cache (TmapBox place, int max_pixels)
{
  return place.width * place.height <= max_pixels && MAX (place.width, place.height) <= MAX_CACHED_SIDE_PX;
}

/* The best pixels to sample for @place: the sheet's, or an image of about that size. */
static Uncached
choose_source (const TmapTarget *target, TmapSprite *sprite, TmapBox place)
{
  TmapBox size = { 0, 0, ceil (place.width), ceil (place.height) };
  if (sprite->art.kind != TMAP_ART_SHEET)
    size = (TmapBox){ 0, 0, MIN (size.width, MAX_VECTOR_SIDE_PX), MIN (size.height, MAX_VECTOR_SIDE_PX) };
  else if (!is_reduced (target, sprite, place) || !fits_cache (size, TMAP_SPRITE_MAX_REDUCED_PIXELS))
    return (Uncached){ tmap_sprites_read (target->sprites, sprite), sprite, place };
  const TmapSpriteImage *image =
      tmap_sprites_get_image (target->sprites, sprite, (TmapSize){ (int) size.width, (int) size.height });
  return (Uncached){ tmap_raster_from_pixels (image->pixels), NULL, place };
}

static gboolean
is_worth_drawing (const TmapTarget *target, const TmapSprite *sprite, TmapRect part)
{
  return !tmap_rect_is_empty (part) && sprite->art.kind != TMAP_ART_NOTHING && tmap_target_spend (target, 1);
}

void
tmap_target_stamp (const TmapTarget *target, TmapSprite *sprite, TmapBox box, TmapBlend blend)
{
  TmapBox place = tmap_box_snap (box, target->scale);
  TmapRect part = tmap_target_clip (target, place);
  if (!is_worth_drawing (target, sprite, part))
    return;
  gboolean reduced = is_reduced (target, sprite, place);
  if (!fits_cache (place, reduced ? TMAP_SPRITE_MAX_REDUCED_PIXELS : TMAP_SPRITE_MAX_PIXELS))
    {
      Uncached what = choose_source (target, sprite, place);
      what.average = reduced;
      draw_uncached (target, &what, part, blend);
      return;
    }
  const TmapSpriteImage *image =
      tmap_sprites_get_image (target->sprites, sprite, (TmapSize){ (int) place.width, (int) place.height });
  TmapRect within = { part.x - (int) (place.x - target->corner.x), part.y - (int) (place.y - target->corner.y),
                      part.width, part.height };
  if (image->cover == TMAP_COVER_NONE)
    return;
  TmapPixels from = tmap_pixels_crop (image->pixels, within);
  if (image->cover != TMAP_COVER_FULL || blend != TMAP_BLEND_NORMAL)
    tmap_target_blend (target, part, from, blend);
  else if (tmap_target_spend (target, (gint64) part.width * part.height))
    tmap_pixels_copy (tmap_pixels_crop (target->pixels, part), from);
}

void
tmap_target_stretch (const TmapTarget *target, TmapSprite *sprite, TmapBox box, gboolean repeat_x, gboolean repeat_y,
                     TmapBlend blend)
{
  TmapBox place = tmap_box_scale (box, target->scale), covered = tmap_box_snap (box, target->scale);
  if (repeat_x)
    covered = (TmapBox){ target->corner.x, covered.y, target->pixels.width, covered.height };
  if (repeat_y)
    covered = (TmapBox){ covered.x, target->corner.y, covered.width, target->pixels.height };
  TmapRect part = tmap_target_clip (target, covered);
  if (tmap_box_is_empty (place) || !is_worth_drawing (target, sprite, part))
    return;
  Uncached what = choose_source (target, sprite, place);
  what.source.repeat_x = repeat_x;
  what.source.repeat_y = repeat_y;
  draw_uncached (target, &what, part, blend);
}

cairo_matrix_t
tmap_turn_about (TmapPoint pivot, double angle_deg)
{
  cairo_matrix_t turn;
  cairo_matrix_init_translate (&turn, pivot.x, pivot.y);
  cairo_matrix_rotate (&turn, fmod (angle_deg, 360) * G_PI / 180);
  cairo_matrix_translate (&turn, -pivot.x, -pivot.y);
  return turn;
}

void
tmap_target_turn (const TmapTarget *target, TmapSprite *sprite, TmapBox box, TmapPoint pivot, double angle_deg,
                  TmapBlend blend)
{
  TmapBox place = tmap_box_scale (box, target->scale);
  cairo_matrix_t matrix = tmap_turn_about ((TmapPoint){ pivot.x * target->scale, pivot.y * target->scale }, angle_deg);
  TmapRect part = tmap_target_clip (target, tmap_box_transform (place, &matrix));
  cairo_matrix_translate (&matrix, place.x, place.y);
  cairo_matrix_scale (&matrix, place.width, place.height);
  if (tmap_box_is_empty (place) || !is_worth_drawing (target, sprite, part)
      || cairo_matrix_invert (&matrix) != CAIRO_STATUS_SUCCESS)
    return;
  Uncached what = choose_source (target, sprite, place);
  what.to_unit = &matrix;
  draw_uncached (target, &what, part, blend);
}
