#include "viewer/window/shell/shell.h"

#include "base/location.h"
#include "base/text.h"

#define MAX_NAME_CHARS 80
#define MAX_ERROR_CHARS 400

typedef struct
{
  const TmapPart *part;
  gpointer data;
} Part;

struct TmapWindow
{
  TmapWindowOwner owner;
  gpointer owner_data;
  TmapMessage *opening; /* holds .chat */
  const TmapChatMap *chat;
  char *name;             /* of a new map */
  char *title, *subtitle; /* in place of the usual ones */

  TmapLayout *layout;
  TmapCanvas *canvas;
  TmapActions *actions;
  TmapFeed *feed;
  GArray *parts;
};

static Part
get_part (const TmapWindow *window, guint index)
{
  return g_array_index (window->parts, Part, index);
}

char *
tmap_window_dup_name (const TmapWindow *window)
{
  const TmapMap *map = tmap_canvas_get_map (window->canvas);
  const char *location = tmap_feed_get_source (window->feed)->location;
  g_autofree char *file_name = location != NULL ? tmap_location_dup_name (location) : NULL;
  const char *names[] = { window->chat != NULL ? window->chat->name : NULL, map != NULL ? map->name : NULL,
                          window->name, file_name };
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *name = names[i] != NULL ? g_strstrip (tmap_text_clean (names[i], MAX_NAME_CHARS)) : NULL;
      if (name != NULL && *name != '\0')
        return g_steal_pointer (&name);
    }
  return g_strdup ("Untitled map");
}

static char *
dup_provenance (const TmapWindow *window)
{
  const TmapChatMap *chat = window->chat;
  const char *location = tmap_feed_get_source (window->feed)->location;
  if (chat == NULL || chat->sender == NULL)
    return location != NULL ? tmap_location_dup_name (location) : g_strdup ("");
  GString *text = g_string_new (NULL);
  g_string_printf (text, "from %s", chat->sender);
  if (chat->channel != NULL && *chat->channel != '\0' && !g_str_equal (chat->channel, chat->sender))
    g_string_append_printf (text, " in %s", chat->channel);
  if (chat->network != NULL && *chat->network != '\0')
    g_string_append_printf (text, " on %s", chat->network);
  return g_string_free (text, FALSE);
}

static void
show_title (TmapWindow *window)
{
  g_autofree char *title = window->title != NULL ? g_strdup (window->title) : tmap_window_dup_name (window);
  g_autofree char *subtitle = window->subtitle != NULL ? g_strdup (window->subtitle) : dup_provenance (window);
  tmap_layout_set_title (window->layout, title, g_str_equal (title, subtitle) ? "" : subtitle);
}

void
tmap_window_set_title (TmapWindow *window, const char *title, const char *subtitle)
{
  g_free (window->title);
  g_free (window->subtitle);
  window->title = g_strdup (title);
  window->subtitle = g_strdup (subtitle);
  show_title (window);
}

static void
show_scene (TmapWindow *window, TmapScene *scene)
{
  /* Parts may still point into the old map until they have been told. */
  TmapScene *shown = tmap_canvas_get_scene (window->canvas);
  g_autoptr (TmapScene) old = shown != NULL ? tmap_scene_ref (shown) : NULL;
  gboolean was_fitted = tmap_canvas_is_fitted (window->canvas);
  tmap_canvas_set_scene (window->canvas, scene);
  /* A tileset that arrives late can make the picture larger. */
  if (was_fitted && !tmap_canvas_is_fitted (window->canvas) && tmap_feed_is_first (window->feed))
    tmap_canvas_fit (window->canvas);
  for (guint i = 0; scene != old && i < window->parts->len; i++)
    if (get_part (window, i).part->scene_replaced != NULL)
      get_part (window, i).part->scene_replaced (get_part (window, i).data);
}

static void
on_feed_changed (gpointer data)
{
  TmapWindow *window = data;
  TmapScene *scene = tmap_feed_get_scene (window->feed);
  if (scene != NULL)
    show_scene (window, scene);
  show_title (window);
  for (guint i = 0; i < window->parts->len; i++)
    if (get_part (window, i).part->load_changed != NULL)
      get_part (window, i).part->load_changed (get_part (window, i).data);
}

static gboolean
on_delete (GtkWidget *toplevel, GdkEvent *event, TmapWindow *window)
{
  for (guint i = 0; i < window->parts->len; i++)
    if (get_part (window, i).part->may_close != NULL
        && !get_part (window, i).part->may_close (get_part (window, i).data))
      return TRUE;
  tmap_window_close (window);
  return TRUE;
}

static void
set_chat (TmapWindow *window, const TmapChatMap *chat)
{
  g_autoptr (TmapMessage) old = window->opening;
  window->opening = chat != NULL ? tmap_message_dup (&(TmapMessage){ TMAP_MESSAGE_OPEN, .open = *chat }) : NULL;
  window->chat = chat != NULL ? &window->opening->open : NULL;
}

