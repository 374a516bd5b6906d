/* The Post button, which names the conversation and counts the lines beforehand. */
#include "base/error.h"
#include "base/text.h"
#include "map/edit/arrange.h"
#include "map/formats/tag-map.h"
#include "table/project.h"
#include "viewer/window/editor/pieces.h"
#include "viewer/window/widgets.h"

#include <string.h>

#define CHANNEL_CHARS 24
#define COUNT_DELAY_MS 150
/* A longer post is paced, and may yet be cancelled or cut off. */
#define QUICK_POST_LINES 4

enum
{
  POST_SERIAL = 1,
  PRICE_SERIAL,
};

typedef struct
{
  TmapEditor *editor;
  GtkWidget *label;
  guint count_timer;
  guint n_lines; /* as last counted; 0 if it is not known */
  gboolean has_fog;
  gboolean is_current; /* the document is still the one that was last posted */
} Post;

char *
tmap_post_write (const TmapEditor *editor, gboolean with_game, GError **error)
{
  g_autoptr (TmapTag) tag = tmap_arrange_trim (tmap_editor_get_tag (editor));
  if (!with_game)
    tmap_tag_set_extra (tag, TMAP_TAG_PREPARED, NULL);
  if (!tmap_tag_check_postable (tag, NULL))
    return tmap_fail_null (
        error, TMAP_ERROR_INVALID,
        "Its tiles come from a file on this computer, which nobody else can see. Put the sheet on the "
        "web and give its URL in the list of tilesets, or choose a built-in set there. Or save the "
        "map, put it on the web with its files, and type \\tilemap post URL.");
  return tmap_tag_write (tag, NULL, error);
}

/* Under fog, empty layers stay, or the place of a layer would tell what is in those beneath it. */
static char *
write_map (const Post *post, GError **error)
{
  g_autofree char *text = tmap_post_write (post->editor, TRUE, error);
  return text != NULL && post->has_fog ? tmap_tag_write (tmap_editor_get_tag (post->editor), NULL, error)
                                       : g_steal_pointer (&text);
}

static void
show_count (const Post *post)
{
  g_autofree char *channel = tmap_text_clean (tmap_window_get_chat (post->editor->window)->channel, CHANNEL_CHARS);
  g_autoptr (GString) label = g_string_new (channel);
  g_string_replace (label, "_", "__", 0);
  g_string_prepend (label, "_Post to ");
  guint n_lines = post->n_lines;
  if (n_lines > 0)
    g_string_append_printf (label, " · %u line%s", n_lines, n_lines == 1 ? "" : "s");
  gtk_label_set_text_with_mnemonic (GTK_LABEL (post->label), label->str);
}

static void
ask (const Post *post, TmapMessageKind kind, guint32 serial, const char *text)
{
  const TmapChatMap *chat = tmap_window_get_chat (post->editor->window);
  tmap_window_request (post->editor->window,
                       &(TmapMessage){ kind, serial, .post = { chat->network, chat->channel, text, post->has_fog } });
}

/* Only the plugin knows what it would send, which depends on the tokens and on what is revealed. */
static gboolean
ask_price (gpointer data)
{
  Post *post = data;
  post->count_timer = 0;
  g_autofree char *text = write_map (post, NULL);
  ask (post, TMAP_MESSAGE_PRICE, PRICE_SERIAL, text);
  return G_SOURCE_REMOVE;
}

/* Compressing a large map at once would hold up the next stroke. */
static void
count_soon (Post *post)
{
  g_clear_handle_id (&post->count_timer, g_source_remove);
  post->count_timer = g_timeout_add (COUNT_DELAY_MS, ask_price, post);
}

/* Fog is lifted by revealing, never by posting. */
static void
lock_fog (const Post *post, gboolean is_covered)
{
  tmap_actions_set_enabled (post->editor->actions, "post-fog", TRUE);
  if (is_covered)
    tmap_actions_set_on (post->editor->actions, "post-fog", TRUE);
  tmap_actions_set_enabled (post->editor->actions, "post-fog", !is_covered);
}

static void
take_cost (Post *post, const TmapCostAnswer *cost)
{
  g_autoptr (TmapTag) tag = cost != NULL ? tmap_tag_parse (cost->tag, strlen (cost->tag), NULL, NULL, NULL) : NULL;
  g_autofree char *text = tag != NULL ? tmap_tag_write (tag, NULL, NULL) : NULL;
  g_auto (GStrv) lines = text != NULL ? tmap_tag_cut (text, cost->line_bytes) : NULL;
  post->n_lines = lines != NULL ? g_strv_length (lines) : 0;
  if (cost != NULL)
    lock_fog (post, cost->is_covered);
  show_count (post);
}

