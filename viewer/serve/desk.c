#include "viewer/serve/desk.h"

#include "base/limits.h"
#include "viewer/desktop.h"

#include <string.h>

typedef struct
{
  TmapWindow *window;
  char *id;             /* NULL for an editor, which no update may touch */
  TmapMessage *editing; /* what opened an editor */
  TmapSendFunc send;
} Opened;

static const TmapWindowModule *windows;
static GList *all; /* of Opened */

/* The serial that each waiting request went out with, to the window that asked and the serial that it used. */
typedef struct
{
  guint32 serial, window_serial;
  const Opened *opened;
} Asked;

static GList *asked;
static guint32 last_serial;

static Opened *
find_window (const char *id)
{
  for (GList *link = all; link != NULL && id != NULL; link = link->next)
    if (g_strcmp0 (((Opened *) link->data)->id, id) == 0)
      return link->data;
  return NULL;
}

static void
on_request (TmapWindow *window, const TmapMessage *message, gpointer data)
{
  const Opened *opened = data;
  TmapMessage numbered = *message;
  if (message->serial != 0)
    {
      numbered.serial = ++last_serial;
      asked = g_list_prepend (asked, g_memdup2 (&(Asked){ numbered.serial, message->serial, opened }, sizeof (Asked)));
    }
  opened->send (&numbered);
}

static void
on_closed (TmapWindow *window, gpointer data)
{
  Opened *opened = data;
  for (GList *link = asked; link != NULL; link = link->next)
    if (((Asked *) link->data)->opened == opened)
      ((Asked *) link->data)->opened = NULL;
  all = g_list_remove (all, opened);
  if (opened->id != NULL)
    opened->send (&(TmapMessage){ TMAP_MESSAGE_CLOSED, .map_id = opened->id });
  g_clear_pointer (&opened->editing, tmap_message_free);
  g_free (opened->id);
  g_free (opened);
}

static void
pass_reply (const TmapMessage *reply)
{
  GList *link = asked;
  while (link != NULL && ((Asked *) link->data)->serial != reply->answers)
    link = link->next;
  if (link == NULL)
    return;
  g_autofree Asked *request = link->data;
  asked = g_list_delete_link (asked, link);
  TmapMessage renumbered = *reply;
  renumbered.answers = request->window_serial;
  if (request->opened != NULL)
    windows->reply (request->opened->window, &renumbered);
}

static void open_window (const TmapMessage *request, TmapWindowContent content, TmapSendFunc send);

static void
on_edit (TmapWindow *window, const TmapWindowContent *content, gpointer data)
{
  const Opened *opened = data;
  open_window (&(TmapMessage){ TMAP_MESSAGE_EDIT, .edit = *content->chat }, *content, opened->send);
}

static void
open_window (const TmapMessage *request, TmapWindowContent content, TmapSendFunc send)
{
  g_autoptr (GError) error = NULL;
  if (windows == NULL)
    windows = tmap_window_module_open (&error);
  if (windows == NULL)
    {
      tmap_request_reply (request, tmap_message_fail (TMAP_FAILURE_NO_DISPLAY, error->message), send);
      return;
    }
  if (g_list_length (all) >= TMAP_MAX_WINDOWS)
    {
      const char *text = "close a map window first: the limit is " G_STRINGIFY (TMAP_MAX_WINDOWS);
      tmap_request_reply (request, tmap_message_fail (TMAP_FAILURE_OTHER, text), send);
      return;
    }
  static const TmapWindowOwner owner = { .request = on_request, .closed = on_closed, .edit = on_edit };
  const TmapChatMap *map = content.chat;
  gboolean editing = request->kind == TMAP_MESSAGE_EDIT;
  Opened *opened = g_new (Opened, 1);
  *opened = (Opened){ .id = editing ? NULL : g_strdup (map->id), .send = send };
  opened->editing = editing ? tmap_message_dup (request) : NULL;
  all = g_list_prepend (all, opened);
  /* The owner of a table edits all of its map, and anyone else what has been revealed by now. */
  const char *tag = editing && map->table != NULL ? map->secret != NULL ? map->secret : map->tag : NULL;
  g_autoptr (GBytes) bytes = tag != NULL ? g_bytes_new_take (g_strdup (tag), strlen (tag)) : NULL;
  content.source.bytes = bytes != NULL ? bytes : content.source.bytes;
  opened->window = (editing ? windows->edit : windows->open) (&content, &owner, opened);
  tmap_request_reply (request, (TmapMessage){ TMAP_MESSAGE_DONE }, send);
}

/* An editor keeps its own map, conversation and proxy. */
static void
pass_hosts (const TmapDownloads *hosts)
{
  for (GList *link = all; link != NULL; link = link->next)
    {
      const Opened *opened = link->data;
      if (opened->editing == NULL)
        continue;
      TmapWindowContent content = { .source.policy = { opened->editing->edit.downloads.proxy, hosts->allowed,
                                                       hosts->local },
                                    .chat = &opened->editing->edit };
      windows->update (opened->window, &content);
    }
}

static void
pass_to_editors (const TmapMessage *message)
{
  for (GList *link = all; link != NULL; link = link->next)
    if (((Opened *) link->data)->editing != NULL)
      windows->reply (((Opened *) link->data)->window, message);
}

static void
show_map (const TmapMessage *message, const TmapChatMap *map, TmapSendFunc send)
{
  Opened *opened = message->kind != TMAP_MESSAGE_EDIT ? find_window (map->id) : NULL;
  if (message->kind != TMAP_MESSAGE_EDIT
      && (map->tag == NULL || (opened == NULL && message->kind != TMAP_MESSAGE_OPEN)))
    return;

  g_autoptr (TmapSource) source = tmap_request_dup_source (map);
  TmapWindowContent content = { *source, map->name, map,
                                message->kind == TMAP_MESSAGE_UPDATE ? &message->update : NULL };
  if (opened == NULL)
    {
      open_window (message, content, send);
      return;
    }
  windows->update (opened->window, &content);
  if (message->kind == TMAP_MESSAGE_OPEN)
    windows->present (opened->window);
  tmap_request_reply (message, (TmapMessage){ TMAP_MESSAGE_DONE }, send);
}

void
tmap_desk_handle (const TmapMessage *message, TmapSendFunc send)
{
  if (message->answers != 0)
    pass_reply (message);
  else if (message->kind == TMAP_MESSAGE_HOSTS)
    pass_hosts (&message->hosts);
  else if (message->kind == TMAP_MESSAGE_STALE)
    pass_to_editors (message);
  else if (message->kind == TMAP_MESSAGE_UPDATE)
    show_map (message, &message->update.map, send);
  else if (message->kind == TMAP_MESSAGE_OPEN || message->kind == TMAP_MESSAGE_EDIT)
    show_map (message, &message->open, send);
}

void
tmap_desk_close_all (void)
{
  g_autoptr (GList) closing = g_list_copy (all);
  for (GList *link = closing; link != NULL; link = link->next)
    if (g_list_find (all, link->data) != NULL)
      windows->close (((Opened *) link->data)->window);
}