TmapWindow *
tmap_window_new (const TmapWindowContent *content, const TmapWindowOwner *owner, gpointer data)
{
  TmapWindow *window = g_new0 (TmapWindow, 1);
  window->owner = *owner;
  window->owner_data = data;
  window->name = g_strdup (content->name);
  set_chat (window, content->chat);
  window->parts = g_array_new (FALSE, FALSE, sizeof (Part));
  window->canvas = tmap_canvas_new ();
  tmap_canvas_connect_input (window->canvas);
  window->layout = tmap_layout_new (tmap_canvas_get_widget (window->canvas));
  window->actions = tmap_actions_new (tmap_window_get_toplevel (window));
  window->feed = tmap_feed_new (on_feed_changed, window);
  g_signal_connect (tmap_window_get_toplevel (window), "delete-event", G_CALLBACK (on_delete), window);
  return window;
}

void
tmap_window_start (TmapWindow *window, const TmapSource *source)
{
  tmap_feed_start (window->feed, source);
  show_title (window);
}

void
tmap_window_present (TmapWindow *window)
{
  GtkWindow *toplevel = tmap_window_get_toplevel (window);
  if (gtk_widget_get_visible (GTK_WIDGET (toplevel)))
    gtk_window_present (toplevel);
  else
    {
      tmap_layout_choose_size (window->layout, tmap_canvas_get_viewport (window->canvas)->picture);
      gtk_widget_show (GTK_WIDGET (toplevel));
    }
}

void
tmap_window_update (TmapWindow *window, const TmapWindowContent *content)
{
  gboolean keep = FALSE;
  for (guint i = 0; i < window->parts->len; i++)
    if (get_part (window, i).part->update != NULL)
      keep |= get_part (window, i).part->update (content, get_part (window, i).data);
  set_chat (window, content->chat);
  /* The table's part has changed the cells in place. */
  if (content->news != NULL && content->news->is_table_only)
    return;
  if (keep)
    tmap_feed_set_policy (window->feed, &content->source.policy);
  else
    tmap_feed_follow (window->feed, &content->source);
}

void
tmap_window_reply (TmapWindow *window, const TmapMessage *message)
{
  for (guint i = 0; i < window->parts->len; i++)
    if (get_part (window, i).part->reply != NULL)
      get_part (window, i).part->reply (message, get_part (window, i).data);
}

void
tmap_window_close (TmapWindow *window)
{
  tmap_layout_free (window->layout);
  for (guint i = window->parts->len; i-- > 0;)
    if (get_part (window, i).part->free != NULL)
      get_part (window, i).part->free (get_part (window, i).data);
  tmap_feed_free (window->feed);
  tmap_actions_free (window->actions);
  tmap_canvas_free (window->canvas);
  if (window->owner.closed != NULL)
    window->owner.closed (window, window->owner_data);

  g_array_unref (window->parts);
  set_chat (window, NULL);
  g_free (window->name);
  g_free (window->title);
  g_free (window->subtitle);
  g_free (window);
}

void
tmap_window_add_part (TmapWindow *window, const TmapPart *part, gpointer data)
{
  Part added = { .part = part, .data = data };
  g_array_append_val (window->parts, added);
}

gpointer
tmap_window_find_part (const TmapWindow *window, const TmapPart *part)
{
  for (guint i = 0; i < window->parts->len; i++)
    if (get_part (window, i).part == part)
      return get_part (window, i).data;
  return NULL;
}

void
tmap_window_add_widget (TmapWindow *window, TmapSlot slot, GtkWidget *widget)
{
  tmap_layout_add (window->layout, slot, widget);
}

GtkWindow *
tmap_window_get_toplevel (const TmapWindow *window)
{
  return tmap_layout_get_toplevel (window->layout);
}

TmapCanvas *
tmap_window_get_canvas (const TmapWindow *window)
{
  return window->canvas;
}

TmapActions *
tmap_window_get_actions (const TmapWindow *window)
{
  return window->actions;
}

TmapFeed *
tmap_window_get_feed (const TmapWindow *window)
{
  return window->feed;
}

const TmapChatMap *
tmap_window_get_chat (const TmapWindow *window)
{
  return window->chat;
}

void
tmap_window_request (TmapWindow *window, const TmapMessage *message)
{
  TmapMessage request = *message;
  request.map_id = window->chat != NULL ? window->chat->id : NULL;
  if (window->owner.request != NULL)
    window->owner.request (window, &request, window->owner_data);
}

void
tmap_window_edit_copy (TmapWindow *window)
{
  TmapWindowContent content = { .source = *tmap_feed_get_source (window->feed), .chat = window->chat };
  window->owner.edit (window, &content, window->owner_data);
}

void
tmap_window_notify (TmapWindow *window, const char *text)
{
  tmap_layout_notify (window->layout, text);
}

void
tmap_window_show_error (TmapWindow *window, const char *title, const GError *error)
{
  g_autofree char *clean_title = tmap_text_clean (title, MAX_ERROR_CHARS);
  g_autofree char *reason = tmap_text_clean (error->message, MAX_ERROR_CHARS);
  GtkWidget *dialog =
      gtk_message_dialog_new (tmap_window_get_toplevel (window), GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT,
                              GTK_MESSAGE_ERROR, GTK_BUTTONS_CLOSE, "%s", clean_title);
  gtk_message_dialog_format_secondary_text (GTK_MESSAGE_DIALOG (dialog), "%s", reason);
  g_signal_connect (dialog, "response", G_CALLBACK (gtk_widget_destroy), NULL);
  gtk_widget_show (dialog);
}
