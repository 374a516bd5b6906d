#include "table/play.h"

#include "base/error.h"
#include "table/fog.h"
#include "table/project.h"
#include "table/take.h"

#include <string.h>

#define FIRST_TRY_CELLS 256

/* Tokens */

/* Two players who place one name at the same moment each get a token, so a player's own comes first. */
static const TmapToken *
find_named (const TmapTable *table, const TmapPlay *play, const TmapPlayer *player)
{
  const TmapToken *found = NULL;
  for (guint i = 0; i < table->tokens->len; i++)
    {
      const TmapToken *token = tmap_table_get_token (table, i);
      if (token->is_off || tmap_token_compare_names (token->name, play->name) != 0
          || (play->origin != NULL && !g_str_equal (play->origin, token->origin.text)))
        continue;
      if (found == NULL || (player->owner != NULL && tmap_token_is_held_by (token, player->nick)))
        found = token;
    }
  return found;
}

/* Sets @token to what it is before the move. */
static gboolean
choose_token (const TmapTable *table, const TmapPlay *play, const TmapPlayer *player, TmapToken *token, GError **error)
{
  *token = (TmapToken){ .side = 1 };
  if (!tmap_token_set_name (token, play->name, error))
    return FALSE;
  const TmapToken *known = find_named (table, play, player);
  if (known != NULL)
    {
      *token = *known;
      return tmap_table_check_mover (known, player->owner != NULL ? player->nick : NULL, error);
    }
  if (tmap_rect_is_empty (play->area) || play->origin != NULL)
    return tmap_fail (error, TMAP_ERROR_INVALID, "there is no token '%s'; \\tilemap tokens lists them", play->name);
  if (tmap_table_count_shown (table) >= TMAP_MAX_TOKENS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the table has its limit of %d tokens; take one off first",
                      TMAP_MAX_TOKENS);
  if (player->owner != NULL)
    token->origin = tmap_mark_from_nick (player->nick);
  known = tmap_table_find_token (table, token);
  token->move = known != NULL ? known->move : 0;
  return known != NULL || table->tokens->len < TMAP_MAX_KNOWN_TOKENS
         || tmap_fail (error, TMAP_ERROR_LIMIT, "the table has had its limit of %d tokens since the owner's last sync",
                       TMAP_MAX_KNOWN_TOKENS);
}

static gboolean
move_token (const TmapTable *table, const TmapPlay *play, const TmapPlayer *player, TmapToken *token, GError **error)
{
  if (play->side < 0 || play->side > TMAP_MAX_TOKEN_SIDE_CELLS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the size is %d; expected 1 to the limit of %d cells a side", play->side,
                      TMAP_MAX_TOKEN_SIDE_CELLS);
  if (!choose_token (table, play, player, token, error)
      || (play->color != NULL && !tmap_token_set_color (token, play->color, error)))
    return FALSE;
  g_strlcpy (token->name, play->name, sizeof token->name);
  token->move++;
  token->is_off = tmap_rect_is_empty (play->area);
  token->cell = (TmapCell){ play->area.x, play->area.y };
  token->side = play->side > 0 ? play->side : token->side;
  return token->is_off || tmap_area_check (tmap_token_get_cells (token), player->bounds, error);
}

/* Fog */

static GArray *
list_changing (const TmapTable *table, const TmapPlay *play)
{
  GArray *indexes = g_array_new (FALSE, FALSE, sizeof (guint32));
  TmapRect area = play->area;
  for (int i = 0; i < area.width * area.height; i++)
    {
      TmapCell cell = { area.x + i % area.width, area.y + i / area.width };
      guint32 index = cell.y * table->tag->size.width + cell.x;
      if ((play->mask == NULL || play->mask[i] != 0)
          && tmap_table_is_covered (table, cell) == (play->kind == TMAP_UPDATE_REVEAL))
        g_array_append_val (indexes, index);
    }
  return indexes;
}

