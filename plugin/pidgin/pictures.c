/* Previews as widgets in a conversation's text. Unlike an <img>, one can be clicked, changed and put under an earlier
 * line, and is not logged. */
#include "plugin/pidgin/adapter.h"

/* The data on a picture's widget: the id of its map, which outlasts the plugin, and its State, which does not. */
#define ID_KEY "tilemap-id"
#define STATE_KEY "tilemap-state"
#define MARGIN_PX 3

static const TmapSize character_px = { 8, 16 };

typedef struct
{
  TmapPidgin *self;
  GtkWidget *box;
  guint slot;
  TmapSize drawn_for; /* the room that there was */
  gboolean is_asked;  /* it is being drawn again */
  TmapShelved shelved;
} State;

static const char *
get_id (gpointer widget)
{
  return g_object_get_data (widget, ID_KEY);
}

static GtkIMHtml *
get_view (const State *state)
{
  return GTK_IMHTML (gtk_widget_get_parent (state->box));
}

/* In characters; 0 until it has been on the screen. */
static TmapSize
measure_room (GtkIMHtml *view)
{
  GtkWidget *text = GTK_WIDGET (view);
  return (TmapSize){ MAX (text->allocation.width - 4 * MARGIN_PX, 0) / character_px.width,
                     tmap_panes_measure_height (text) / character_px.height };
}

/* Pixels */

/* NULL for a picture made of text. */
static GtkImage *
get_image (const State *state)
{
  GtkWidget *child = gtk_bin_get_child (GTK_BIN (state->box));
  return GTK_IS_IMAGE (child) ? GTK_IMAGE (child) : NULL;
}

static gboolean
is_dropped (const State *state)
{
  return get_image (state) != NULL && gtk_image_get_storage_type (get_image (state)) == GTK_IMAGE_EMPTY;
}

/* It keeps its place, so that the text does not move. */
static void
drop_pixels (gpointer state)
{
  GtkImage *image = get_image (state);
  const GdkPixbuf *pixels = gtk_image_get_pixbuf (image);
  gtk_widget_set_size_request (GTK_WIDGET (image), gdk_pixbuf_get_width (pixels), gdk_pixbuf_get_height (pixels));
  gtk_image_clear (image);
}

static void
keep_pixels (State *state)
{
  if (get_image (state) == NULL || is_dropped (state))
    tmap_shelf_remove (&state->shelved);
  else
    tmap_shelf_put (&state->self->shelf, &state->shelved, state,
                    gdk_pixbuf_get_byte_length (gtk_image_get_pixbuf (get_image (state))));
}

/* What the user does */

static gboolean
on_expose (GtkWidget *box, const GdkEventExpose *event, State *state)
{
  keep_pixels (state);
  TmapSize room = measure_room (get_view (state));
  if (!state->is_asked && (is_dropped (state) || !tmap_size_equal (state->drawn_for, room)))
    {
      state->is_asked = TRUE;
      state->drawn_for = room;
      tmap_core_redraw (state->self->loop.core, tmap_pidgin_find_place (get_view (state)), get_id (box), state->slot);
    }
  return FALSE;
}

static gboolean
on_press (GtkWidget *box, const GdkEventButton *event, const State *state)
{
  if (event->type == GDK_BUTTON_PRESS && event->button == 1)
    tmap_core_click (state->self->loop.core, tmap_pidgin_find_place (get_view (state)), get_id (box));
  return event->button == 1;
}

static gboolean
on_enter (GtkWidget *box, const GdkEventCrossing *event, const State *state)
{
  gdk_window_set_cursor (event->window, get_view (state)->hand_cursor);
  return FALSE;
}

static void
unhook_picture (GtkWidget *box)
{
  g_autofree State *state = g_object_steal_data (G_OBJECT (box), STATE_KEY);
  if (state == NULL)
    return;
  g_signal_handlers_disconnect_by_data (box, state);
  tmap_shelf_remove (&state->shelved);
}

static State *
hook_picture (TmapPidgin *self, GtkWidget *box)
{
  State *state = g_memdup2 (&(State){ self, box, ++self->last_slot }, sizeof *state);
  g_object_set_data (G_OBJECT (box), STATE_KEY, state);
  g_signal_connect (box, "expose-event", G_CALLBACK (on_expose), state);
  g_signal_connect (box, "button-press-event", G_CALLBACK (on_press), state);
  g_signal_connect (box, "enter-notify-event", G_CALLBACK (on_enter), state);
  g_signal_connect (box, "destroy", G_CALLBACK (unhook_picture), state);
  keep_pixels (state);
  return state;
}

