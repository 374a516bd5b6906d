/* The side list with the order of turns, and the form in which the owner sets it. */
#include "table/cast.h"
#include "viewer/window/table/looks.h"
#include "viewer/window/table/tools.h"
#include "viewer/window/widgets.h"

#include <string.h>

#define WIDTH_PX 190
#define MOST_LISTED_INITIATIVE 29
#define INITIATIVE_COLUMNS 6
#define FORM_HEIGHT_PX 420

typedef struct
{
  TmapTablePart *part;
  GtkWidget *panel, *heading, *list, *owners; /* made when first needed */
  gboolean had_turns;
  int grown_px;
} Turns;

static gboolean
takes (const TmapPiece *piece, const TmapTurn *turn)
{
  TmapToken token = { 0 };
  g_strlcpy (token.name, piece->name, sizeof token.name);
  return tmap_cast_shares_turn (&token, turn);
}

/* One of those whose turn it is, and alive if any is; or NULL. */
static const TmapPiece *
find_taker (const TmapOverlay *overlay, const TmapTurn *turn)
{
  for (guint i = overlay->pieces->len; i-- > 0;)
    if (takes (tmap_overlay_get_piece (overlay, i), turn))
      return tmap_overlay_get_piece (overlay, i);
  return NULL;
}

/* The list */

static GtkWidget *
new_row (const TmapOverlay *overlay, const TmapTurn *turn)
{
  GtkContainer *row = g_object_new (GTK_TYPE_BOX, "spacing", 8, "margin", 3, "height-request", 32, NULL);
  const TmapPiece *piece = find_taker (overlay, turn);
  gtk_container_add (row, piece != NULL ? tmap_piece_image_new (piece)
                                        : g_object_new (GTK_TYPE_BOX, "width-request", 32, NULL));
  g_autofree char *words = piece != NULL && g_str_equal (piece->name, turn->name)
                               ? tmap_piece_dup_summary (piece)
                               : g_strconcat (turn->name, turn->is_hidden ? " (hidden)" : "", NULL);
  g_autofree char *initiative = g_strdup_printf ("%d", turn->initiative);
  GtkContainer *lines = g_object_new (GTK_TYPE_BOX, "parent", row, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                      GTK_ALIGN_CENTER, NULL);
  const char *state = words + strlen (turn->name);
  gtk_container_add (lines, tmap_line_new (turn->name));
  if (*state != '\0')
    gtk_container_add (
        lines, tmap_widget_add_class (tmap_widget_add_class (tmap_line_new (state + strspn (state, ", ")), "dim-label"),
                                      "tmap-ruler"));
  gtk_container_add (row, tmap_widget_add_class (gtk_label_new (initiative), "dim-label"));
  GtkWidget *item = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", row, "tooltip-text", words, NULL);
  gtk_widget_show_all (item);
  return turn->is_up ? tmap_widget_add_class (item, "tmap-up") : item;
}

static void
fill (const Turns *turns)
{
  const TmapOverlay *overlay = turns->part->overlay;
  g_autofree char *heading =
      overlay->turns->len > 0 ? g_strdup_printf ("Round %d", MAX (overlay->round, 1)) : g_strdup ("No turns yet");
  tmap_label_set (turns->heading, heading);
  tmap_container_clear (turns->list);
  for (guint i = 0; i < overlay->turns->len; i++)
    gtk_container_add (GTK_CONTAINER (turns->list), new_row (overlay, &g_array_index (overlay->turns, TmapTurn, i)));
  gtk_widget_set_visible (turns->owners, tmap_table_part_has (turns->part, TMAP_NEEDS_OWNER));
}

static void
on_row_activated (GtkListBox *list, GtkListBoxRow *row, Turns *turns)
{
  TmapTablePart *part = turns->part;
  const TmapTurn *turn = &g_array_index (part->overlay->turns, TmapTurn, gtk_list_box_row_get_index (row));
  for (guint i = 0; i < part->overlay->pieces->len; i++)
    {
      const TmapPiece *piece = tmap_overlay_get_piece (part->overlay, i);
      tmap_table_part_select (part, piece,
                              takes (piece, turn) && !tmap_piece_has_condition (piece, TMAP_CONDITION_DEAD));
    }
  const TmapPiece *piece = find_taker (part->overlay, turn);
  if (piece != NULL && tmap_canvas_get_map (part->canvas) != NULL)
    tmap_canvas_reveal (part->canvas,
                        tmap_overlay_get_box (tmap_table_part_get_grid (part), tmap_piece_get_cells (piece)));
  gtk_widget_grab_focus (tmap_canvas_get_widget (part->canvas));
}

