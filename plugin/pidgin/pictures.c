/* Previews as widgets in a conversation's text. Unlike an <img>, one can be clicked, changed and put under an earlier
 * line, and is not logged. */
#include "plugin/pidgin/adapter.h"

/* The data on a picture's widget that names its map. */
#define ID_KEY "tilemap-id"
#define MARGIN_PX 3

static const char *
get_id (gpointer widget)
{
  return g_object_get_data (widget, ID_KEY);
}

static gboolean
on_press (GtkWidget *box, const GdkEventButton *event, TmapPidgin *self)
{
  if (event->type == GDK_BUTTON_PRESS && event->button == 1)
    tmap_pidgin_click (self, GTK_IMHTML (gtk_widget_get_parent (box)), get_id (box));
  return event->button == 1;
}

static gboolean
on_enter (GtkWidget *box, const GdkEventCrossing *event, TmapPidgin *self)
{
  gdk_window_set_cursor (event->window, GTK_IMHTML (gtk_widget_get_parent (box))->hand_cursor);
  return FALSE;
}

static void
hook_picture (TmapPidgin *self, GtkWidget *box)
{
  g_signal_connect (box, "button-press-event", G_CALLBACK (on_press), self);
  g_signal_connect (box, "enter-notify-event", G_CALLBACK (on_enter), self);
}

void
tmap_pidgin_hook_pictures (TmapPidgin *self, gboolean listen)
{
  for (GList *item = purple_get_conversations (); item != NULL; item = item->next)
    {
      GtkIMHtml *view = tmap_pidgin_get_view (item->data);
      g_autoptr (GList) children = view != NULL ? gtk_container_get_children (GTK_CONTAINER (view)) : NULL;
      for (GList *child = children; child != NULL; child = child->next)
        {
          g_signal_handlers_disconnect_by_data (child->data, self);
          if (listen && get_id (child->data) != NULL)
            hook_picture (self, child->data);
        }
    }
}

TmapDisplay
tmap_pidgin_get_display (gpointer client, TmapPlace place)
{
  return (TmapDisplay){ .kind = TMAP_PICTURE_PNG, .clickable = TRUE, .replaces = TRUE };
}

/* The PNG is the viewer's own drawing, never a stranger's file. */
static GdkPixbuf *
read_png (GBytes *png)
{
  g_autoptr (GdkPixbufLoader) loader = gdk_pixbuf_loader_new_with_type ("png", NULL);
  if (loader == NULL)
    return NULL;
  gboolean written = gdk_pixbuf_loader_write_bytes (loader, png, NULL);
  GdkPixbuf *pixels = gdk_pixbuf_loader_close (loader, NULL) && written ? gdk_pixbuf_loader_get_pixbuf (loader) : NULL;
  return pixels != NULL ? g_object_ref (pixels) : NULL;
}

/* The latest picture of @id. */
static GtkImage *
find_image (GtkIMHtml *view, const char *id)
{
  g_autoptr (GList) children = gtk_container_get_children (GTK_CONTAINER (view));
  for (GList *child = g_list_last (children); child != NULL; child = child->prev)
    if (g_strcmp0 (get_id (child->data), id) == 0)
      return GTK_IMAGE (gtk_bin_get_child (child->data));
  return NULL;
}

static GtkImage *
add_image (TmapPidgin *self, GtkIMHtml *view, const char *id)
{
  GtkWidget *image = gtk_image_new (), *box = gtk_event_box_new ();
  gtk_misc_set_padding (GTK_MISC (image), 0, MARGIN_PX);
  gtk_event_box_set_visible_window (GTK_EVENT_BOX (box), FALSE);
  gtk_container_add (GTK_CONTAINER (box), image);
  g_object_set_data_full (G_OBJECT (box), ID_KEY, g_strdup (id), g_free);
  hook_picture (self, box);

  GtkTextIter position = tmap_pidgin_find_label_end (view, id);
  gtk_text_buffer_insert (view->text_buffer, &position, "\n", -1);
  gtk_text_view_add_child_at_anchor (GTK_TEXT_VIEW (view), box,
                                     gtk_text_buffer_create_child_anchor (view->text_buffer, &position));
  gtk_widget_show_all (box);
  return GTK_IMAGE (image);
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
  g_autoptr (GdkPixbuf) pixels = view != NULL ? read_png (picture->png) : NULL;
  if (pixels == NULL)
    return;
  gboolean follows = is_at_end (view);
  GtkImage *image = picture->replace ? find_image (view, picture->id) : NULL;
  gtk_image_set_from_pixbuf (image != NULL ? image : add_image (client, view, picture->id), pixels);
  if (follows)
    gtk_imhtml_scroll_to_end (view, FALSE);
}
