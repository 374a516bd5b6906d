/* The plugin's side of the viewer: starts it when needed, matches replies to requests, and notices when it dies or
 * hangs. */
#pragma once

#include "base/message.h"
#include "plugin/core/core.h"

typedef struct TmapViewer TmapViewer;

typedef struct TmapRequest TmapRequest;
struct TmapRequest
{
  /* Called once. A NULL @reply means that the viewer was lost or the plugin is being unloaded. */
  void (*answer) (TmapCore *core, const TmapRequest *request, const TmapMessage *reply);
  TmapPlace place;
  const char *id;
  const char *const *words; /* whatever else @answer needs, or NULL */
  gboolean is_automatic;    /* the user did not ask for it, so it does not restart a viewer that keeps dying */
};

TmapViewer *tmap_viewer_new (TmapCore *core);

/* Ends the process. Requests are answered as lost. */
void tmap_viewer_free (TmapViewer *viewer);

/* Sends @message, starting the viewer if need be. Copies @request, which is answered only if this succeeds. */
gboolean tmap_viewer_ask (TmapViewer *viewer, const TmapMessage *message, const TmapRequest *request, GError **error);

/* Sends @message, which needs no reply, if the viewer is running. */
void tmap_viewer_tell (TmapViewer *viewer, const TmapMessage *message);

void tmap_viewer_read (TmapViewer *viewer);
gint64 tmap_viewer_get_deadline (const TmapViewer *viewer);
void tmap_viewer_tick (TmapViewer *viewer);