static void
on_editor_event (TmapEditorEvent event, gpointer data)
{
  Post *post = data;
  if (event != TMAP_EDITOR_CHANGED)
    return;
  post->is_current = FALSE;
  count_soon (post);
}

static void
send_map (gpointer data)
{
  Post *post = data;
  tmap_editor_settle (post->editor);
  g_autoptr (GError) error = NULL;
  g_autofree char *text = write_map (post, &error);
  post->is_current = text != NULL;
  /* The answers come in order, so the count is of this very post by the time that it is needed. */
  ask (post, TMAP_MESSAGE_PRICE, PRICE_SERIAL, text);
  if (text == NULL)
    tmap_window_show_error (post->editor->window, "The map was not posted", error);
  else
    ask (post, TMAP_MESSAGE_POST, POST_SERIAL, text);
}

static void
take_outcome (const Post *post, const TmapMessage *reply)
{
  TmapEditor *editor = post->editor;
  if (reply->kind == TMAP_MESSAGE_FAILED)
    {
      g_autoptr (GError) error = g_error_new_literal (TMAP_ERROR, TMAP_ERROR_IO, reply->failed.reason);
      tmap_window_show_error (editor->window, "The map was not posted", error);
      return;
    }
  if (post->has_fog)
    {
      lock_fog (post, TRUE);
      tmap_window_notify (editor->window, "Posting under fog. Open the map from its label to reveal parts of it.");
      return;
    }
  if (post->n_lines > QUICK_POST_LINES)
    {
      tmap_window_notify (editor->window,
                          "Posting. The conversation shows the progress, and \\tilemap cancel stops it.");
      return;
    }
  tmap_window_notify (editor->window, "Posted. Post again to update it for everyone.");
  /* The conversation holds it now. A map that has a file is not kept until it is saved there. */
  if (post->is_current && editor->path == NULL)
    tmap_editor_mark_kept (editor, NULL);
}

static void
on_reply (const TmapMessage *reply, gpointer post)
{
  if (reply->kind == TMAP_MESSAGE_STALE)
    count_soon (post);
  else if (reply->answers == PRICE_SERIAL)
    take_cost (post, reply->kind == TMAP_MESSAGE_COST ? &reply->cost : NULL);
  else
    take_outcome (post, reply);
}

static void
set_fog (gboolean on, gpointer data)
{
  Post *post = data;
  if (post->has_fog != on)
    count_soon (post);
  post->has_fog = on;
}

static void
free_post (gpointer data)
{
  Post *post = data;
  g_clear_handle_id (&post->count_timer, g_source_remove);
  g_free (post);
}

static const TmapPart part = { .reply = on_reply, .free = free_post };

static const TmapAction actions[] = {
  { .name = "post", .label = "Post to the conversation", .keys = "<Alt>p <Control>Return", .activate = send_map },
  { .name = "post-fog", .label = "Post under fog", .keys = "<Alt>g", .toggle = set_fog },
};

void
tmap_post_attach (TmapEditor *editor)
{
  const TmapChatMap *chat = tmap_window_get_chat (editor->window);
  if (chat == NULL || *chat->channel == '\0')
    {
      tmap_window_add_widget (editor->window, TMAP_SLOT_HEADER_END,
                              tmap_actions_new_button (editor->actions, "copy-tag", NULL));
      return;
    }
  Post *post = g_new0 (Post, 1);
  post->editor = editor;
  tmap_window_add_part (editor->window, &part, post);
  tmap_editor_watch (editor, on_editor_event, post);
  tmap_actions_add (editor->actions, "Edit", actions, G_N_ELEMENTS (actions), post);

  GtkWidget *button = tmap_actions_new_button (editor->actions, "post", NULL);
  post->label = gtk_bin_get_child (GTK_BIN (button));
  show_count (post);
  tmap_window_add_widget (editor->window, TMAP_SLOT_HEADER_END, tmap_widget_add_class (button, "suggested-action"));

  GtkWidget *fog = tmap_actions_new_button (editor->actions, "post-fog", NULL);
  gtk_button_set_label (GTK_BUTTON (fog), "Fog");
  tmap_window_add_widget (editor->window, TMAP_SLOT_HEADER_END, fog);
  lock_fog (post, chat->secret != NULL);
  count_soon (post);
}
