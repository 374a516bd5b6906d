#include "plugin/core/table/tables.h"

#include "base/error.h"
#include "base/text.h"
#include "chat/markup.h"
#include "chat/place.h"
#include "plugin/core/host/ration.h"
#include "plugin/core/maps/in-play.h"
#include "plugin/core/maps/label.h"
#include "plugin/core/store/table-record.h"
#include "plugin/core/table/finder.h"
#include "plugin/core/table/identity.h"
#include "plugin/core/table/links.h"
#include "table/describe.h"
#include "table/take.h"

#include <string.h>

struct TmapTables
{
  TmapClient *client;
  TmapStore *store;
  TmapRation *pings;
  TmapSpans *spans;
  gboolean has_told_of_newer;
};

TmapTables *
tmap_tables_new (TmapClient *client, TmapStore *store)
{
  TmapTables *tables = g_new0 (TmapTables, 1);
  tables->client = client;
  tables->store = store;
  tables->pings = tmap_ration_new (TMAP_MAX_PINGS_A_MINUTE);
  tables->spans = tmap_spans_new ();
  return tables;
}

void
tmap_tables_free (TmapTables *tables)
{
  tmap_ration_free (tables->pings);
  tmap_spans_free (tables->spans);
  g_free (tables);
}

char *
tmap_tables_dup_advice (const TmapRecord *record)
{
  return record->key.own ? g_strdup ("\\tilemap sync gives everyone yours")
                         : g_strdup_printf ("\\tilemap sync asks %s for it", record->key.sender);
}

/* Lines */

gboolean
tmap_tables_suspect (const char *text)
{
  return *text == '[' && g_str_has_prefix (text + tmap_markup_measure_timestamp (text), TMAP_UPDATE_START);
}

static gboolean
save_update (TmapTables *tables, TmapRecord *record, const TmapTable *table, const TmapUpdate *update, gboolean had_fog,
             GError **error)
{
  if (record->key.own && !had_fog && table->covered != NULL)
    tmap_record_set_secret (record, record->tag);
  /* A new revision of a link would be downloaded again. */
  if (update->step > 0 && table->tag->src == NULL && !tmap_record_set_tag (record, table->tag, error))
    return FALSE;
  tmap_record_set_table (record, table);
  tmap_store_amend (tables->store, record);
  return TRUE;
}

static void
tell_news (TmapTables *tables, const TmapLine *line, TmapRecord *record, const TmapUpdate *update, TmapTaken taken)
{
  /* What is old here may have been stored a moment ago by another client. */
  TmapNews news = { update->step > 0 ? TMAP_NEWS_FOG : TMAP_NEWS_TOKENS, record, taken == TMAP_TAKEN_NEW,
                    .update = update,
                    .player = tmap_nick_equal (line->sender, record->key.sender) ? NULL : line->sender };
  if (update->kind != TMAP_UPDATE_PING)
    tmap_store_announce (tables->store, news);
  else if (news.is_new
           && tmap_ration_take (tables->pings, line->place.network, line->sender,
                                tmap_client_get_time (tables->client)))
    tmap_store_announce (tables->store, (TmapNews){ TMAP_NEWS_PING, record, TRUE, update->area });
}

static gboolean
was_crossed (const TmapTable *table, const TmapUpdate *update)
{
  const TmapToken *token = &update->token,
                  *known = update->kind == TMAP_UPDATE_TOKEN ? tmap_table_find_token (table, token) : NULL;
  return known != NULL && known->move == token->move && memcmp (&known->cell, &token->cell, sizeof token->cell) != 0;
}

