#include "viewer/window/table/table.h"

#include "base/text.h"
#include "table/keep.h"
#include "viewer/window/widgets.h"

#include <string.h>

#define BUBBLE_PAD_PX 5
#define BUBBLE_GAP_PX 4
#define BUBBLE_CHARS 120

void
tmap_table_part_play (TmapTablePart *part, TmapPlay play)
{
  g_autoptr (TmapPlays) plays = tmap_plays_new ();
  tmap_plays_add (plays, play);
  g_autoptr (GBytes) packed = tmap_plays_pack (plays);
  tmap_window_request (part->window, &(TmapMessage){ TMAP_MESSAGE_PLAY, ++part->serial, .play = { .mask = packed } });
}

TmapCell
tmap_table_part_get_cell (const TmapTablePart *part, const TmapSpot *spot)
{
  TmapRect range = tmap_canvas_get_map (part->canvas)->grid.cells;
  return (TmapCell){ MAX (MIN (spot->cell.x - range.x, range.width - 1), 0),
                     MAX (MIN (spot->cell.y - range.y, range.height - 1), 0) };
}

gboolean
tmap_table_is_enter (const GdkEventKey *event)
{
  return event->keyval == GDK_KEY_Return || event->keyval == GDK_KEY_KP_Enter;
}

void
tmap_table_draw_bubble (const TmapTablePart *part, cairo_t *cr, const TmapPen *pen, TmapBox box, const char *text)
{
  GtkWidget *widget = tmap_canvas_get_widget (part->canvas);
  g_autofree char *clean = tmap_text_clean (text, BUBBLE_CHARS);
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

/* Showing the table */

static void
lay (gpointer data)
{
  TmapTablePart *part = data;
  TmapScene *scene = tmap_canvas_get_scene (part->canvas);
  if (scene == NULL || part->table == NULL)
    return;
  g_autoptr (TmapOverlay) overlay = part->shows_players_view
                                        ? tmap_table_make_overlay (part->table)
                                        : tmap_table_make_owners_overlay (part->table, part->secret);
  if (!tmap_map_can_lay (tmap_scene_get_map (scene), overlay))
    return;
  g_autoptr (GArray) boxes = tmap_scene_set_overlay (scene, overlay);
  for (guint i = 0; i < boxes->len; i++)
    tmap_canvas_redraw_map (part->canvas, g_array_index (boxes, TmapBox, i));
}

static GtkWidget *
new_bar (TmapTablePart *part)
{
  GtkWidget *bar = tmap_widget_add_class (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8), "tmap-toolbar");
  GtkWidget *tools = tmap_widget_add_class (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0), "linked");
  gtk_container_add (GTK_CONTAINER (tools), tmap_actions_new_button (part->actions, "reveal", NULL));
  gtk_container_add (GTK_CONTAINER (tools), tmap_actions_new_button (part->actions, "hide", NULL));
  gtk_container_add (GTK_CONTAINER (bar), gtk_label_new ("Fog"));
  gtk_container_add (GTK_CONTAINER (bar), tools);
  gtk_container_add (GTK_CONTAINER (bar), tmap_actions_new_button (part->actions, "fog-brush", NULL));
  gtk_box_pack_end (GTK_BOX (bar), tmap_actions_new_button (part->actions, "players-view", NULL), FALSE, FALSE, 0);
  gtk_widget_show_all (bar);
  tmap_window_add_widget (part->window, TMAP_SLOT_TOP, bar);
  return bar;
}

static void
show_controls (TmapTablePart *part, const TmapChatMap *chat)
{
  static const char *const owners[] = { "reveal", "hide", "fog-brush", "players-view" };
  for (gsize i = 0; i < G_N_ELEMENTS (owners); i++)
    {
      if (part->secret == NULL)
        tmap_actions_set_on (part->actions, owners[i], FALSE);
      tmap_actions_set_enabled (part->actions, owners[i], part->secret != NULL);
    }
  if (part->bar == NULL && part->secret != NULL)
    part->bar = new_bar (part);
  if (part->bar != NULL)
    gtk_widget_set_visible (part->bar, part->secret != NULL);

  gboolean is_out_of_date = part->table != NULL && tmap_table_is_out_of_date (part->table);
  if (part->warning == NULL && is_out_of_date)
    {
      part->warning = tmap_widget_add_class (
          tmap_paragraph_new (chat->own ? "This table is out of date. Type \\tilemap sync to give everyone yours."
                                        : "This table is out of date. Ask its owner to type \\tilemap sync."),
          "tmap-toolbar");
      tmap_window_add_widget (part->window, TMAP_SLOT_TOP, part->warning);
    }
  if (part->warning != NULL)
    gtk_widget_set_visible (part->warning, is_out_of_date);
}

static void
take_table (TmapTablePart *part, const TmapChatMap *chat)
{
  g_clear_pointer (&part->table, tmap_table_unref);
  if (chat->table != NULL)
    part->table = tmap_table_decode (chat->tag, chat->table, NULL);
  tmap_tag_free (part->secret);
  part->secret = chat->secret != NULL && part->table != NULL
                     ? tmap_tag_parse (chat->secret, strlen (chat->secret), NULL, NULL, NULL)
                     : NULL;
  show_controls (part, chat);
}

static gboolean
on_update (const TmapWindowContent *content, gpointer data)
{
  TmapTablePart *part = data;
  g_autoptr (TmapTable) before = part->table != NULL ? tmap_table_ref (part->table) : NULL;
  take_table (part, content->chat);
  /* Other tiles come with another scene, and the table is laid on that. */
  if (before == NULL || part->table == NULL || tmap_tag_has_same_tiles (before->tag, part->table->tag))
    lay (part);
  return FALSE;
}

static void
on_reply (const TmapMessage *reply, gpointer data)
{
  TmapTablePart *part = data;
  if (reply->kind == TMAP_MESSAGE_FAILED)
    tmap_window_notify (part->window, reply->failed.reason);
}

static void
set_players_view (gboolean on, gpointer data)
{
  TmapTablePart *part = data;
  part->shows_players_view = on;
  lay (part);
}

static void
free_part (gpointer data)
{
  TmapTablePart *part = data;
  g_clear_pointer (&part->table, tmap_table_unref);
  tmap_tag_free (part->secret);
  g_free (part);
}

static const TmapAction actions[] = {
  { .name = "players-view", .label = "Pla_yers' view", .keys = "v", .in_menu = TRUE, .toggle = set_players_view },
};

static const TmapPart hooks = { .scene_replaced = lay, .update = on_update, .reply = on_reply, .free = free_part };

void
tmap_table_attach (TmapWindow *window)
{
  TmapTablePart *part = g_new (TmapTablePart, 1);
  *part = (TmapTablePart){ window, tmap_window_get_canvas (window), tmap_window_get_actions (window) };
  tmap_window_add_part (window, &hooks, part);
  tmap_table_tokens_attach (part);
  tmap_table_pings_attach (part);
  tmap_table_fog_attach (part);
  tmap_actions_add (part->actions, "Table", actions, G_N_ELEMENTS (actions), part);
  take_table (part, tmap_window_get_chat (window));
}
