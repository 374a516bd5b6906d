#include "plugin/core/outbox/pace.h"

#define LINE_MS 2000
#define BYTES_A_SECOND 120
/* Each of these leaves room for the server's rounding, and for what the user says meanwhile. */
#define DEBT_MS 9000
#define UNREAD_BYTES 640
#define LINES_AT_ONCE 8
#define SECOND_MS 1000

void
tmap_pace_charge (TmapPace *pace, gint64 now_ms, gsize n_bytes, int gap_ms)
{
  guint index = pace->n_lines++ % TMAP_PACE_UNREAD_LINES;
  pace->latest[index].read_ms = pace->paid_ms - DEBT_MS;
  pace->latest[index].n_bytes = n_bytes;
  pace->paid_ms = MAX (pace->paid_ms, now_ms) + LINE_MS + (gint64) (n_bytes / BYTES_A_SECOND) * SECOND_MS;
  pace->counted_ms = MAX (pace->counted_ms, now_ms) + SECOND_MS;
  pace->idle_ms = MAX (pace->idle_ms, now_ms) + gap_ms;
}

gint64
tmap_pace_find_time (const TmapPace *pace, gsize n_bytes, gboolean may_wait)
{
  gint64 time_ms = pace->counted_ms - (gint64) (LINES_AT_ONCE - 1) * SECOND_MS;
  if (!may_wait)
    return MAX (time_ms, MAX (pace->paid_ms - DEBT_MS, pace->idle_ms));
  for (guint age = 1; age <= MIN (pace->n_lines, TMAP_PACE_UNREAD_LINES); age++)
    {
      guint index = (pace->n_lines - age) % TMAP_PACE_UNREAD_LINES;
      n_bytes += pace->latest[index].n_bytes;
      if (n_bytes > UNREAD_BYTES || age == TMAP_PACE_UNREAD_LINES)
        return MAX (time_ms, pace->latest[index].read_ms);
    }
  return time_ms;
}
