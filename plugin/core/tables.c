#include "plugin/core/tables.h"

#include "base/error.h"
#include "chat/markup.h"
#include "chat/place.h"
#include "plugin/core/label.h"
#include "plugin/core/previews.h"
#include "plugin/core/ration.h"
#include "plugin/core/table-finder.h"
#include "plugin/core/table-record.h"
#include "plugin/core/windows.h"
#include "table/take.h"
#include "table/token.h"
#include "table/whole.h"

#include <string.h>

#define MINUTE_MS 60000
/* In a minute, where each picture takes more of the screen. The rest of the ration is left for reveals. */
#define PICTURES_OF_MOVES 2

struct TmapTables
{
  TmapCore *core;
  GQueue expected; /* of TmapSecret */
  TmapRation *pings, *pictures;
  TmapSpans *spans;
};

static void
free_secret (gpointer data)
{
  TmapSecret *secret = data;
  tmap_place_clear (&secret->place);
  tmap_tag_free (secret->map);
  g_free (secret);
}

TmapTables *
tmap_tables_new (TmapCore *core)
{
  TmapTables *tables = g_new0 (TmapTables, 1);
  tables->core = core;
  tables->pings = tmap_ration_new (TMAP_MAX_PINGS_A_MINUTE, MINUTE_MS);
  tables->pictures = tmap_ration_new (PICTURES_OF_MOVES, MINUTE_MS);
  tables->spans = tmap_spans_new ();
  return tables;
}

void
tmap_tables_free (TmapTables *tables)
{
  g_queue_clear_full (&tables->expected, free_secret);
  tmap_ration_free (tables->pings);
  tmap_ration_free (tables->pictures);
  tmap_spans_free (tables->spans);
  g_free (tables);
}

char *
tmap_tables_dup_advice (const TmapRecord *record)
{
  return record->key.own ? g_strdup ("\\tilemap sync gives everyone yours")
                         : g_strdup_printf ("ask %s for \\tilemap sync", record->key.sender);
}

/* The owner's covered cells */

const GList *
tmap_tables_get_expected (const TmapTables *tables)
{
  return tables->expected.head;
}

const TmapSecret *
tmap_tables_find_expected (const TmapTables *tables, TmapPlace place, const char *name, guint32 round)
{
  for (const GList *link = tables->expected.head; link != NULL; link = link->next)
    {
      const TmapSecret *secret = link->data;
      if (secret->round == round && g_str_equal (secret->map->name, name) && tmap_place_equal (secret->place, place))
        return secret;
    }
  return NULL;
}

static void
forget_expected (TmapTables *tables, const TmapSecret *secret)
{
  if (secret != NULL && g_queue_remove (&tables->expected, secret))
    free_secret ((gpointer) secret);
}

void
tmap_tables_expect (TmapTables *tables, const TmapSecret *secret)
{
  TmapSecret copy = { tmap_place_copy (secret->place), secret->round, tmap_tag_copy (secret->map), secret->source };
  forget_expected (tables, tmap_tables_find_expected (tables, copy.place, copy.map->name, copy.round));
  g_queue_push_tail (&tables->expected, g_memdup2 (&copy, sizeof copy));
  if (tables->expected.length > 2 * TMAP_MAX_WAITING_POSTS)
    free_secret (g_queue_pop_head (&tables->expected));
}

static void
keep_secret (TmapTables *tables, TmapRecord *record, const TmapTable *table, const TmapTag *tag)
{
  const TmapSecret *secret = tmap_tables_find_expected (tables, record->key.place, tag->name, table->round);
  if (table->covered == NULL)
    tmap_record_set_secret (record, NULL);
  else if (secret != NULL || !tmap_whole_is_table (tag))
    tmap_record_set_secret (record, secret != NULL ? secret->map : tag);
  if (secret != NULL && *secret->source.text != '\0')
    tmap_record_set_source (record, secret->source);
  forget_expected (tables, secret);
}

/* Tags */

