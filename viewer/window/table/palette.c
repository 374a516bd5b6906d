/* The panel of figures, and the mode that puts the chosen one on the map. */
#include "map/figure.h"
#include "viewer/window/table/looks.h"
#include "viewer/window/table/modes.h"
#include "viewer/window/table/tools.h"
#include "viewer/window/widgets.h"

#include <string.h>

#define N_COLUMNS 6

typedef struct
{
  TmapTablePart *part;
  GtkWidget *panel, *name, *hidden, *figures; /* made when first needed */
  int grown_px;
  const TmapDataFigure *figure;
  GPtrArray *sent; /* the names that have been placed since the table last answered */
} Palette;

static gboolean
is_taken (const Palette *palette, const char *name, gboolean with_hidden)
{
  for (guint i = 0; i < palette->part->overlay->pieces->len; i++)
    {
      const TmapPiece *piece = tmap_overlay_get_piece (palette->part->overlay, i);
      if ((with_hidden || !piece->is_hidden) && tmap_token_compare_names (piece->name, name) == 0)
        return TRUE;
    }
  return g_ptr_array_find_with_equal_func (palette->sent, name, g_str_equal, NULL);
}

/* One of a kind goes without a number. */
static gboolean
is_lone (const Palette *palette)
{
  return palette->figure->is_person || palette->figure->large != NULL;
}

static char *
dup_name (const Palette *palette, gboolean with_hidden)
{
  g_autofree char *stem = g_strstrip (g_strdup (gtk_entry_get_text (GTK_ENTRY (palette->name))));
  gboolean is_typed = *stem != '\0';
  if (!is_typed)
    {
      g_free (stem);
      stem = g_strdup (palette->figure->name);
      *stem = g_ascii_toupper (*stem);
    }
  for (int number = 1;; number++)
    {
      g_autofree char *name =
          number == 1 && (is_typed || is_lone (palette)) ? g_strdup (stem) : g_strdup_printf ("%s %d", stem, number);
      if (!is_taken (palette, name, with_hidden))
        return g_steal_pointer (&name);
    }
}

/* What the owner puts under fog is meant to be found. */
static TmapPiece
make_piece (const Palette *palette, TmapCell cell)
{
  const TmapTablePart *part = palette->part;
  TmapRect range = tmap_table_part_get_grid (part)->cells;
  TmapPiece piece = { .side = palette->figure->large != NULL && MIN (range.width, range.height) > 1 ? 2 : 1 };
  piece.cell = (TmapCell){ MIN (cell.x, range.width - piece.side), MIN (cell.y, range.height - piece.side) };
  piece.is_hidden = tmap_table_part_has (part, TMAP_NEEDS_OWNER)
                    && (gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (palette->hidden))
                        || tmap_overlay_is_covered (part->overlay, piece.cell));
  g_autofree char *name = dup_name (palette, piece.is_hidden);
  TmapToken token = { 0 };
  g_strlcpy (token.name, name, sizeof token.name);
  g_strlcpy (piece.name, name, sizeof piece.name);
  g_strlcpy (piece.figure, palette->figure->name, sizeof piece.figure);
  piece.color = tmap_token_get_color (&token);
  return piece;
}

static void
draw (const TmapModeStroke *stroke, cairo_t *cr, const TmapPen *pen, gpointer data)
{
  const Palette *palette = data;
  TmapPiece piece = make_piece (palette, stroke->from);
  TmapBox box = tmap_overlay_get_disc (tmap_table_part_get_grid (palette->part), tmap_piece_get_cells (&piece));
  g_autofree char *summary = tmap_piece_dup_summary (&piece);
  tmap_table_draw_ghost (cr, pen, box, &piece);
  tmap_table_draw_bubble (palette->part, cr, pen, box, summary);
}

static void
place (const TmapModeStroke *stroke, gpointer data)
{
  Palette *palette = data;
  TmapPiece piece = make_piece (palette, stroke->from);
  g_autoptr (TmapPlays) plays = tmap_plays_new ();
  /* A hidden token gives up its number, since a gap would tell the players of it. */
  g_autofree char *later = is_taken (palette, piece.name, TRUE) ? dup_name (palette, TRUE) : NULL;
  if (later != NULL)
    tmap_plays_add (plays, (TmapPlay){ TMAP_PLAY_RENAME, .name = piece.name, .text = later });
  g_ptr_array_add (palette->sent, g_strdup (piece.name));
  tmap_plays_add (plays, (TmapPlay){ TMAP_PLAY_TOKEN, .name = piece.name, .area = tmap_rect_from_cell (piece.cell),
                                     .figure = piece.figure, .side = piece.side,
                                     .secrecy = piece.is_hidden ? TMAP_SECRECY_HIDDEN : TMAP_SECRECY_AS_IT_IS });
  tmap_table_part_play_all (palette->part, plays);
}

static void
focus_canvas (Palette *palette)
{
  gtk_widget_grab_focus (tmap_canvas_get_widget (palette->part->canvas));
}

