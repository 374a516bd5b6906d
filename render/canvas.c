#include "render/canvas.h"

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
  TmapSource source;
  const TmapSprite *recolor; /* NULL if the source has its colours already */
  TmapBox place;             /* in the scaled picture */
  gboolean average;
  const cairo_matrix_t *to_unit; /* if it is turned */
} Uncached;

TmapCanvas
tmap_canvas_crop (const TmapCanvas *canvas, TmapRect part)
{
  TmapCanvas cropped = *canvas;
  cropped.pixels = tmap_pixels_crop (canvas->pixels, part);
  cropped.corner = (TmapPoint){ canvas->corner.x + part.x, canvas->corner.y + part.y };
  return cropped;
}

TmapBox
tmap_canvas_get_box (const TmapCanvas *canvas)
{
  TmapBox scaled = { canvas->corner.x, canvas->corner.y, canvas->pixels.width, canvas->pixels.height };
  return tmap_box_scale (scaled, 1 / canvas->scale);
}

TmapRect
tmap_canvas_clip (const TmapCanvas *canvas, TmapBox scaled)
{
  return tmap_box_clip (tmap_box_move (scaled, (TmapPoint){ -canvas->corner.x, -canvas->corner.y }),
                        tmap_pixels_get_rect (canvas->pixels));
}

cairo_matrix_t
tmap_canvas_get_matrix (const TmapCanvas *canvas)
{
  return (cairo_matrix_t){ canvas->scale, 0, 0, canvas->scale, -canvas->corner.x, -canvas->corner.y };
}

void
tmap_canvas_blend (const TmapCanvas *canvas, TmapRect part, TmapPixels from, TmapBlend blend)
{
  TmapPixels to = tmap_pixels_crop (canvas->pixels, part);
  gint64 n_pixels = (gint64) part.width * part.height;
  if (blend == TMAP_BLEND_NORMAL)
    {
      if (tmap_canvas_spend (canvas, n_pixels))
        tmap_pixels_blend (to, from);
    }
  else if (tmap_canvas_spend (canvas, START_WORK_PX + BLEND_MODE_WORK * n_pixels))
    {
      g_autoptr (cairo_t) cr = tmap_pixels_to_cairo (to);
      g_autoptr (cairo_surface_t) source = tmap_pixels_to_surface (from);
      cairo_set_operator (cr, operators[blend]);
      cairo_set_source_surface (cr, source, 0, 0);
      cairo_paint (cr);
    }
}

static void
draw_uncached (const TmapCanvas *canvas, const Uncached *what, TmapRect part, TmapBlend blend)
{
  double density =
      what->average ? what->source.width / what->place.width * what->source.height / what->place.height : 1;
  double work = START_WORK_PX + RESAMPLE_WORK * MAX (density, 1) * part.width * part.height;
  if (!tmap_canvas_spend (canvas, (gint64) work))
    return;
  int n_rows = CLAMP (STRIP_PIXELS / part.width, 1, part.height);
  TmapPixels strip = tmap_pixels_new ((TmapSize){ part.width, n_rows });
  for (int y = part.y; y < part.y + part.height; y += n_rows)
    {
      strip.height = MIN (n_rows, part.y + part.height - y);
      TmapPoint corner = { canvas->corner.x + part.x, canvas->corner.y + y };
      TmapBox place = tmap_box_move (what->place, (TmapPoint){ -corner.x, -corner.y });
      if (what->to_unit != NULL)
        tmap_resample_turned (what->source, what->to_unit, corner, strip);
      else if (what->average)
        tmap_resample_average (what->source, place, strip);
      else
        tmap_resample_nearest (what->source, place, strip);
      if (what->recolor != NULL)
        tmap_sprite_recolor (what->recolor, strip);
      tmap_canvas_blend (canvas, (TmapRect){ part.x, y, part.width, strip.height }, strip, blend);
    }
  g_free (strip.data);
}

