#include "plugin/core/healing/game.h"

#include "base/limits.h"

static gint64
spend (gint64 *paid_ms, guint n_lines, guint most, gint64 line_ms, gint64 now_ms)
{
  gint64 after_ms = MAX (*paid_ms, now_ms) + n_lines * line_ms;
  if (after_ms - most * line_ms > now_ms)
    return after_ms - most * line_ms;
  *paid_ms = after_ms;
  return 0;
}

gint64
tmap_budget_spend_line (TmapBudget *budget, gint64 now_ms)
{
  return spend (&budget->lines_ms, 1, TMAP_MAX_UNASKED_LINES, TMAP_UNASKED_LINE_MS, now_ms);
}

gint64
tmap_budget_spend_whole (TmapBudget *budget, guint n_lines, gint64 now_ms)
{
  if (now_ms < budget->next_whole_ms)
    return budget->next_whole_ms;
  gint64 again_ms =
      spend (&budget->wholes_ms, n_lines, TMAP_MAX_UNASKED_TABLE_LINES, TMAP_UNASKED_TABLE_LINE_MS, now_ms);
  if (again_ms == 0)
    budget->next_whole_ms = now_ms + TMAP_UNASKED_TABLE_GAP_MS;
  return again_ms;
}

void
tmap_seat_save (TmapSeat *seat, gboolean is_news)
{
  TmapRecord *record = seat->record;
  if (is_news && record->key.own && seat->table->covered != NULL)
    {
      g_autoptr (TmapTable) before = tmap_record_dup_table (record, NULL);
      if (before != NULL && before->covered == NULL)
        tmap_record_set_secret (record, record->tag);
    }
  /* A new revision of a link would be downloaded again. */
  if (is_news && seat->table->covered != NULL && seat->table->tag->src == NULL
      && !tmap_record_set_tag (record, seat->table->tag, NULL))
    return;
  tmap_record_set_table (record, seat->table);
  tmap_store_amend (seat->sender->store, record);
  tmap_store_announce (seat->sender->store, (TmapNews){ TMAP_NEWS_FOG, record, is_news });
}

void
tmap_seat_say (TmapSeat *seat, const char *line)
{
  tmap_outbox_add (seat->sender->outbox, seat->record->key.place, seat->record->key.name,
                   (const char *[]){ line, NULL }, TRUE, NULL);
}
