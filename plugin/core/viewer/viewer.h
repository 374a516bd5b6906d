/* The plugin's side of the viewer: starts it when needed, matches replies to requests, and notices when it dies or
 * hangs. */
#pragma once

#include "base/message.h"
#include "plugin/core/host/client.h"
#include "plugin/core/store/store.h"

typedef struct TmapViewer TmapViewer;

typedef struct TmapRequest TmapRequest;
struct TmapRequest
{
  /* Called once, with an answer that is FAILED or of the kind .expects. NULL means that the viewer was lost or the
   * plugin is being unloaded. */
  void (*answer) (const TmapRequest *request, const TmapMessage *reply);
  gpointer data;
  TmapPlace place;
  const char *id;
  TmapMessageKind expects;
  const char *const *words; /* whatever else @answer needs, or NULL */
  gboolean is_automatic;    /* the user did not ask for it, so it does not restart a viewer that keeps dying */
};

TmapViewer *tmap_viewer_new (TmapClient *client, TmapStore *store);

/* Ends the process. Requests are answered as lost. */
void tmap_viewer_free (TmapViewer *viewer);

/* Sends @message, starting the viewer if need be. Copies @request, which is answered only if this succeeds. */
gboolean tmap_viewer_ask (TmapViewer *viewer, const TmapMessage *message, const TmapRequest *request, GError **error);

/* Sends @message, which needs no reply, if the viewer is running. */
void tmap_viewer_tell (TmapViewer *viewer, const TmapMessage *message);

/* Carries out a window's @request, which is then answered with DONE or the error, unless it has been answered. */
typedef gboolean (*TmapViewerHandler) (gpointer data, const TmapMessage *request, GError **error);
void tmap_viewer_listen (TmapViewer *viewer, TmapMessageKind kind, TmapViewerHandler handler, gpointer data);

/* Answers the request that is being handled. */
void tmap_viewer_answer (TmapViewer *viewer, TmapMessage answer);

/* How often it has died. One that is started afterwards knows nothing of what the last was told. */
guint tmap_viewer_count_losses (const TmapViewer *viewer);

void tmap_viewer_read (TmapViewer *viewer);
gint64 tmap_viewer_get_deadline (const TmapViewer *viewer);
void tmap_viewer_tick (TmapViewer *viewer);
