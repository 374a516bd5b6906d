#include "render/vector.h"

#include "render/box.h"

#define GOLDEN_TURN 0.381966
#define HATCH_LINES 2

static void
add_hatch (cairo_t *cr, TmapBox box)
{
  /* A whole number of lines to a tile, so that they run on into its neighbours. */
  double step = box.width / HATCH_LINES, thickness = step / 3;
  for (int i = -1; i < 2 * HATCH_LINES; i++)
    {
      cairo_move_to (cr, box.x + (i + 1) * step - thickness / 2, box.y);
      cairo_rel_line_to (cr, thickness, 0);
      cairo_rel_line_to (cr, -box.width, box.height);
      cairo_rel_line_to (cr, -thickness, 0);
      cairo_close_path (cr);
    }
}

static void
draw_stroke (cairo_t *cr, const TmapStroke *stroke, TmapPixels out)
{
  TmapBox box = { stroke->box.x * out.width, stroke->box.y * out.height, stroke->box.width * out.width,
                  stroke->box.height * out.height };
  box = tmap_box_snap (box, 1);
  box.width = MAX (box.width, 1);
  box.height = MAX (box.height, 1);
  cairo_save (cr);
  cairo_rectangle (cr, box.x, box.y, box.width, box.height);
  cairo_clip (cr);
  tmap_color_set_source (stroke->color, cr);
  switch (stroke->kind)
    {
    case TMAP_STROKE_RECT:
      cairo_rectangle (cr, box.x, box.y, box.width, box.height);
      break;
    case TMAP_STROKE_ELLIPSE:
      cairo_translate (cr, box.x, box.y);
      cairo_scale (cr, box.width, box.height);
      cairo_arc (cr, 0.5, 0.5, 0.5, 0, 2 * G_PI);
      break;
    case TMAP_STROKE_TRIANGLE:
      cairo_move_to (cr, box.x + box.width / 2, box.y);
      cairo_rel_line_to (cr, box.width / 2, box.height);
      cairo_rel_line_to (cr, -box.width, 0);
      break;
    case TMAP_STROKE_HATCH:
      add_hatch (cr, box);
      break;
    }
  cairo_fill (cr);
  cairo_restore (cr);
}

/* Soft colours. Near ids are far apart in hue, and differ in lightness too. */
static void
set_placeholder_color (cairo_t *cr, guint32 id)
{
  double hue = 2 * G_PI * fmod (id * GOLDEN_TURN + 0.93, 1), lightness = 0.56 + 0.09 * (id % 3);
  cairo_set_source_rgb (cr, lightness + 0.15 * cos (hue), lightness + 0.12 * cos (hue - 2 * G_PI / 3),
                        lightness + 0.16 * cos (hue + 2 * G_PI / 3));
}

static void
draw_placeholder (cairo_t *cr, guint32 id, const TmapGrid *grid, TmapPixels out)
{
  set_placeholder_color (cr, id);
  if (grid->kind == TMAP_GRID_ORTHOGONAL || grid->kind == TMAP_GRID_OBLIQUE)
    {
      cairo_paint (cr);
      return;
    }
  TmapPoint corners[TMAP_GRID_MAX_CORNERS];
  int n_corners = tmap_grid_get_outline (grid, (TmapCell){ grid->cells.x, grid->cells.y }, corners);
  TmapBox box = tmap_box_around (corners, n_corners);
  for (int i = 0; i < n_corners && !tmap_box_is_empty (box); i++)
    cairo_line_to (cr, (corners[i].x - box.x) * out.width / box.width,
                   (corners[i].y - box.y) * out.height / box.height);
  cairo_close_path (cr);
  cairo_set_antialias (cr, CAIRO_ANTIALIAS_NONE);
  cairo_set_line_width (cr, 1);
  cairo_fill_preserve (cr);
  cairo_stroke (cr);
}

static void
draw_cross (cairo_t *cr, TmapPixels out)
{
  double line_px = MAX (1, MIN (out.width, out.height) / 32);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.5);
  cairo_paint (cr);
  cairo_set_source_rgb (cr, 1, 0, 0);
  cairo_set_line_width (cr, line_px);
  cairo_rectangle (cr, line_px / 2, line_px / 2, out.width - line_px, out.height - line_px);
  cairo_move_to (cr, 0, 0);
  cairo_line_to (cr, out.width, out.height);
  cairo_move_to (cr, out.width, 0);
  cairo_line_to (cr, 0, out.height);
  cairo_stroke (cr);
}

void
tmap_vector_draw (const TmapArt *art, const TmapGrid *grid, gboolean small, TmapPixels out)
{
  gboolean flat = art->kind == TMAP_ART_STROKES && small && art->tile->small_color != 0;
  tmap_pixels_fill (out, flat ? tmap_pixel_from_color (art->tile->small_color) : 0);
  if (flat)
    return;
  g_autoptr (cairo_t) cr = tmap_pixels_to_cairo (out);
  if (art->kind == TMAP_ART_PLACEHOLDER)
    draw_placeholder (cr, art->id, grid, out);
  else if (art->kind == TMAP_ART_CROSS)
    draw_cross (cr, out);
  else if (art->kind == TMAP_ART_STROKES)
    for (guint i = 0; i < art->tile->strokes->len; i++)
      draw_stroke (cr, &g_array_index (art->tile->strokes, TmapStroke, i), out);
}
