/* tilemap serve: the viewer of one plugin, which ends when the plugin does. */
#include "base/error.h"
#include "base/link.h"
#include "fetch/queue.h"
#include "viewer/cli/command.h"
#include "viewer/desktop.h"
#include "viewer/serve/desk.h"
#include "viewer/serve/pages.h"
#include "viewer/serve/tasks.h"
#include "viewer/serve/uploads.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <sys/stat.h>

static TmapLink *plugin;
static guint writer;
static gboolean ended;

static gboolean
on_writable (int fd, GIOCondition condition, gpointer data)
{
  ended |= !tmap_link_flush (plugin, NULL);
  if (!ended && tmap_link_has_queued (plugin))
    return G_SOURCE_CONTINUE;
  writer = 0;
  return G_SOURCE_REMOVE;
}

/* Nothing is dropped for a full queue: the plugin would wait for it for ever, and bounds what it asks for. */
static void
send_message (const TmapMessage *message)
{
  g_autoptr (GError) error = NULL;
  if (!tmap_link_push (plugin, message, &error) && error->code == TMAP_ERROR_LIMIT && message->answers != 0)
    tmap_link_push (plugin,
                    &(TmapMessage){ TMAP_MESSAGE_FAILED, .answers = message->answers, .failed.reason = error->message },
                    NULL);
  ended |= error != NULL && error->code != TMAP_ERROR_LIMIT;
  if (tmap_link_has_queued (plugin) && writer == 0)
    writer = g_unix_fd_add (TMAP_LINK_VIEWER_FD, G_IO_OUT, on_writable, NULL);
}

static gboolean
preload_windows (gpointer data)
{
  tmap_window_module_preload ();
  return G_SOURCE_REMOVE;
}

/* A click is likely to follow a preview, or the ping that stands for one, and much of its time would go to loading
 * GTK. */
static void
expect_click (void)
{
  static gboolean is_expected;
  if (!is_expected)
    g_idle_add_full (G_PRIORITY_LOW, preload_windows, NULL, NULL);
  is_expected = TRUE;
}

static void
send_result (const TmapMessage *reply)
{
  send_message (reply);
  if (reply->kind == TMAP_MESSAGE_PICTURE)
    expect_click ();
}

/* One message a turn, at the priority of drawing, so that a flood of requests cannot freeze the windows. */
static gboolean
on_readable (int fd, GIOCondition condition, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TmapMessage) message = tmap_link_receive (plugin, &error);
  /* Any message tells a plugin of another release so, by its version. */
  if (g_error_matches (error, TMAP_ERROR, TMAP_ERROR_INVALID))
    send_message (&(TmapMessage){ TMAP_MESSAGE_FAILED, .failed.reason = error->message });
  ended |= error != NULL;
  if (message == NULL)
    return !ended;

  if (message->kind == TMAP_MESSAGE_PREVIEW || message->kind == TMAP_MESSAGE_SAVE
      || message->kind == TMAP_MESSAGE_COMPOSE)
    tmap_tasks_start (message, send_result);
  else if (message->kind == TMAP_MESSAGE_PING)
    {
      tmap_request_reply (message, (TmapMessage){ TMAP_MESSAGE_DONE }, send_message);
      expect_click ();
    }
  else if (message->kind == TMAP_MESSAGE_UPLOAD)
    tmap_uploads_start (message, send_message);
  else if (!tmap_pages_handle (message, send_message))
    tmap_desk_handle (message, send_message);
  return G_SOURCE_CONTINUE;
}

static gboolean
run (const char *operand, const TmapMapOptions *options, GError **error)
{
  struct stat status;
  if (fstat (TMAP_LINK_VIEWER_FD, &status) != 0 || !S_ISSOCK (status.st_mode))
    return tmap_fail (error, TMAP_ERROR_USAGE, "serve is started by the chat plugins, with a socket as descriptor %d",
                      TMAP_LINK_VIEWER_FD);
  fcntl (TMAP_LINK_VIEWER_FD, F_SETFD, FD_CLOEXEC);
  tmap_queue_share ();
  plugin = tmap_link_new (TMAP_LINK_VIEWER_FD);
  g_unix_fd_add_full (G_PRIORITY_HIGH_IDLE + 20, TMAP_LINK_VIEWER_FD, G_IO_IN | G_IO_HUP | G_IO_ERR, on_readable, NULL,
                      NULL);
  while (!ended)
    g_main_context_iteration (NULL, TRUE);
  tmap_desk_close_all ();
  tmap_tasks_end ();
  return TRUE;
}

const TmapCliCommand tmap_cli_serve = { .name = "serve", .usage = "", .run = run };
