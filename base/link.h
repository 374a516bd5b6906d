/* One end of the socket between a plugin and its viewer (`tilemap serve`, which has it as descriptor 3). It never
 * blocks and runs no loop: its owner calls it when the socket is ready. */
#pragma once

#include "base/message.h"

#define TMAP_LINK_VIEWER_FD 3

typedef struct TmapLink TmapLink;

/* Takes over @fd. */
TmapLink *tmap_link_new (int fd);
void tmap_link_free (TmapLink *link);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapLink, tmap_link_free)

/* Queues @message and writes what the socket takes. TMAP_ERROR_LIMIT means that the queue is full because the other end
 * is not reading, and the message was dropped; any other error means that the other end is gone. */
gboolean tmap_link_send (TmapLink *link, const TmapMessage *message, GError **error);

/* The same, however full the queue is: for answers, which are as few as the other end's requests, and for what the user
 * does. TMAP_ERROR_LIMIT then means only that the message itself is too large. */
gboolean tmap_link_push (TmapLink *link, const TmapMessage *message, GError **error);

/* While this is TRUE, call tmap_link_flush() when the socket is writable, or from a timer. */
gboolean tmap_link_has_queued (const TmapLink *link);
gboolean tmap_link_flush (TmapLink *link, GError **error);

/* The next whole message. Call it until it gives NULL: with no error there is none yet, with one the link is dead. */
TmapMessage *tmap_link_receive (TmapLink *link, GError **error);