/* The line with as many of the @n_left cells at @indexes as fit. One cell always does. */
static char *
dup_fog_line (TmapUpdate *update, const TmapTag *map, const guint32 *indexes, guint n_left, gsize line_bytes,
              guint *n_taken)
{
  g_autofree char *best = NULL;
  guint n_fitting = 0, n_too_many = n_left + 1;
  while (n_fitting + 1 < n_too_many)
    {
      guint n_cells =
          n_too_many <= n_left ? (n_fitting + n_too_many) / 2 : MIN (MAX (2 * n_fitting, FIRST_TRY_CELLS), n_left);
      tmap_fog_pack (update, map, indexes, n_cells);
      g_autofree char *line = tmap_update_write (update);
      if (strlen (line) > line_bytes && n_cells > 1)
        n_too_many = n_cells;
      else
        {
          n_fitting = n_cells;
          g_free (best);
          best = g_steal_pointer (&line);
        }
    }
  *n_taken = n_fitting;
  return g_steal_pointer (&best);
}

static GStrv
dup_fog_lines (const TmapTable *table, const TmapPlay *play, const TmapPlayer *player, TmapUpdate *update,
               GError **error)
{
  gboolean reveals = play->kind == TMAP_UPDATE_REVEAL;
  g_autoptr (GArray) indexes = list_changing (table, play);
  g_autofree char *area = tmap_area_dup_name (play->area);
  if (indexes->len == 0)
    return tmap_fail_null (error, TMAP_ERROR_USAGE, "%s is %s already", area, reveals ? "revealed" : "covered");
  if (reveals && player->secret == NULL)
    return tmap_fail_null (error, TMAP_ERROR_INVALID, "the covered cells are not kept here; post the map again");

  g_autofree guint8 *covered = g_memdup2 (table->covered, tmap_table_count_cells (table));
  for (guint i = 0; reveals && i < indexes->len; i++)
    covered[g_array_index (indexes, guint32, i)] = 0;
  g_autoptr (TmapTable) seen = tmap_table_project (table, reveals ? player->secret : table->tag, covered);
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();
  update->step = MAX (table->step, table->top_step);
  for (guint first = 0, n_taken = 0; first < indexes->len; first += n_taken)
    {
      update->step++;
      update->count++;
      g_autofree char *line = dup_fog_line (update, seen->tag, &g_array_index (indexes, guint32, first),
                                            indexes->len - first, player->line_bytes, &n_taken);
      g_strv_builder_add (lines, line);
    }
  return g_strv_builder_end (lines);
}

GStrv
tmap_play_dup_lines (const TmapTable *table, const TmapPlay *play, const TmapPlayer *player, GError **error)
{
  g_auto (TmapUpdate) update = { .title = tmap_title_from_name (table->tag->name),
                                 .round = table->round,
                                 .count = tmap_table_count_updates (table),
                                 .kind = play->kind,
                                 .area = play->area };
  if (player->owner != NULL)
    update.owner = tmap_mark_from_nick (player->owner);
  gboolean is_fog = play->kind == TMAP_UPDATE_REVEAL || play->kind == TMAP_UPDATE_HIDE;
  if (is_fog && player->owner != NULL)
    return tmap_fail_null (error, TMAP_ERROR_USAGE, "only the table's owner, %s, can change the fog", player->owner);
  if (is_fog && table->tag->src != NULL)
    return tmap_fail_null (error, TMAP_ERROR_USAGE,
                           "a map that is posted as a link has no fog: anyone can download it");
  if (play->kind == TMAP_UPDATE_TOKEN ? !move_token (table, play, player, &update.token, error)
                                      : !tmap_area_check (play->area, player->bounds, error))
    return NULL;
  if (is_fog)
    return dup_fog_lines (table, play, player, &update, error);

  update.count += play->kind == TMAP_UPDATE_TOKEN;
  GStrv lines = g_new0 (char *, 2);
  lines[0] = tmap_update_write (&update);
  return lines;
}
