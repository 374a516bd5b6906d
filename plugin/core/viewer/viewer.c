#include "plugin/core/viewer/viewer.h"

#include "base/error.h"
#include "base/link.h"
#include "chat/place.h"
#include "plugin/core/viewer/child.h"

/* A request may wait long for a download, so a silent viewer is asked whether it is alive before it is given up. */
#define PING_AFTER_MS 2000
#define PING_PATIENCE_MS 8000
#define RETRY_MS 10
#define REAP_PATIENCE_MS 200
/* After this many deaths in a row, only the user starts the viewer until the rest is over. */
#define MOST_DEATHS 3
#define REST_MS 60000
#define MOST_REQUESTS 256

struct TmapViewer
{
  TmapClient *client;
  TmapStore *store;
  struct
  {
    TmapViewerHandler run;
    gpointer data;
  } handlers[TMAP_N_MESSAGE_KINDS];
  guint32 unanswered; /* the serial of the window's request that is being handled, or 0 */
  TmapLink *link;     /* NULL while no viewer runs */
  int fd;
  GPid pid;
  GArray *unreaped;
  GHashTable *requests; /* by serial */
  guint32 serial;
  gint64 heard_ms, pinged_ms; /* the latter is TMAP_NEVER unless a ping is unanswered */
  guint n_deaths, n_losses;   /* in a row, and in all */
  gint64 died_ms;
};

static void
free_request (gpointer data)
{
  TmapRequest *request = data;
  tmap_place_clear (&request->place);
  g_free ((char *) request->id);
  g_strfreev ((char **) request->words);
  g_free (request);
}

static GHashTable *
new_requests (void)
{
  return g_hash_table_new_full (NULL, NULL, NULL, free_request);
}

static void
reap (TmapViewer *viewer, int patience_ms)
{
  for (guint i = viewer->unreaped->len; i-- > 0;)
    if (tmap_child_reap (g_array_index (viewer->unreaped, GPid, i), patience_ms))
      g_array_remove_index (viewer->unreaped, i);
}

static void
disconnect (TmapViewer *viewer)
{
  viewer->client->host->watch_fd (viewer->client->data, -1);
  g_clear_pointer (&viewer->link, tmap_link_free);
  g_array_append_val (viewer->unreaped, viewer->pid);
}

static void
give_up (GList *requests)
{
  for (GList *link = requests; link != NULL; link = link->next)
    ((TmapRequest *) link->data)->answer (link->data, NULL);
}

void
tmap_viewer_free (TmapViewer *viewer)
{
  if (viewer->link != NULL)
    {
      tmap_child_end (viewer->pid, viewer->fd);
      disconnect (viewer);
    }
  reap (viewer, REAP_PATIENCE_MS);
  g_autoptr (GList) requests = g_hash_table_get_values (viewer->requests);
  give_up (requests);
  g_array_unref (viewer->unreaped);
  g_hash_table_unref (viewer->requests);
  g_free (viewer);
}

/* Where to tell of a lost viewer: where the user is waiting for it, if anywhere. */
static const TmapRequest *
choose_waiting (GList *requests)
{
  for (GList *link = requests; link != NULL; link = link->next)
    if (!((TmapRequest *) link->data)->is_automatic)
      return link->data;
  return requests != NULL ? requests->data : NULL;
}

/* Returns whether any map had one. */
static gboolean
forget_windows (TmapViewer *viewer)
{
  g_autoptr (GPtrArray) records = tmap_store_peek_all (viewer->store);
  gboolean had_any = FALSE;
  for (guint i = 0; i < records->len; i++)
    {
      TmapRecord *record = records->pdata[i];
      had_any |= record->session.has_window;
      record->session.has_window = FALSE;
    }
  return had_any;
}

static void
lose (TmapViewer *viewer, const char *how)
{
  TmapClient *client = viewer->client;
  gint64 now_ms = tmap_client_get_time (client);
  viewer->n_deaths = now_ms - viewer->died_ms < REST_MS ? viewer->n_deaths + 1 : 1;
  viewer->died_ms = now_ms;
  viewer->n_losses++;
  tmap_child_kill (viewer->pid, viewer->fd);
  disconnect (viewer);
  reap (viewer, 0);
  gboolean had_windows = forget_windows (viewer);

  g_autoptr (GHashTable) lost = viewer->requests;
  g_autoptr (GList) requests = g_hash_table_get_values (lost);
  viewer->requests = new_requests ();
  const TmapRequest *waiting = choose_waiting (requests);
  if (waiting != NULL || had_windows)
    tmap_client_say (client, waiting != NULL ? waiting->place : client->last_place,
                     "the viewer %s; no map is lost, and the next click or command starts it again", how);
  give_up (requests);
}

