#include "table/rules/prepared.h"

#include "base/error.h"
#include "map/cell-name.h"
#include "map/fixtures.h"
#include "table/cast.h"
#include "table/keep.h"
#include "table/pack.h"
#include "table/project.h"
#include "table/rules/marks.h"
#include "table/rules/rules.h"
#include "table/rules/state.h"

#include <string.h>

/* Both are hidden: that a post has brought a token of this name, and that the map's figures are tokens. */
#define DETAIL_BROUGHT "brought"
#define LIFTED tmap_detail_make ("lifted", "figures", TMAP_ORIGIN_OWNER)
#define OWNER "owner"

TmapTable *
tmap_prepared_read (const TmapTag *map, GError **error)
{
  const char *packed = tmap_tag_get_extra (map, TMAP_TAG_PREPARED);
  gsize size = 0;
  g_autofree char *text = packed != NULL ? tmap_unpack (packed, TMAP_MAX_TAG_BYTES, &size, error) : g_strdup ("");
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (TmapTable) table = text != NULL && g_key_file_load_from_data (file, text, size, 0, error)
                                    ? tmap_table_load (map, file, error)
                                    : NULL;
  if (table == NULL)
    g_prefix_error (error, "the prepared fight cannot be read: ");
  else
    tmap_tag_set_extra (table->tag, TMAP_TAG_PREPARED, NULL);
  return g_steal_pointer (&table);
}

void
tmap_prepared_write (const TmapTable *table, TmapTag *map)
{
  g_autoptr (TmapTable) kept = tmap_table_project (table, map, NULL);
  tmap_table_copy_private (kept, table);
  g_ptr_array_set_size (kept->history, 0);
  g_autofree char *text = tmap_table_encode (kept);
  g_autofree char *packed =
      tmap_table_is_used (kept) || tmap_table_hides_something (kept) ? tmap_pack (text, strlen (text)) : NULL;
  tmap_tag_set_extra (map, TMAP_TAG_PREPARED, packed);
}

gboolean
tmap_prepared_play (TmapTable **table, const TmapTag *map, const TmapPlays *plays, char **answer, GError **error)
{
  g_auto (TmapPlayed) played = { 0 };
  if (!tmap_rules_play (*table, plays, &(TmapPlayer){ .nick = OWNER, .secret = map, .line_bytes = G_MAXSIZE }, &played,
                        error))
    return FALSE;
  if (played.n_fog_lines > 0)
    return tmap_fail (error, TMAP_ERROR_USAGE, "the fog comes when the map is posted");
  if (answer != NULL)
    *answer = played.notes->len > 0 ? g_strdup (played.notes->pdata[played.notes->len - 1]) : NULL;
  tmap_table_unref (*table);
  *table = g_steal_pointer (&played.table);
  return TRUE;
}

/* Starting */

/* "Goblin 1" and "Goblin 2", but the only "Ogre". */
static gboolean
lift_figures (TmapTable *prepared, TmapTag *map, GError **error)
{
  g_autoptr (GArray) tokens = g_array_new (FALSE, FALSE, sizeof (TmapToken));
  for (int i = 0; map->src == NULL && i < map->size.width * map->size.height; i++)
    {
      TmapToken token = { .cell = { i % map->size.width, i / map->size.width }, .side = 1 };
      const char *name = tmap_fixtures_lift_figure (map, token.cell);
      if (name == NULL)
        continue;
      g_strlcpy (token.name, name, sizeof token.name);
      *token.name = g_ascii_toupper (*token.name);
      if (g_array_append_val (tokens, token)->len > TMAP_MAX_TOKENS)
        return tmap_fail (error, TMAP_ERROR_LIMIT, "the map has more figures than the limit of %d tokens",
                          TMAP_MAX_TOKENS);
    }
  for (guint i = 0; i < tokens->len; i++)
    {
      TmapToken token = g_array_index (tokens, TmapToken, i);
      const char *stem = g_array_index (tokens, TmapToken, i).name;
      guint n_alike = 0;
      for (guint j = 0; j < tokens->len; j++)
        n_alike += g_str_equal (stem, g_array_index (tokens, TmapToken, j).name);
      for (int number = 1; (number == 1 && n_alike > 1) || tmap_tokens_find (prepared->hidden_tokens, &token) != NULL
                           || tmap_table_find_token (prepared, &token) != NULL;
           number++)
        g_snprintf (token.name, sizeof token.name, "%.24s %d", stem, number);
      tmap_tokens_put (prepared->hidden_tokens, &token);
    }
  return TRUE;
}

static gboolean
is_lifted (const TmapTable *table)
{
  return tmap_details_find (table->hidden_details, (TmapDetail[]){ LIFTED }) != NULL;
}

gboolean
tmap_prepared_lift_figures (TmapTag *map, GError **error)
{
  g_autoptr (TmapTable) prepared = tmap_prepared_read (map, error);
  guint n_before = prepared != NULL ? prepared->hidden_tokens->len : 0;
  if (prepared == NULL || !lift_figures (prepared, map, error))
    return FALSE;
  if (prepared->hidden_tokens->len == n_before)
    return tmap_fail (error, TMAP_ERROR_USAGE, "--tokens finds no figure of a built-in set on this map");
  TmapDetail lifted = LIFTED;
  tmap_detail_set_value (&lifted, "yes", NULL);
  tmap_details_put (prepared->hidden_details, &lifted);
  tmap_prepared_write (prepared, map);
  return TRUE;
}