static void
on_figure_chosen (GtkFlowBox *box, Palette *palette)
{
  g_autoptr (GList) chosen = gtk_flow_box_get_selected_children (box);
  if (chosen != NULL)
    palette->figure = &tmap_data_figures[gtk_flow_box_child_get_index (chosen->data)];
  gtk_entry_set_placeholder_text (GTK_ENTRY (palette->name), palette->figure->name);
}

static void
on_name_typed (GtkEntry *entry, Palette *palette)
{
  const TmapDataFigure *figure = tmap_figure_guess (gtk_entry_get_text (entry));
  GtkFlowBox *box = GTK_FLOW_BOX (palette->figures);
  if (figure != NULL)
    gtk_flow_box_select_child (box, gtk_flow_box_get_child_at_index (box, (int) (figure - tmap_data_figures)));
}

static void
build (Palette *palette)
{
  palette->panel =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, "margin", 8, NULL);
  GtkContainer *column = GTK_CONTAINER (palette->panel);
  gtk_container_add (column, tmap_paragraph_new ("Choose a figure, then click the map for each token."));
  palette->name = g_object_new (GTK_TYPE_ENTRY, "parent", column, "max-length", TMAP_MAX_TOKEN_NAME_CHARS,
                                "tooltip-text", "Its name", "width-chars", 8, NULL);
  tmap_widget_set_name (palette->name, "Its name");
  palette->hidden = g_object_new (GTK_TYPE_CHECK_BUTTON, "parent", column, "label", "Hidden from the players",
                                  "focus-on-click", FALSE, NULL);
  GtkContainer *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "parent", column, "hscrollbar-policy",
                                         GTK_POLICY_NEVER, "vexpand", TRUE, NULL);
  palette->figures = g_object_new (GTK_TYPE_FLOW_BOX, "min-children-per-line", N_COLUMNS, "max-children-per-line",
                                   N_COLUMNS, "selection-mode", GTK_SELECTION_BROWSE, "valign", GTK_ALIGN_START, NULL);
  gtk_container_add (scroller, palette->figures);
  for (const TmapDataFigure *figure = tmap_data_figures; figure->name != NULL; figure++)
    gtk_container_add (
        GTK_CONTAINER (palette->figures),
        tmap_widget_set_name (g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "child", tmap_figure_image_new (figure, 2),
                                            "tooltip-text", figure->name, NULL),
                              figure->name));
  g_signal_connect (palette->figures, "selected-children-changed", G_CALLBACK (on_figure_chosen), palette);
  g_signal_connect_swapped (palette->figures, "child-activated", G_CALLBACK (focus_canvas), palette);
  g_signal_connect_swapped (palette->name, "activate", G_CALLBACK (focus_canvas), palette);
  g_signal_connect (palette->name, "changed", G_CALLBACK (on_name_typed), palette);
  gtk_flow_box_select_child (GTK_FLOW_BOX (palette->figures),
                             gtk_flow_box_get_child_at_index (GTK_FLOW_BOX (palette->figures), 0));
  gtk_widget_show_all (palette->panel);
  tmap_window_add_widget (palette->part->window, TMAP_SLOT_LEFT, palette->panel);
}

static void
set_shown (gboolean is_on, gpointer data)
{
  Palette *palette = data;
  if (palette->panel == NULL)
    build (palette);
  gtk_widget_set_visible (palette->panel, is_on);
  int width_px = 0;
  gtk_widget_get_preferred_width (palette->panel, NULL, &width_px);
  tmap_toplevel_make_room (tmap_window_get_toplevel (palette->part->window), width_px, &palette->grown_px);
  gtk_widget_set_visible (palette->hidden, tmap_table_part_has (palette->part, TMAP_NEEDS_OWNER));
  gtk_entry_set_text (GTK_ENTRY (palette->name), "");
}

static void
on_table_event (TmapTableEvent event, gpointer data)
{
  Palette *palette = data;
  for (guint i = palette->sent->len; event == TMAP_TABLE_SHOWN && i-- > 0;)
    {
      g_autofree char *name = g_ptr_array_steal_index (palette->sent, i);
      if (!is_taken (palette, name, TRUE))
        g_ptr_array_insert (palette->sent, (int) i, g_steal_pointer (&name));
    }
  if (event == TMAP_TABLE_REFUSED)
    g_ptr_array_set_size (palette->sent, 0);
}

static void
free_palette (gpointer data)
{
  g_ptr_array_unref (((Palette *) data)->sent);
  g_free (data);
}

static const TmapMode placing = { .action = { .name = "add-tokens", .label = "Add tokens", .keys = "a" },
                                  .is_one_click = TRUE,
                                  .switched = set_shown,
                                  .draw = draw,
                                  .finish = place };

static const TmapPart hooks = { .free = free_palette };

void
tmap_table_palette_attach (TmapTablePart *part)
{
  Palette *palette = g_new (Palette, 1);
  *palette = (Palette){ .part = part, .figure = tmap_data_figures, .sent = g_ptr_array_new_with_free_func (g_free) };
  tmap_window_add_part (part->window, &hooks, palette);
  tmap_table_part_watch (part, on_table_event, palette);
  tmap_modes_add (part, &placing, palette);
}