static gboolean
start (TmapViewer *viewer, gboolean is_automatic, GError **error)
{
  TmapClient *client = viewer->client;
  if (is_automatic && viewer->n_deaths >= MOST_DEATHS && tmap_client_get_time (client) - viewer->died_ms < REST_MS)
    return tmap_fail (error, TMAP_ERROR_IO, "the viewer keeps stopping; `tilemap doctor` may say why");
  viewer->fd = client->host->start_viewer != NULL ? client->host->start_viewer (client->data, &viewer->pid, error)
                                                  : tmap_child_start (NULL, &viewer->pid, error);
  if (viewer->fd < 0)
    return FALSE;
  viewer->link = tmap_link_new (viewer->fd);
  viewer->pinged_ms = TMAP_NEVER;
  client->host->watch_fd (client->data, viewer->fd);
  return TRUE;
}

static gboolean
deliver (TmapViewer *viewer, const TmapMessage *message, gboolean is_automatic, GError **error)
{
  g_autoptr (GError) failure = NULL;
  if (viewer->link != NULL)
    {
      if (tmap_link_send (viewer->link, message, &failure))
        return TRUE;
      if (failure->code == TMAP_ERROR_LIMIT)
        return tmap_fail (error, TMAP_ERROR_LIMIT, "the viewer is not keeping up; try again in a moment");
      /* It died, and the client has not told us yet. */
      lose (viewer, "stopped");
    }
  return start (viewer, is_automatic, error) && tmap_link_send (viewer->link, message, error);
}

gboolean
tmap_viewer_ask (TmapViewer *viewer, const TmapMessage *message, const TmapRequest *request, GError **error)
{
  if (g_hash_table_size (viewer->requests) >= MOST_REQUESTS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the viewer is busy with %d requests; try again in a moment",
                      MOST_REQUESTS);
  TmapMessage numbered = *message;
  numbered.serial = ++viewer->serial;
  if (!deliver (viewer, &numbered, request->is_automatic, error))
    return FALSE;

  TmapRequest *copy = g_memdup2 (request, sizeof *request);
  copy->place = tmap_place_copy (request->place);
  copy->id = g_strdup (request->id);
  copy->words = (const char *const *) g_strdupv ((char **) request->words);
  if (g_hash_table_size (viewer->requests) == 0)
    viewer->heard_ms = tmap_client_get_time (viewer->client);
  g_hash_table_insert (viewer->requests, GUINT_TO_POINTER (numbered.serial), copy);
  return TRUE;
}

void
tmap_viewer_tell (TmapViewer *viewer, const TmapMessage *message)
{
  /* A death shows when the socket is next read, and a full queue when the ping goes unanswered. */
  if (viewer->link != NULL)
    tmap_link_send (viewer->link, message, NULL);
}

/* A click may follow a new map, and with previews off nothing else would have started the viewer by then. */
static void
warm (gpointer data, const TmapNews *news)
{
  TmapViewer *viewer = data;
  if (viewer->link == NULL && news->kind == TMAP_NEWS_MAP && news->is_new
      && !tmap_settings_get_int (viewer->client->settings, TMAP_SETTING_PREVIEWS)
      && (g_getenv ("DISPLAY") != NULL || g_getenv ("WAYLAND_DISPLAY") != NULL))
    deliver (viewer, &(TmapMessage){ .kind = TMAP_MESSAGE_PING, .serial = ++viewer->serial }, TRUE, NULL);
}

TmapViewer *
tmap_viewer_new (TmapClient *client, TmapStore *store)
{
  TmapViewer *viewer = g_new0 (TmapViewer, 1);
  viewer->client = client;
  viewer->store = store;
  viewer->unreaped = g_array_new (FALSE, FALSE, sizeof (GPid));
  viewer->requests = new_requests ();
  tmap_store_listen (store, warm, viewer);
  return viewer;
}