void
tmap_prepared_add_notes (TmapTag *map, const GArray *labels)
{
  g_autoptr (TmapTable) prepared = tmap_prepared_read (map, NULL);
  for (guint i = 0; prepared != NULL && i < MIN (labels->len, TMAP_MAX_DETAILS / 2); i++)
    {
      const TmapLabel *label = &g_array_index (labels, TmapLabel, i);
      g_autofree char *cell = tmap_cell_dup_name (label->cell), *text = g_strstrip (g_strdup (label->text));
      TmapDetail note = tmap_detail_make (TMAP_DETAIL_LABEL, cell, TMAP_ORIGIN_OWNER);
      if (tmap_detail_set_value (&note, text, NULL))
        tmap_details_put (prepared->hidden_details, &note);
    }
  if (prepared != NULL)
    tmap_prepared_write (prepared, map);
}

static gboolean
start_token (TmapDraft *draft, const TmapTable *prepared, const TmapToken *token, TmapStart start, GError **error)
{
  TmapTable *table = draft->table;
  TmapDetail brought = tmap_detail_make (DETAIL_BROUGHT, token->name, token->origin);
  if (!tmap_cast_is_hidden (table, token) || tmap_tokens_find (table->hidden_tokens, token) != NULL
      || (!start.starts_over && tmap_details_find (table->hidden_details, &brought) != NULL))
    return TRUE;
  gboolean is_hidden = tmap_cast_is_hidden (prepared, token) || (start.has_fog && *token->origin.text == '\0');
  tmap_tokens_put (is_hidden ? table->hidden_tokens : table->tokens, token);
  return tmap_state_set (draft, token, (TmapState[]){ tmap_state_get (prepared, token) }, error)
         && tmap_draft_set_detail (draft, TRUE, brought, "yes", error);
}

static gboolean
start_detail (TmapDraft *draft, const TmapDetail *detail, gboolean is_hidden, TmapStart start, GError **error)
{
  gboolean is_label = g_str_equal (detail->verb, TMAP_DETAIL_LABEL),
           is_order = g_str_equal (detail->verb, TMAP_DETAIL_TURN);
  gboolean is_area = g_str_equal (detail->verb, TMAP_DETAIL_AREA);
  /* An area's words name whom it covers, so it cannot be told under fog. */
  if (*detail->value == '\0' || !(is_label || is_order || (is_area && !start.has_fog))
      || tmap_details_find (draft->table->details, detail) != NULL
      || tmap_details_find (draft->table->hidden_details, detail) != NULL)
    return TRUE;
  if (is_label && !is_hidden && start.has_fog)
    return tmap_marks_add_waiting_label (draft, detail, error);
  /* The players get the order as its tokens are shown. */
  return tmap_draft_set_detail (draft, is_hidden || is_order, *detail, detail->value, error);
}

gboolean
tmap_prepared_start (TmapTable *table, TmapTag *map, TmapStart start, GError **error)
{
  g_autoptr (TmapTable) prepared = tmap_prepared_read (map, error);
  gboolean lifts = prepared != NULL && (is_lifted (table) || is_lifted (prepared));
  if (prepared == NULL || (lifts && !lift_figures (prepared, map, error)))
    return FALSE;
  tmap_tag_set_extra (map, TMAP_TAG_PREPARED, NULL);
  tmap_table_swing_doors (prepared, map);

  /* The tokens are judged by the map that is coming. */
  const TmapPlayer owner = { .nick = OWNER };
  g_auto (TmapDraft) draft = tmap_draft_make (table, &owner);
  tmap_tag_free (draft.table->tag);
  draft.table->tag = tmap_tag_copy (map);
  g_autoptr (GPtrArray) tokens = tmap_cast_list (prepared, TRUE);
  gboolean is_fine = !lifts || tmap_draft_set_detail (&draft, TRUE, LIFTED, "yes", error);
  for (guint i = 0; is_fine && i < tokens->len; i++)
    is_fine = start_token (&draft, prepared, tokens->pdata[i], start, error);
  for (guint i = 0; is_fine && i < prepared->hidden_details->len; i++)
    is_fine = start_detail (&draft, tmap_details_get (prepared->hidden_details, i), TRUE, start, error);
  for (guint i = 0; is_fine && i < prepared->details->len; i++)
    is_fine = start_detail (&draft, tmap_details_get (prepared->details, i), FALSE, start, error);
  if (!is_fine)
    return FALSE;
  tmap_table_copy_private (table, draft.table);
  g_array_append_vals (g_array_set_size (table->tokens, 0), draft.table->tokens->data, draft.table->tokens->len);
  g_array_append_vals (g_array_set_size (table->details, 0), draft.table->details->data, draft.table->details->len);
  return TRUE;
}
