#include "plugin/core/table/arrivals.h"

#include "chat/place.h"
#include "map/tag/postable.h"
#include "plugin/core/maps/consent.h"
#include "plugin/core/maps/in-play.h"
#include "plugin/core/maps/label.h"
#include "plugin/core/table/finder.h"
#include "plugin/core/table/identity.h"
#include "table/cast.h"
#include "table/past.h"
#include "table/take.h"
#include "table/whole.h"

typedef struct
{
  TmapStore *store;
  const TmapLine *line;
} Lookup;

static TmapMapKey
get_key (const TmapLine *line, const char *name)
{
  return (TmapMapKey){ line->place, line->sender, name, line->own };
}

static void
add_notes (const TmapTable *table, const GPtrArray *undone_before, GString *notes)
{
  gsize n_covered = tmap_table_count_covered (table);
  if (n_covered > 0)
    g_string_append (notes, n_covered == tmap_table_count_cells (table) ? " (all under fog)" : " (with fog)");
  g_autoptr (GPtrArray) undone = tmap_past_list_undone (table, NULL);
  for (guint i = 0; i < undone->len; i++)
    {
      g_autofree char *player = NULL;
      g_auto (TmapUpdate) move = { 0 };
      if (!tmap_table_recalls (undone_before, undone->pdata[i]) && tmap_entry_parse (undone->pdata[i], &player, &move)
          && move.kind == TMAP_UPDATE_TOKEN)
        g_string_append_printf (notes,
                                " (the owner's table lacks the last move of %s: make it again if it is not put back)",
                                move.token.name);
    }
}

static TmapTable *
dup_earlier (const TmapRecord *record, const TmapTag *tag, GError **error)
{
  /* A received table that cannot be read is mended by the next tag. The user's own may hold covered cells. */
  gboolean is_own = record != NULL && record->key.own;
  TmapTable *table = record != NULL ? tmap_record_dup_table (record, is_own ? error : NULL) : NULL;
  return table != NULL || is_own ? table : tmap_table_new (tag);
}

/* A change of nick that came while the tag was on its way is not in it. The others then need the table once more. */
static void
keep_holders (TmapTable *table, const GArray *tokens_before)
{
  for (guint i = 0; i < tokens_before->len; i++)
    {
      const TmapToken *before = &g_array_index (tokens_before, TmapToken, i);
      TmapToken *now = tmap_table_find_token (table, before);
      if (now == NULL || *now->holder == '\0' || *before->holder == '\0' || tmap_token_is_held_by (now, before->holder))
        continue;
      g_strlcpy (now->holder, before->holder, sizeof now->holder);
      table->is_behind = TRUE;
    }
}

/* Those that have moved since the tag have their holders as they were seen here. */
static void
localise_holders (TmapTable *table, const char *owner)
{
  for (guint i = 0; i < table->tokens->len; i++)
    {
      TmapToken *token = tmap_table_get_token (table, i);
      g_autofree char *holder = tmap_identity_dup_local (token->holder, owner);
      if (token->move == 0 || token->by_owner)
        g_strlcpy (token->holder, holder, sizeof token->holder);
    }
}

