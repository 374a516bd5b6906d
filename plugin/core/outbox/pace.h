/* When the next line may go, so that no server drops its sender and no client has to queue a post. It follows the
 * strictest of the common servers: for ircu a line costs 2 s and 1 s for each 120 bytes, a client that is 10 s in debt
 * is not read, and one with 1,024 bytes unread is dropped. The client may have run up those 10 s by itself, as it does
 * on joining, so they are not counted on. InspIRCd allows ten lines at once and then one a second. */
#pragma once

#include <glib.h>

#define TMAP_PACE_UNREAD_LINES 16

/* Starts zeroed. To see ahead, charge a copy. */
typedef struct
{
  gint64 paid_ms;    /* when the debt by bytes will have been paid */
  gint64 counted_ms; /* the same for the debt by lines */
  gint64 idle_ms;    /* when the client's own queue will be ready for another line */
  struct
  {
    gint64 read_ms;
    gsize n_bytes;
  } latest[TMAP_PACE_UNREAD_LINES];
  guint n_lines;
} TmapPace;

/* Notes that a line of @n_bytes, as sent to the server, went at @now_ms. The client then waits @gap_ms by itself. */
void tmap_pace_charge (TmapPace *pace, gint64 now_ms, gsize n_bytes, int gap_ms);

/* The earliest time for the next line. A move does not wait for the client's own queue. */
gint64 tmap_pace_find_time (const TmapPace *pace, gsize n_bytes, gboolean is_move);

/* By when the server will have read the latest line. */
gint64 tmap_pace_find_read_time (const TmapPace *pace);
