/* Labels in a conversation's text. Pidgin makes a text tag for each link, and keeps it after its line has gone. GTK
 * then walks all of them for every new line, so labels would slow a conversation down for as long as it stays open. */
#include "plugin/pidgin/adapter.h"

/* The data on a view that holds the number of tags at which it is next swept. */
#define DUE_KEY "tilemap-sweep-due"
#define LEAST_DUE_TAGS 256

/* The id of the map that @tag links to, or NULL. */
static const char *
get_id (gpointer tag)
{
  const char *url = g_object_get_data (tag, "link_url");
  return url != NULL && g_str_has_prefix (url, TMAP_PIDGIN_LINK) ? url + sizeof TMAP_PIDGIN_LINK - 1 : NULL;
}

GtkTextIter
tmap_pidgin_find_label_end (GtkIMHtml *view, const char *id)
{
  GtkTextIter end;
  gtk_text_buffer_get_end_iter (view->text_buffer, &end);
  for (GtkTextIter position = end; gtk_text_iter_backward_to_tag_toggle (&position, NULL);)
    {
      g_autoptr (GSList) tags = gtk_text_iter_get_toggled_tags (&position, TRUE);
      for (GSList *tag = tags; tag != NULL; tag = tag->next)
        if (g_strcmp0 (get_id (tag->data), id) == 0)
          {
            gtk_text_iter_forward_to_line_end (&position);
            return position;
          }
    }
  return end;
}

static void
collect_label (GtkTextTag *tag, gpointer labels)
{
  if (get_id (tag) != NULL)
    g_hash_table_add (labels, tag);
}

/* The set of the labels' tags that cover no text. */
static GHashTable *
find_unused_labels (GtkTextBuffer *buffer)
{
  GHashTable *unused = g_hash_table_new (NULL, NULL);
  gtk_text_tag_table_foreach (gtk_text_buffer_get_tag_table (buffer), collect_label, unused);
  GtkTextIter position;
  /* At the end of the text, GTK 2 reports the same toggle for ever. */
  for (gtk_text_buffer_get_start_iter (buffer, &position); !gtk_text_iter_is_end (&position);
       gtk_text_iter_forward_to_tag_toggle (&position, NULL))
    {
      g_autoptr (GSList) tags = gtk_text_iter_get_toggled_tags (&position, TRUE);
      for (GSList *tag = tags; tag != NULL; tag = tag->next)
        g_hash_table_remove (unused, tag->data);
    }
  return unused;
}

/* Pidgin points into the link that is open or was last under the pointer, and holds no reference. */
static gboolean
is_held (const GtkIMHtml *view, GtkTextTag *tag)
{
  return tag == view->edit.link || tag == view->prelit_tag
         || g_object_get_data (G_OBJECT (tag), "link_url") == view->tip;
}

void
tmap_pidgin_sweep_labels (GtkIMHtml *view)
{
  GtkTextTagTable *table = gtk_text_buffer_get_tag_table (view->text_buffer);
  int n_due = GPOINTER_TO_INT (g_object_get_data (G_OBJECT (view), DUE_KEY));
  int n_before = gtk_text_tag_table_get_size (table);
  if (n_before < MAX (n_due, LEAST_DUE_TAGS))
    return;

  g_autoptr (GHashTable) unused = find_unused_labels (view->text_buffer);
  g_autoptr (GList) tags = g_hash_table_get_keys (unused);
  for (GList *tag = tags; tag != NULL; tag = tag->next)
    if (!is_held (view, tag->data))
      gtk_text_tag_table_remove (table, tag->data);

  int n_after = gtk_text_tag_table_get_size (table);
  g_object_set_data (G_OBJECT (view), DUE_KEY, GINT_TO_POINTER (n_after + LEAST_DUE_TAGS));
  purple_debug_misc ("tilemap", "dropped %d unused labels\n", n_before - n_after);
}