/* The store is locked. A replay changes nothing, and clears *@is_new. Adds to @notes what should follow the label. */
static TmapRecord *
store_table (const TmapArrivals *arrivals, const TmapLine *line, const TmapTag *tag, gboolean *is_new, GString *notes,
             GError **error)
{
  TmapStore *store = arrivals->store;
  TmapMapKey key = get_key (line, tag->name);
  if (tmap_whole_is_table (tag))
    tmap_identity_follow (arrivals->client, store, line, tmap_title_from_name (tag->name),
                          tmap_whole_get_round (tag) - 1);
  TmapRecord *record = tmap_store_find (store, key);
  *is_new = FALSE;
  if (record == NULL && (record = tmap_finder_find_replayed (store, line, tag)) != NULL)
    return record;
  g_autoptr (TmapTable) table = dup_earlier (record, tag, error);
  if (table == NULL)
    return NULL;
  g_autoptr (GArray) tokens_before = g_array_copy (table->tokens);
  gboolean had_party = tmap_cast_has_party (table);
  g_autoptr (GPtrArray) undone_before = tmap_past_list_undone (table, NULL);
  TmapTaken taken = tmap_table_take_tag (table, tag, error);
  const TmapSecret *secret =
      line->own ? tmap_secrets_find (arrivals->secrets, line->place, tag->name, table->round) : NULL;
  /* Another client under the same nick may have stored the tag first, without the covered cells. */
  if (taken == TMAP_TAKEN_OLD && secret != NULL && tmap_whole_get_round (tag) == table->round)
    taken = TMAP_TAKEN_NEW;
  if (taken == TMAP_TAKEN_NEW && line->own)
    keep_holders (table, tokens_before);
  else if (taken == TMAP_TAKEN_NEW && tmap_whole_is_table (tag))
    localise_holders (table, line->sender);
  if (taken == TMAP_TAKEN_NEW && secret != NULL && secret->is_shifted)
    tmap_past_close (table);
  if (taken != TMAP_TAKEN_NEW)
    {
      g_string_append (notes, tmap_whole_was_seen (table, tag)
                                  ? " (seen before, so the table is unchanged)"
                                  : " (older than your table, so it is ignored; a new game needs a new name)");
      return taken == TMAP_TAKEN_OLD ? record : NULL;
    }

  if (record == NULL ? (record = tmap_store_add (store, key, table->tag, error)) == NULL
                     : !tmap_record_set_tag (record, table->tag, error))
    return NULL;
  tmap_record_set_table (record, table);
  if (line->own)
    tmap_secrets_keep (arrivals->secrets, record, table, tag);
  else
    tmap_identity_note (arrivals->client, record);
  if (!had_party && tmap_cast_has_party (table))
    tmap_in_play_follow_party (store, record, line);
  if (tmap_table_is_used (table))
    tmap_in_play_follow (store, record, line);
  tmap_store_save (store, record);
  add_notes (table, undone_before, notes);
  const TmapRecord *game = line->own || tmap_table_is_used (table) ? tmap_in_play_peek (store, line->place) : NULL;
  if (game != NULL && record->in_play_us == 0)
    g_string_append_printf (notes, " ('%s' stays in play; \\tilemap use %s changes that)", game->key.name, record->id);
  *is_new = TRUE;
  return record;
}

static const TmapTag *
look_up (const char *name, gpointer data)
{
  const Lookup *lookup = data;
  const TmapRecord *record = tmap_store_find (lookup->store, get_key (lookup->line, name));
  return record != NULL ? record->tag : NULL;
}

static gboolean
names_same_files (const TmapTag *a, const TmapTag *b)
{
  return g_strcmp0 (a->src, b->src) == 0 && g_strcmp0 (a->tiles, b->tiles) == 0 && g_strcmp0 (a->defs, b->defs) == 0;
}

static TmapRecord *
store_tag (const TmapArrivals *arrivals, const TmapLine *line, const char *text, gsize length, gboolean *is_new,
           GString *notes, GError **error)
{
  g_autoptr (TmapTag) tag = tmap_tag_parse (text, length, look_up, &(Lookup){ arrivals->store, line }, error);
  if (tag == NULL || !tmap_tag_check_links (tag, error))
    return NULL;
  TmapRecord *earlier = tmap_store_find (arrivals->store, get_key (line, tag->name));
  if (earlier != NULL && !names_same_files (earlier->tag, tag))
    tmap_consent_forget_files (arrivals->client->settings, earlier);
  return store_table (arrivals, line, tag, is_new, notes, error);
}

gboolean
tmap_arrivals_take_tag (const TmapArrivals *arrivals, const TmapLine *line, const char *text, gsize length,
                        TmapSpans *shown, GError **error)
{
  /* A bouncer plays the user's lines back as if they were anybody's. */
  g_autofree char *nick = tmap_client_dup_nick (arrivals->client, line->place);
  TmapLine known = *line;
  known.own = line->own || (nick != NULL && tmap_nick_equal (nick, line->sender));

  gboolean is_new = FALSE;
  g_autoptr (GString) notes = g_string_new (NULL);
  TmapRecord *record = store_tag (arrivals, &known, text, length, &is_new, notes, error);
  if (record == NULL)
    return FALSE;
  tmap_client_set_last_place (arrivals->client, line->place);
  tmap_label_add (arrivals->client, line->place, record, shown);
  if (notes->len > 0)
    tmap_spans_add_note (shown, "%s", notes->str);
  tmap_store_announce (arrivals->store, (TmapNews){ TMAP_NEWS_MAP, record, is_new });
  return TRUE;
}
