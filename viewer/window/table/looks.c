#include "viewer/window/table/looks.h"

#include "base/text.h"
#include "render/ink.h"
#include "render/piece.h"
#include "viewer/window/widgets.h"

#define BUBBLE_PAD_PX 5
#define BUBBLE_GAP_PX 8
#define BUBBLE_CHARS 120
#define BUBBLE_LINES 8
#define GHOST_OPACITY 0.75
#define MOST_GHOST_PX 512
#define PIECE_IMAGE_PX 32
#define COLOR_IMAGE_PX 16

void
tmap_table_draw_bubble (const TmapTablePart *part, cairo_t *cr, const TmapPen *pen, TmapBox box, const char *text)
{
  GtkWidget *widget = tmap_canvas_get_widget (part->canvas);
  g_auto (GStrv) lines = g_strsplit (text, "\n", BUBBLE_LINES);
  for (char **line = lines; *line != NULL; line++)
    {
      g_autofree char *raw = *line;
      *line = tmap_text_clean (raw, BUBBLE_CHARS);
    }
  g_autofree char *clean = g_strjoinv ("\n", lines);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, clean);
  TmapSize size;
  pango_layout_get_pixel_size (layout, &size.width, &size.height);
  size = (TmapSize){ size.width + 2 * BUBBLE_PAD_PX, size.height + BUBBLE_PAD_PX };

  /* In logical pixels from the canvas's corner. */
  TmapPoint corner = tmap_viewport_to_picture (tmap_canvas_get_viewport (part->canvas), (TmapPoint){ 0, 0 });
  double x = (box.x + box.width / 2 - corner.x) / pen->pixel - size.width / 2.0;
  double y = (box.y - corner.y) / pen->pixel - size.height - BUBBLE_GAP_PX;
  if (y < 0)
    y = (box.y + box.height - corner.y) / pen->pixel + BUBBLE_GAP_PX;
  cairo_save (cr);
  cairo_translate (cr, corner.x, corner.y);
  cairo_scale (cr, pen->pixel, pen->pixel);
  cairo_translate (cr, (int) MAX (MIN (x, gtk_widget_get_allocated_width (widget) - size.width), 0),
                   (int) MIN (y, gtk_widget_get_allocated_height (widget) - size.height));
  cairo_rectangle (cr, 0, 0, size.width, size.height);
  cairo_set_source_rgba (cr, 0.08, 0.08, 0.08, 0.9);
  cairo_fill (cr);
  cairo_move_to (cr, BUBBLE_PAD_PX, BUBBLE_PAD_PX / 2.0);
  cairo_set_source_rgb (cr, 1, 1, 1);
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
  cairo_restore (cr);
}

static cairo_surface_t *
draw_piece (const TmapPiece *piece, int side_px)
{
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, side_px, side_px);
  tmap_piece_draw (tmap_pixels_from_surface (image), (TmapBox){ 0, 0, side_px, side_px }, piece);
  cairo_surface_mark_dirty (image);
  return image;
}

void
tmap_table_draw_ghost (cairo_t *cr, const TmapPen *pen, TmapBox box, const TmapPiece *piece)
{
  if (!tmap_box_meets (box, pen->box))
    return;
  int side_px = (int) CLAMP (tmap_snap (box.width / pen->pixel), 1, MOST_GHOST_PX);
  g_autoptr (cairo_surface_t) image = draw_piece (piece, side_px);
  cairo_save (cr);
  cairo_translate (cr, box.x, box.y);
  cairo_scale (cr, box.width / side_px, box.height / side_px);
  cairo_set_source_surface (cr, image, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint_with_alpha (cr, GHOST_OPACITY);
  cairo_restore (cr);
}

/* Takes @surface. */
static GtkWidget *
new_image (cairo_surface_t *surface)
{
  cairo_surface_mark_dirty (surface);
  GtkWidget *image = gtk_image_new_from_surface (surface);
  cairo_surface_destroy (surface);
  gtk_widget_show (image);
  return image;
}

GtkWidget *
tmap_figure_image_new (const TmapDataFigure *figure, int factor)
{
  int side_px = figure->side_px * factor;
  gboolean is_large = figure->large != NULL && factor % 2 == 0;
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, side_px, side_px);
  tmap_ink_picture (tmap_pixels_from_surface (surface), (TmapBox){ 0, 0, side_px, side_px },
                    is_large ? figure->large : figure->pixels, figure->side_px * (is_large ? 2 : 1));
  return new_image (surface);
}