static void
build (Turns *turns)
{
  TmapActions *actions = turns->part->actions;
  turns->panel = tmap_widget_add_class (g_object_new (GTK_TYPE_BOX, "width-request", WIDTH_PX, NULL), "tmap-panel");
  GtkContainer *column = g_object_new (GTK_TYPE_BOX, "parent", turns->panel, "orientation", GTK_ORIENTATION_VERTICAL,
                                       "spacing", 6, "margin", 8, NULL);
  turns->heading = tmap_heading_new (NULL);
  gtk_container_add (column, turns->heading);
  GtkContainer *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "parent", column, "hscrollbar-policy",
                                         GTK_POLICY_NEVER, "vexpand", TRUE, NULL);
  turns->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  gtk_container_add (scroller, tmap_widget_set_name (turns->list, "The order of turns"));
  gtk_list_box_set_placeholder (
      GTK_LIST_BOX (turns->list),
      tmap_widget_add_class (tmap_paragraph_new ("The owner starts a fight by setting the order."), "dim-label"));
  g_signal_connect (turns->list, "row-activated", G_CALLBACK (on_row_activated), turns);
  gtk_container_add (column,
                     tmap_widget_add_class (tmap_actions_new_button (actions, "next-turn", NULL), "suggested-action"));
  turns->owners = g_object_new (GTK_TYPE_BOX, "parent", column, "spacing", 6, "homogeneous", TRUE, NULL);
  gtk_container_add (GTK_CONTAINER (turns->owners), tmap_table_new_button (turns->part, "set-turns", "Order…"));
  gtk_container_add (GTK_CONTAINER (turns->owners), tmap_table_new_button (turns->part, "end-turns", "End"));
  gtk_widget_show_all (turns->panel);
  tmap_window_add_widget (turns->part->window, TMAP_SLOT_RIGHT, turns->panel);
}

static void
set_shown (gboolean is_on, gpointer data)
{
  Turns *turns = data;
  if (turns->panel == NULL)
    build (turns);
  tmap_toplevel_make_room (tmap_window_get_toplevel (turns->part->window), is_on ? WIDTH_PX : 0, &turns->grown_px);
  gtk_widget_set_visible (turns->panel, is_on);
  fill (turns);
}

static void
on_table_event (TmapTableEvent event, gpointer data)
{
  Turns *turns = data;
  TmapActions *actions = turns->part->actions;
  gboolean has_turns = turns->part->is_active && turns->part->overlay->turns->len > 0;
  if (event != TMAP_TABLE_SHOWN)
    return;
  if (has_turns != turns->had_turns)
    tmap_actions_set_on (actions, "turns", has_turns);
  turns->had_turns = has_turns;
  if (tmap_actions_is_on (actions, "turns"))
    fill (turns);
}

/* The form */

typedef struct
{
  TmapTablePart *part;
  GArray *rows;      /* of TmapTurn; .is_up says that it is in the order now */
  GPtrArray *fields; /* the entry of each */
} Form;

static gboolean
has_row (const GArray *rows, const TmapPiece *piece)
{
  for (guint i = 0; i < rows->len; i++)
    if (takes (piece, &g_array_index (rows, TmapTurn, i)))
      return TRUE;
  return FALSE;
}

/* Those in the order, and then the others. Numbered tokens share a turn. */
static GArray *
list_rows (const TmapOverlay *overlay)
{
  GArray *rows = g_array_copy (overlay->turns);
  for (guint i = 0; i < rows->len; i++)
    g_array_index (rows, TmapTurn, i).is_up = TRUE;
  for (guint i = 0; i < overlay->pieces->len; i++)
    {
      const TmapPiece *piece = tmap_overlay_get_piece (overlay, i);
      if (has_row (rows, piece) || tmap_piece_has_condition (piece, TMAP_CONDITION_DEAD))
        continue;
      TmapTurn turn = { 0 };
      g_strlcpy (turn.name, piece->name, strlen (piece->name) - strlen (piece->badge) + 1);
      g_strlcat (g_strchomp (turn.name), *piece->badge != '\0' ? "s" : "", sizeof turn.name);
      if (!takes (piece, &turn))
        g_strlcpy (turn.name, piece->name, sizeof turn.name);
      g_array_append_val (rows, turn);
    }
  return rows;
}

static void
on_response (GtkWidget *dialog, int response, const Form *form)
{
  g_autoptr (TmapPlays) plays = tmap_plays_new ();
  for (guint i = 0; response == GTK_RESPONSE_ACCEPT && i < form->rows->len; i++)
    {
      const TmapTurn *turn = &g_array_index (form->rows, TmapTurn, i);
      g_autofree char *text = g_strstrip (g_strdup (gtk_entry_get_text (form->fields->pdata[i])));
      gint64 number = 0;
      if (*text != '\0' && !g_ascii_string_to_signed (text, 10, G_MININT, G_MAXINT, &number, NULL))
        {
          gtk_widget_grab_focus (tmap_widget_add_class (form->fields->pdata[i], "error"));
          return;
        }
      if (*text != '\0' && (!turn->is_up || number != turn->initiative))
        tmap_plays_add (plays, (TmapPlay){ TMAP_PLAY_TURN, .name = turn->name, .number = (int) number });
      else if (*text == '\0' && turn->is_up)
        tmap_plays_add (plays, (TmapPlay){ TMAP_PLAY_TURN_OFF, .name = turn->name });
    }
  tmap_table_part_play_all (form->part, plays);
  gtk_widget_destroy (dialog);
}