void
tmap_viewer_listen (TmapViewer *viewer, TmapMessageKind kind, TmapViewerHandler handler, gpointer data)
{
  viewer->handlers[kind].run = handler;
  viewer->handlers[kind].data = data;
}

guint
tmap_viewer_count_losses (const TmapViewer *viewer)
{
  return viewer->n_losses;
}

void
tmap_viewer_answer (TmapViewer *viewer, TmapMessage answer)
{
  answer.answers = viewer->unanswered;
  viewer->unanswered = 0;
  if (answer.answers != 0 && viewer->link != NULL)
    tmap_link_push (viewer->link, &answer, NULL);
}

static void
dispatch (TmapViewer *viewer, const TmapMessage *message)
{
  gpointer found = NULL;
  if (viewer->handlers[message->kind].run != NULL)
    {
      g_autoptr (GError) error = NULL;
      tmap_settings_reload (viewer->client->settings, NULL);
      viewer->unanswered = message->serial;
      if (viewer->handlers[message->kind].run (viewer->handlers[message->kind].data, message, &error))
        tmap_viewer_answer (viewer, (TmapMessage){ TMAP_MESSAGE_DONE });
      else if (message->serial != 0)
        tmap_viewer_answer (viewer, tmap_message_fail (TMAP_FAILURE_OTHER, error->message));
      else
        tmap_client_say (viewer->client, viewer->client->last_place, "%s", error->message);
    }
  else if (g_hash_table_steal_extended (viewer->requests, GUINT_TO_POINTER (message->answers), NULL, &found))
    {
      TmapRequest *request = found;
      TmapMessage unfit = tmap_message_fail (TMAP_FAILURE_OTHER, "the viewer's answer is of the wrong kind");
      request->answer (request, message->kind == request->expects || message->kind == unfit.kind ? message : &unfit);
      free_request (request);
    }
}

void
tmap_viewer_read (TmapViewer *viewer)
{
  while (viewer->link != NULL)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (TmapMessage) message = tmap_link_receive (viewer->link, &error);
      if (error != NULL)
        {
          g_autofree char *how =
              error->code == TMAP_ERROR_IO ? g_strdup ("stopped") : g_strdup_printf ("failed (%s)", error->message);
          lose (viewer, how);
        }
      if (message == NULL)
        return;
      viewer->heard_ms = tmap_client_get_time (viewer->client);
      viewer->pinged_ms = TMAP_NEVER;
      dispatch (viewer, message);
    }
}

static gint64
get_silence_deadline (const TmapViewer *viewer)
{
  if (viewer->link == NULL)
    return TMAP_NEVER;
  if (viewer->pinged_ms != TMAP_NEVER)
    return viewer->pinged_ms + PING_PATIENCE_MS;
  gboolean is_awaited = g_hash_table_size (viewer->requests) > 0 || tmap_link_has_queued (viewer->link);
  return is_awaited ? viewer->heard_ms + PING_AFTER_MS : TMAP_NEVER;
}

gint64
tmap_viewer_get_deadline (const TmapViewer *viewer)
{
  gboolean must_retry = viewer->unreaped->len > 0 || (viewer->link != NULL && tmap_link_has_queued (viewer->link));
  gint64 deadline_ms = get_silence_deadline (viewer);
  return must_retry ? MIN (deadline_ms, tmap_client_get_time (viewer->client) + RETRY_MS) : deadline_ms;
}

void
tmap_viewer_tick (TmapViewer *viewer)
{
  reap (viewer, 0);
  if (viewer->link != NULL)
    tmap_link_flush (viewer->link, NULL);
  gint64 now_ms = tmap_client_get_time (viewer->client);
  if (now_ms < get_silence_deadline (viewer))
    return;
  /* If it was the client that stood still, the answer is already waiting. */
  tmap_viewer_read (viewer);
  if (now_ms < get_silence_deadline (viewer))
    return;
  if (viewer->pinged_ms != TMAP_NEVER)
    lose (viewer, "did not answer and was ended");
  else
    {
      viewer->pinged_ms = now_ms;
      tmap_viewer_tell (viewer, &(TmapMessage){ .kind = TMAP_MESSAGE_PING, .serial = ++viewer->serial });
    }
}
