#include "plugin/core/outbox/pace.h"

#define LINE_MS 2000
#define BYTES_A_SECOND 120
#define LINES_AT_ONCE 8
#define SECOND_MS 1000
/* This leaves room for what the user says meanwhile. A few moves may use some of it, so that they need not wait for the
 * end of a post to be read. */
#define UNREAD_BYTES 580
#define SPARE_BYTES 300

/* A fifth more than the server takes, or the client's own pings would add up during a long post. */
static gint64
find_cost_ms (gsize n_bytes)
{
  return (LINE_MS + (gint64) (n_bytes / BYTES_A_SECOND) * SECOND_MS) * 6 / 5;
}

void
tmap_pace_charge (TmapPace *pace, gint64 now_ms, gsize n_bytes, int gap_ms)
{
  guint index = pace->n_lines++ % TMAP_PACE_UNREAD_LINES;
  pace->latest[index].read_ms = MAX (pace->paid_ms, now_ms);
  pace->latest[index].n_bytes = n_bytes;
  pace->paid_ms = pace->latest[index].read_ms + find_cost_ms (n_bytes);
  pace->counted_ms = MAX (pace->counted_ms, now_ms) + SECOND_MS;
  pace->idle_ms = MAX (pace->idle_ms, now_ms) + gap_ms;
}

gint64
tmap_pace_find_time (const TmapPace *pace, gsize n_bytes, gboolean is_move)
{
  gint64 time_ms = MAX (pace->counted_ms - (gint64) (LINES_AT_ONCE - 1) * SECOND_MS, is_move ? 0 : pace->idle_ms);
  gsize most_bytes = UNREAD_BYTES;
  for (guint age = 1; age <= MIN (pace->n_lines, TMAP_PACE_UNREAD_LINES); age++)
    {
      guint index = (pace->n_lines - age) % TMAP_PACE_UNREAD_LINES;
      n_bytes += pace->latest[index].n_bytes;
      if (is_move && pace->latest[index].n_bytes > SPARE_BYTES)
        most_bytes = UNREAD_BYTES + SPARE_BYTES;
      if (n_bytes > most_bytes || age == TMAP_PACE_UNREAD_LINES)
        return MAX (time_ms, pace->latest[index].read_ms);
    }
  return time_ms;
}

gint64
tmap_pace_find_read_time (const TmapPace *pace)
{
  return MAX (pace->latest[(pace->n_lines - 1) % TMAP_PACE_UNREAD_LINES].read_ms, pace->idle_ms);
}