static gboolean
is_undone (const TmapTable *table, const TmapToken *before)
{
  const TmapToken *now = tmap_table_find_token (table, before);
  if (before->move == 0 || before->by_owner || !tmap_rect_contains (tmap_table_get_bounds (table), before->cell))
    return FALSE;
  return now == NULL ? !before->is_off
                     : before->is_off || now->cell.x != before->cell.x || now->cell.y != before->cell.y;
}

static void
add_notes (const TmapTable *table, const GArray *tokens_before, GString *notes)
{
  gsize n_covered = tmap_table_count_covered (table);
  if (n_covered > 0)
    g_string_append (notes, n_covered == tmap_tag_count_cells (table->tag) / table->tag->n_layers ? " (all under fog)"
                                                                                                  : " (with fog)");
  for (guint i = 0; i < tokens_before->len; i++)
    if (is_undone (table, &g_array_index (tokens_before, TmapToken, i)))
      g_string_append_printf (notes, " (the owner's table lacks the last move of %s: make it again)",
                              g_array_index (tokens_before, TmapToken, i).name);
}

static TmapTable *
dup_earlier (const TmapRecord *record, const TmapTag *tag, GError **error)
{
  /* A received table that cannot be read is mended by the next tag. The user's own may hold covered cells. */
  gboolean is_own = record != NULL && record->key.own;
  TmapTable *table = record != NULL ? tmap_record_dup_table (record, is_own ? error : NULL) : NULL;
  return table != NULL || is_own ? table : tmap_table_new (tag);
}

TmapRecord *
tmap_tables_take_tag (TmapTables *tables, const TmapLine *line, const TmapTag *tag, gboolean *is_new, GString *notes,
                      GError **error)
{
  TmapStore *store = tables->core->store;
  TmapMapKey key = { line->place, line->sender, tag->name, line->own };
  TmapRecord *record = tmap_store_find (store, key);
  *is_new = FALSE;
  if (record == NULL && (record = tmap_table_finder_find_replayed (tables->core, line, tag)) != NULL)
    return record;
  g_autoptr (TmapTable) table = dup_earlier (record, tag, error);
  if (table == NULL)
    return NULL;
  g_autoptr (GArray) tokens_before = g_array_copy (table->tokens);
  TmapTaken taken = tmap_table_take_tag (table, tag, error);
  if (taken != TMAP_TAKEN_NEW)
    {
      g_autofree char *fingerprint = tmap_whole_dup_fingerprint (tag);
      g_string_append (notes, tmap_table_recalls (table->seen, fingerprint)
                                  ? " (seen before, so the table is unchanged)"
                                  : " (older than your table, so it is ignored; a new game needs a new name)");
      return taken == TMAP_TAKEN_OLD ? record : NULL;
    }

  if (record == NULL ? (record = tmap_store_add (store, key, table->tag, error)) == NULL
                     : !tmap_record_set_tag (record, table->tag, error))
    return NULL;
  tmap_record_set_table (record, table);
  if (line->own)
    keep_secret (tables, record, table, tag);
  tmap_store_save (store, record);
  add_notes (table, tokens_before, notes);
  *is_new = TRUE;
  return record;
}

/* Lines */

gboolean
tmap_tables_suspect (const char *text)
{
  return *text == '[' && g_str_has_prefix (text + tmap_markup_measure_timestamp (text), TMAP_UPDATE_START);
}

static void
describe (const TmapUpdate *update, TmapSpans *spans)
{
  static const char *const verbs[] = {
    [TMAP_UPDATE_PING] = "pings", [TMAP_UPDATE_REVEAL] = "reveals", [TMAP_UPDATE_HIDE] = "hides"
  };
  const TmapToken *token = &update->token;
  gboolean is_token = update->kind == TMAP_UPDATE_TOKEN;
  g_autofree char *area =
      tmap_area_dup_name (is_token ? (TmapRect){ token->cell.x, token->cell.y, 1, 1 } : update->area);
  if (!is_token)
    tmap_spans_add_note (spans, " %s %s", verbs[update->kind], area);
  else if (token->is_off)
    tmap_spans_add_note (spans, " %s is off the table", token->name);
  else
    tmap_spans_add_note (spans, " %s is at %s", token->name, area);
}