static gboolean
is_reduced (const TmapCanvas *canvas, const TmapSprite *sprite, TmapBox place)
{
  if (!canvas->sprites->average || sprite->art.kind != TMAP_ART_SHEET)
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
choose_source (const TmapCanvas *canvas, TmapSprite *sprite, TmapBox place)
{
  TmapBox size = { 0, 0, ceil (place.width), ceil (place.height) };
  if (sprite->art.kind != TMAP_ART_SHEET)
    size = (TmapBox){ 0, 0, MIN (size.width, MAX_VECTOR_SIDE_PX), MIN (size.height, MAX_VECTOR_SIDE_PX) };
  else if (!is_reduced (canvas, sprite, place) || !fits_cache (size, TMAP_SPRITE_MAX_REDUCED_PIXELS))
    return (Uncached){ tmap_sprites_read (canvas->sprites, sprite), sprite, place };
  const TmapSpriteImage *image =
      tmap_sprites_get_image (canvas->sprites, sprite, (TmapSize){ (int) size.width, (int) size.height });
  return (Uncached){ tmap_source_from_pixels (image->pixels), NULL, place };
}

static gboolean
is_worth_drawing (const TmapCanvas *canvas, const TmapSprite *sprite, TmapRect part)
{
  return !tmap_rect_is_empty (part) && sprite->art.kind != TMAP_ART_NOTHING && tmap_canvas_spend (canvas, 1);
}

void
tmap_canvas_stamp (const TmapCanvas *canvas, TmapSprite *sprite, TmapBox box, TmapBlend blend)
{
  TmapBox place = tmap_box_snap (box, canvas->scale);
  TmapRect part = tmap_canvas_clip (canvas, place);
  if (!is_worth_drawing (canvas, sprite, part))
    return;
  gboolean reduced = is_reduced (canvas, sprite, place);
  if (!fits_cache (place, reduced ? TMAP_SPRITE_MAX_REDUCED_PIXELS : TMAP_SPRITE_MAX_PIXELS))
    {
      Uncached what = choose_source (canvas, sprite, place);
      what.average = reduced;
      draw_uncached (canvas, &what, part, blend);
      return;
    }
  const TmapSpriteImage *image =
      tmap_sprites_get_image (canvas->sprites, sprite, (TmapSize){ (int) place.width, (int) place.height });
  TmapRect within = { part.x - (int) (place.x - canvas->corner.x), part.y - (int) (place.y - canvas->corner.y),
                      part.width, part.height };
  if (image->cover == TMAP_COVER_NONE)
    return;
  TmapPixels from = tmap_pixels_crop (image->pixels, within);
  if (image->cover != TMAP_COVER_FULL || blend != TMAP_BLEND_NORMAL)
    tmap_canvas_blend (canvas, part, from, blend);
  else if (tmap_canvas_spend (canvas, (gint64) part.width * part.height))
    tmap_pixels_copy (tmap_pixels_crop (canvas->pixels, part), from);
}

void
tmap_canvas_stretch (const TmapCanvas *canvas, TmapSprite *sprite, TmapBox box, gboolean repeat_x, gboolean repeat_y,
                     TmapBlend blend)
{
  TmapBox place = tmap_box_scale (box, canvas->scale), covered = tmap_box_snap (box, canvas->scale);
  if (repeat_x)
    covered = (TmapBox){ canvas->corner.x, covered.y, canvas->pixels.width, covered.height };
  if (repeat_y)
    covered = (TmapBox){ covered.x, canvas->corner.y, covered.width, canvas->pixels.height };
  TmapRect part = tmap_canvas_clip (canvas, covered);
  if (tmap_box_is_empty (place) || !is_worth_drawing (canvas, sprite, part))
    return;
  Uncached what = choose_source (canvas, sprite, place);
  what.source.repeat_x = repeat_x;
  what.source.repeat_y = repeat_y;
  draw_uncached (canvas, &what, part, blend);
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
tmap_canvas_turn (const TmapCanvas *canvas, TmapSprite *sprite, TmapBox box, TmapPoint pivot, double angle_deg,
                  TmapBlend blend)
{
  TmapBox place = tmap_box_scale (box, canvas->scale);
  cairo_matrix_t matrix = tmap_turn_about ((TmapPoint){ pivot.x * canvas->scale, pivot.y * canvas->scale }, angle_deg);
  TmapRect part = tmap_canvas_clip (canvas, tmap_box_transform (place, &matrix));
  cairo_matrix_translate (&matrix, place.x, place.y);
  cairo_matrix_scale (&matrix, place.width, place.height);
  if (tmap_box_is_empty (place) || !is_worth_drawing (canvas, sprite, part)
      || cairo_matrix_invert (&matrix) != CAIRO_STATUS_SUCCESS)
    return;
  Uncached what = choose_source (canvas, sprite, place);
  what.to_unit = &matrix;
  draw_uncached (canvas, &what, part, blend);
}
