/* HTTP, within the limits, in the main loop. It knows nothing of maps, and opens no file. */
#pragma once

#include <glib.h>

/* A request. It lasts until it is answered or the server stops. */
typedef struct TmapVisit TmapVisit;

typedef struct
{
  guint status;
  const char *type;
  GBytes *body;      /* shared by all who get it */
  gboolean is_fixed; /* the answer at that address never changes */
} TmapReply;

/* Calls tmap_visit_reply() or tmap_visit_wait(). @name is the last part of the path, so that a proxy may or may not
 * pass on the folder that it serves. */
typedef void (*TmapVisitFunc) (TmapVisit *visit, const char *name, gboolean is_post);

/* @text is "ADDRESS:PORT". Returns the port, or 0. */
guint16 tmap_server_start (const char *text, TmapVisitFunc visited, GError **error);
void tmap_server_stop (void);

/* NULL if absent. */
const char *tmap_visit_get_argument (TmapVisit *visit, const char *name);
const char *tmap_visit_get_header (TmapVisit *visit, const char *name);

void tmap_visit_reply (TmapVisit *visit, TmapReply reply);
void tmap_visit_say (TmapVisit *visit, guint status, const char *text);

/* Puts it in @queue until it is answered. After TMAP_MAX_WEB_WAIT_S it gets @late_status, and no body. */
void tmap_visit_wait (TmapVisit *visit, GQueue *queue, guint late_status);