static gboolean
save_update (TmapTables *tables, TmapRecord *record, const TmapTable *table, const TmapUpdate *update, gboolean had_fog,
             GError **error)
{
  if (record->key.own && !had_fog && table->covered != NULL)
    tmap_record_set_secret (record, record->tag);
  if (update->step > 0 && !tmap_record_set_tag (record, table->tag, error))
    return FALSE;
  tmap_record_set_table (record, table);
  tmap_store_amend (tables->core->store, record);
  return TRUE;
}

static void
tell_news (TmapTables *tables, const TmapLine *line, TmapRecord *record, const TmapUpdate *update, TmapTaken taken)
{
  TmapCore *core = tables->core;
  gboolean is_ping = update->kind == TMAP_UPDATE_PING;
  gboolean flashes = is_ping && taken == TMAP_TAKEN_NEW
                     && tmap_ration_take (tables->pings, line->place.network, line->sender, tmap_core_get_time (core));
  /* What is old here may have been stored a moment ago by another client. */
  if (flashes || !is_ping)
    tmap_windows_update_table (core, record, flashes ? update->area : (TmapRect){ 0 });
  if (is_ping || taken != TMAP_TAKEN_NEW)
    return;
  if (update->kind != TMAP_UPDATE_TOKEN || core->host->get_display (core->client, line->place).replaces
      || tmap_ration_take (tables->pictures, line->place.network, line->place.channel, tmap_core_get_time (core)))
    tmap_previews_offer (core->previews, record);
}

static gboolean
take_update (TmapTables *tables, const TmapLine *line, const TmapUpdate *update, GError **error)
{
  TmapCore *core = tables->core;
  g_autoptr (TmapLock) lock = tmap_store_lock (core->store);
  TmapMark owner = *update->owner.text != '\0' ? update->owner : tmap_mark_from_nick (line->sender);
  TmapRecord *record = tmap_table_finder_find (core, line->place, update->title, owner);
  if (record == NULL)
    return tmap_fail (error, TMAP_ERROR_INVALID,
                      "you lack this table, or yours is out of date; ask its owner for \\tilemap sync");
  g_autoptr (TmapTable) table = tmap_record_dup_table (record, error);
  if (table == NULL)
    return FALSE;
  gboolean had_fog = table->covered != NULL;
  gboolean has_missed = update->round == table->round && update->count > tmap_table_count_updates (table) + 1;
  const char *sender = tmap_nick_equal (line->sender, record->key.sender) ? NULL : line->sender;
  TmapTaken taken = tmap_table_take_update (table, update, sender, error);
  gboolean needs_saving = update->kind != TMAP_UPDATE_PING || tmap_table_is_out_of_date (table);
  if (taken == TMAP_TAKEN_REFUSED)
    g_prefix_error (error, has_missed ? "ignored, and the table may be out of date: " : "ignored: ");
  if (taken == TMAP_TAKEN_REFUSED
      || (taken == TMAP_TAKEN_NEW && needs_saving && !save_update (tables, record, table, update, had_fog, error)))
    return FALSE;

  tmap_label_add_short (record, tables->spans);
  describe (update, tables->spans);
  g_autofree char *advice = tmap_tables_dup_advice (record);
  if (tmap_table_is_out_of_date (table))
    tmap_spans_add_note (tables->spans, " (your table is out of date: %s)", advice);
  else if (has_missed && taken == TMAP_TAKEN_NEW)
    tmap_spans_add_note (tables->spans, " (your table was out of date, and has caught up)");
  else if (update->round < table->round)
    tmap_spans_add_note (tables->spans, " (from before the owner last sent the table, so it changes nothing)");
  tell_news (tables, line, record, update, taken);
  return TRUE;
}

gboolean
tmap_tables_take_line (TmapTables *tables, const TmapLine *line, TmapShown *shown)
{
  gsize start = tmap_markup_measure_timestamp (line->text), length = strlen (line->text + start);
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
  for (GList *link = tables->expected.head; link != NULL; link = link->next)
    if (tmap_nick_equal (((TmapSecret *) link->data)->place.network, network))
      tmap_nick_follow (&((TmapSecret *) link->data)->place.channel, old_nick, new_nick);

  TmapStore *store = tables->core->store;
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