static GtkWidget *
new_field (const TmapTurn *turn, Form *form)
{
  GtkWidget *box = gtk_combo_box_text_new_with_entry ();
  gtk_combo_box_set_wrap_width (GTK_COMBO_BOX (box), INITIATIVE_COLUMNS);
  for (int i = 0; i <= MOST_LISTED_INITIATIVE; i++)
    {
      g_autofree char *text = i > 0 ? g_strdup_printf ("%d", i) : g_strdup ("");
      gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (box), text);
    }
  GtkWidget *entry = gtk_bin_get_child (GTK_BIN (box));
  g_autofree char *text = turn->is_up ? g_strdup_printf ("%d", turn->initiative) : g_strdup ("");
  g_object_set (entry, "text", text, "width-chars", 4, "activates-default", TRUE, NULL);
  g_ptr_array_add (form->fields, tmap_widget_set_name (entry, turn->name));
  return box;
}

static void
free_form (gpointer data)
{
  Form *form = data;
  g_array_unref (form->rows);
  g_ptr_array_unref (form->fields);
  g_free (form);
}

static void
open_form (gpointer data)
{
  TmapTablePart *part = data;
  if (part->overlay->pieces->len + part->overlay->turns->len == 0)
    {
      tmap_window_notify (part->window, "Add some tokens first");
      return;
    }
  Form *form = g_new (Form, 1);
  *form = (Form){ part, list_rows (part->overlay), g_ptr_array_new () };
  GtkWidget *dialog = gtk_dialog_new_with_buttons ("The order of turns", tmap_window_get_toplevel (part->window),
                                                   GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT, "_Cancel",
                                                   GTK_RESPONSE_CANCEL, "_Set", GTK_RESPONSE_ACCEPT, NULL);
  gtk_dialog_set_default_response (GTK_DIALOG (dialog), GTK_RESPONSE_ACCEPT);
  g_object_set_data_full (G_OBJECT (dialog), "form", form, free_form);
  GtkContainer *scroller = g_object_new (
      GTK_TYPE_SCROLLED_WINDOW, "parent", gtk_dialog_get_content_area (GTK_DIALOG (dialog)), "hscrollbar-policy",
      GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height", FORM_HEIGHT_PX, "vexpand", TRUE, NULL);
  GtkGrid *grid =
      g_object_new (GTK_TYPE_GRID, "margin", 12, "row-spacing", 4, "column-spacing", 8, "width-request", 300, NULL);
  gtk_container_add (scroller, GTK_WIDGET (grid));
  gtk_grid_attach (grid, gtk_label_new ("The highest goes first. A blank sits out."), 0, 0, 3, 1);
  for (guint i = 0; i < form->rows->len; i++)
    {
      const TmapTurn *turn = &g_array_index (form->rows, TmapTurn, i);
      const TmapPiece *piece = find_taker (part->overlay, turn);
      if (piece != NULL)
        gtk_grid_attach (grid, tmap_piece_image_new (piece), 0, (int) i + 1, 1, 1);
      gtk_grid_attach (grid, tmap_line_new (turn->name), 1, (int) i + 1, 1, 1);
      gtk_grid_attach (grid, new_field (turn, form), 2, (int) i + 1, 1, 1);
    }
  g_signal_connect (dialog, "response", G_CALLBACK (on_response), form);
  gtk_widget_show_all (dialog);
}

static void
pass_turn (gpointer part)
{
  tmap_table_part_play (part, (TmapPlay){ TMAP_PLAY_NEXT });
}

static void
end_turns (gpointer part)
{
  tmap_table_part_play (part, (TmapPlay){ TMAP_PLAY_TURN_OFF });
}

static const TmapAction showing = { .name = "turns", .label = "Turns", .keys = "F6", .toggle = set_shown };
static const TmapAction passing = { .name = "next-turn", .label = "Next turn", .keys = "n", .activate = pass_turn };
static const TmapAction owners[] = {
  { .name = "set-turns", .label = "Set the order of turns…", .keys = "<Shift>n", .activate = open_form },
  { .name = "end-turns", .label = "End the turns", .activate = end_turns },
};

static const TmapPart hooks = { .free = g_free };

void
tmap_table_turns_attach (TmapTablePart *part)
{
  Turns *turns = g_new0 (Turns, 1);
  turns->part = part;
  tmap_window_add_part (part->window, &hooks, turns);
  tmap_table_part_watch (part, on_table_event, turns);
  tmap_table_part_offer (part, &showing, 1, TMAP_NEEDS_NOTHING, turns);
  tmap_table_part_offer (part, &passing, 1, TMAP_NEEDS_GAME, part);
  tmap_table_part_offer (part, owners, G_N_ELEMENTS (owners), TMAP_NEEDS_OWNER, part);
}