static gboolean
take_update (TmapTables *tables, const TmapLine *line, const TmapUpdate *update, GError **error)
{
  g_autofree char *nick = tmap_client_dup_nick (tables->client, line->place);
  if (*update->owner.text == '\0')
    tmap_identity_follow (tables->client, tables->store, line, update->title, update->round);
  TmapRecord *record = tmap_finder_find (tables->store, line, nick, update);
  if (record == NULL)
    return tmap_fail (error, TMAP_ERROR_INVALID,
                      "you lack this table, or yours is out of date; \\tilemap sync asks its owner for it");
  g_autoptr (TmapTable) table = tmap_record_dup_table (record, error);
  if (table == NULL)
    return FALSE;
  gboolean had_fog = table->covered != NULL;
  gboolean has_missed = update->round == table->round && update->count > tmap_table_count_updates (table) + 1;
  const char *sender = tmap_nick_equal (line->sender, record->key.sender) ? NULL : line->sender;
  g_autofree char *words = tmap_update_describe (update, table, tmap_links_get_grid (record, &(TmapGrid){ 0 }));
  TmapTaken taken = tmap_table_take_update (table, update, sender, error);
  gboolean needs_saving = update->kind != TMAP_UPDATE_PING || tmap_table_is_out_of_date (table);
  if (taken == TMAP_TAKEN_NEW && update->kind != TMAP_UPDATE_PING)
    tmap_in_play_follow (tables->store, record, line);
  if (taken == TMAP_TAKEN_NEW && sender == NULL && !tmap_identity_is_known (record))
    tmap_identity_note (tables->client, record);
  if (taken == TMAP_TAKEN_REFUSED)
    g_prefix_error (error, has_missed ? "ignored, and the table may be out of date: " : "ignored: ");
  if (taken == TMAP_TAKEN_REFUSED
      || (taken == TMAP_TAKEN_NEW && needs_saving && !save_update (tables, record, table, update, had_fog, error)))
    return FALSE;

  tmap_label_add_short (record, tables->spans);
  g_autofree char *clean = tmap_text_clean (words, 0);
  tmap_spans_add_note (tables->spans, " %s", clean);
  if (update->is_newer && !tables->has_told_of_newer)
    tmap_spans_add_note (tables->spans, " (a newer version of chat-tilemap shows more of this game)");
  tables->has_told_of_newer |= update->is_newer;
  g_autofree char *advice = tmap_tables_dup_advice (record);
  if (tmap_table_is_out_of_date (table))
    tmap_spans_add_note (tables->spans, " (your table is out of date: %s)", advice);
  else if (has_missed && taken == TMAP_TAKEN_NEW)
    tmap_spans_add_note (tables->spans, " (your table was out of date, and has caught up)");
  else if (update->round < table->round)
    tmap_spans_add_note (tables->spans,
                         " (from before the owner last sent the table, so it changes nothing by itself)");
  else if (taken == TMAP_TAKEN_OLD && was_crossed (table, update))
    tmap_spans_add_note (tables->spans, " (another move of it crossed this one, and counts instead)");
  tell_news (tables, line, record, update, taken);
  return TRUE;
}

gboolean
tmap_tables_take_line (TmapTables *tables, const TmapLine *line, TmapShown *shown)
{
  gsize start = tmap_line_get_words (line) - line->text, length = strlen (line->text + start);
  g_autoptr (GString) plain = g_string_new (NULL);
  tmap_markup_append_plain (plain, line->text + start, length);
  g_autoptr (GError) error = NULL;
  g_auto (TmapUpdate) update = { 0 };
  if (!tmap_update_parse (plain->str, &update, &error) && error == NULL)
    return FALSE;

  tmap_spans_clear (tables->spans);
  tmap_spans_add_talk (tables->spans, line->text, start);
  if (error != NULL || !take_update (tables, line, &update, &error))
    {
      tmap_spans_add_talk (tables->spans, line->text + start, length);
      tmap_spans_add_problem (tables->spans, error->message);
    }
  *shown = tmap_spans_get (tables->spans);
  return TRUE;
}

/* Nicks */

static gboolean
knows_nick (const TmapRecord *record, const char *nick)
{
  return tmap_nick_equal (record->key.sender, nick)
         || (record->players != NULL && tmap_record_may_know (record, tmap_mark_from_nick (nick)));
}

void
tmap_tables_rename (TmapTables *tables, const char *network, const char *old_nick, const char *new_nick)
{
  TmapStore *store = tables->store;
  g_autoptr (GPtrArray) ids = tmap_store_list_renamed (store, network, old_nick, knows_nick);
  g_autoptr (TmapLock) lock = ids->len > 0 ? tmap_store_lock (store) : NULL;
  for (guint i = 0; i < ids->len; i++)
    {
      TmapRecord *record = tmap_store_get (store, ids->pdata[i], NULL);
      g_autoptr (TmapTable) table = record != NULL ? tmap_record_dup_table (record, NULL) : NULL;
      if (table == NULL
          || !tmap_table_rename (table, old_nick, new_nick, tmap_nick_equal (record->key.sender, old_nick)))
        continue;
      tmap_record_set_table (record, table);
      tmap_store_amend (store, record);
    }
}