void
tmap_pidgin_hook_pictures (TmapPidgin *self, gboolean listen)
{
  self->shelf.drop = drop_pixels;
  for (GList *item = purple_get_conversations (); item != NULL; item = item->next)
    {
      GtkIMHtml *view = tmap_pidgin_get_view (item->data);
      g_autoptr (GList) children = view != NULL ? gtk_container_get_children (GTK_CONTAINER (view)) : NULL;
      for (GList *child = children; child != NULL; child = child->next)
        {
          unhook_picture (child->data);
          if (listen && get_id (child->data) != NULL)
            hook_picture (self, child->data);
        }
    }
}

/* Showing */

TmapDisplay
tmap_pidgin_get_display (gpointer client, TmapPlace place)
{
  TmapDisplay display = { .kind = TMAP_PICTURE_BLOCKS_RGB, .clickable = TRUE, .replaces = TRUE, .shows_images = TRUE };
  GtkIMHtml *view = tmap_pidgin_get_view (tmap_pidgin_choose_conversation (place));
  if (view == NULL)
    return display;
  TmapSize room = measure_room (view);
  display.columns = room.width;
  display.rows = room.height;
  display.pin_room = tmap_panes_measure_room (GTK_WIDGET (view), character_px);
  return display;
}

/* The earlier picture that @picture is to change, or NULL. */
static State *
find_picture (GtkIMHtml *view, const TmapPicture *picture)
{
  g_autoptr (GList) children = gtk_container_get_children (GTK_CONTAINER (view));
  for (GList *child = g_list_last (children); child != NULL; child = child->prev)
    {
      State *state = g_object_get_data (child->data, STATE_KEY);
      if (state != NULL
          && (picture->slot != 0 ? state->slot == picture->slot : g_str_equal (get_id (state->box), picture->id)))
        return state;
    }
  return NULL;
}

static State *
add_picture (TmapPidgin *self, GtkIMHtml *view, const char *id)
{
  GtkWidget *box =
      g_object_new (GTK_TYPE_EVENT_BOX, "visible-window", FALSE, "border-width", MARGIN_PX, "visible", TRUE, NULL);
  g_object_set_data_full (G_OBJECT (box), ID_KEY, g_strdup (id), g_free);
  GtkTextIter position = tmap_pidgin_find_label_end (view, id);
  gtk_text_buffer_insert (view->text_buffer, &position, "\n", -1);
  gtk_text_view_add_child_at_anchor (GTK_TEXT_VIEW (view), box,
                                     gtk_text_buffer_create_child_anchor (view->text_buffer, &position));
  return hook_picture (self, box);
}

static gboolean
is_at_end (GtkIMHtml *view)
{
  GtkAdjustment *scroll = gtk_text_view_get_vadjustment (GTK_TEXT_VIEW (view));
  return view->scroll_src != 0
         || gtk_adjustment_get_value (scroll) + 1.5 * gtk_adjustment_get_page_size (scroll)
                >= gtk_adjustment_get_upper (scroll);
}

void
tmap_pidgin_show_picture (gpointer client, TmapPlace place, const TmapPicture *picture)
{
  GtkIMHtml *view = tmap_pidgin_get_view (tmap_pidgin_choose_conversation (place));
  if (view == NULL)
    return;
  State *state = picture->replace || picture->slot != 0 ? find_picture (view, picture) : NULL;
  if (state == NULL && (picture->never_adds || picture->slot != 0))
    return;
  g_auto (TmapGtkPicture) shown = { 0 };
  if (!tmap_gtk_picture_init (&shown, picture, NULL))
    return;

  gboolean follows = is_at_end (view);
  if (state == NULL)
    state = add_picture (client, view, picture->id);
  if (picture->slot == 0)
    state->drawn_for = measure_room (view);
  state->is_asked = FALSE;
  tmap_gtk_picture_show (&shown, state->box);
  gtk_widget_set_size_request (gtk_bin_get_child (GTK_BIN (state->box)), -1, -1);
  keep_pixels (state);
  if (follows)
    gtk_imhtml_scroll_to_end (view, FALSE);
}

void
tmap_pidgin_show_pin (gpointer client, TmapPlace place, const char *title, const TmapPicture *picture)
{
  TmapPidgin *self = client;
  PurpleConversation *conversation = tmap_pidgin_choose_conversation (place);
  GtkIMHtml *view = tmap_pidgin_get_view (conversation);
  tmap_panes_show (&self->panes, place, conversation, title, picture, NULL);
  if (picture == NULL || view == NULL)
    return;
  gboolean follows = is_at_end (view);
  tmap_panes_dock (&self->panes, conversation, GTK_WIDGET (view));
  if (follows)
    gtk_imhtml_scroll_to_end (view, FALSE);
}