GtkWidget *
tmap_piece_image_new (const TmapPiece *piece)
{
  return new_image (draw_piece (piece, PIECE_IMAGE_PX));
}

GtkWidget *
tmap_color_image_new (const char *name)
{
  TmapToken token = { 0 };
  tmap_token_set_color (&token, name, NULL);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, COLOR_IMAGE_PX, COLOR_IMAGE_PX);
  TmapBox box = { 0, 0, COLOR_IMAGE_PX, COLOR_IMAGE_PX };
  tmap_ink_disc (tmap_pixels_from_surface (surface), box, TMAP_INK_DARK, 0);
  tmap_ink_disc (tmap_pixels_from_surface (surface), tmap_box_grow (box, -1), tmap_token_get_color (&token), 0);
  return new_image (surface);
}

char *
tmap_piece_dup_summary (const TmapPiece *piece)
{
  GString *text = g_string_new (piece->name);
  if (piece->is_hidden)
    g_string_append (text, " (hidden)");
  if (piece->max_health > 0 && piece->shows_numbers)
    g_string_append_printf (text, ", %d/%d", piece->health, piece->max_health);
  for (int i = 0; i < piece->n_conditions; i++)
    g_string_append_printf (text, ", %s", piece->conditions[i]);
  return g_string_free (text, FALSE);
}

GdkRectangle
tmap_table_find_on_canvas (const TmapTablePart *part, TmapBox box)
{
  GtkWidget *widget = tmap_canvas_get_widget (part->canvas);
  const TmapViewport *viewport = tmap_canvas_get_viewport (part->canvas);
  TmapPoint low = tmap_viewport_to_screen (viewport, (TmapPoint){ box.x, box.y });
  TmapPoint high = tmap_viewport_to_screen (viewport, (TmapPoint){ box.x + box.width, box.y + box.height });
  TmapRect area = tmap_box_clip (
      tmap_box_scale ((TmapBox){ low.x, low.y, high.x - low.x, high.y - low.y },
                      1.0 / gtk_widget_get_scale_factor (widget)),
      (TmapRect){ 0, 0, gtk_widget_get_allocated_width (widget), gtk_widget_get_allocated_height (widget) });
  return (GdkRectangle){ area.x, area.y, area.width, area.height };
}

typedef struct
{
  TmapTablePart *part;
  TmapAnswerFunc answer;
  gpointer data;
  GtkWidget *popover, *entry;
} Question;

static void
on_answered (const Question *asked)
{
  Question question = *asked;
  g_autofree char *text = g_strstrip (g_strdup (gtk_entry_get_text (GTK_ENTRY (question.entry))));
  gtk_widget_destroy (question.popover);
  gtk_widget_grab_focus (tmap_canvas_get_widget (question.part->canvas));
  question.answer (question.part, text, question.data);
}

void
tmap_table_ask (TmapTablePart *part, TmapRect cells, const char *words, const char *text, TmapAnswerFunc answer,
                gpointer data)
{
  GtkWidget *popover = gtk_popover_new (tmap_canvas_get_widget (part->canvas));
  GtkGrid *grid =
      g_object_new (GTK_TYPE_GRID, "parent", popover, "margin", 8, "row-spacing", 6, "column-spacing", 6, NULL);
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text", text, "width-chars", 24, NULL);
  GtkWidget *button = gtk_button_new_with_label ("OK");
  Question *question = g_new (Question, 1);
  *question = (Question){ part, answer, data, popover, tmap_widget_set_name (entry, words) };
  g_object_set_data_full (G_OBJECT (popover), "question", question, g_free);
  gtk_grid_attach (grid, tmap_paragraph_new (words), 0, 0, 2, 1);
  gtk_grid_attach (grid, entry, 0, 1, 1, 1);
  gtk_grid_attach (grid, button, 1, 1, 1, 1);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (on_answered), question);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_answered), question);
  g_signal_connect (popover, "closed", G_CALLBACK (gtk_widget_destroy), NULL);
  GdkRectangle area = tmap_table_find_on_canvas (part, tmap_overlay_get_box (tmap_table_part_get_grid (part), cells));
  gtk_popover_set_pointing_to (GTK_POPOVER (popover), &area);
  gtk_widget_show_all (popover);
  gtk_widget_grab_focus (entry);
}

GtkWidget *
tmap_table_new_button (const TmapTablePart *part, const char *action, const char *label)
{
  GtkWidget *button = tmap_actions_new_button (part->actions, action, NULL);
  gtk_button_set_label (GTK_BUTTON (button), label);
  return button;
}
