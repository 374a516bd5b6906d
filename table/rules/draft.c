#include "table/rules/draft.h"

#include "base/error.h"
#include "map/cell-name.h"
#include "map/fixtures.h"
#include "table/fog.h"
#include "table/project.h"
#include "table/take.h"

#include <string.h>

#define FIRST_TRY_CELLS 256

TmapDraft
tmap_draft_make (const TmapTable *table, const TmapPlayer *player)
{
  TmapDraft draft = { .before = table,
                      .table = tmap_table_copy (table),
                      .player = player,
                      .is_owners = player->owner == NULL && player->guest == NULL,
                      .bounds = tmap_table_get_bounds (table),
                      .moved = g_array_new (FALSE, FALSE, sizeof (TmapToken)),
                      .n_moved_first = G_MAXUINT,
                      .resent = g_array_new (FALSE, FALSE, sizeof (TmapCell)),
                      .notes = g_ptr_array_new_with_free_func (g_free) };
  draft.grid.cells = draft.bounds;
  if (player->site != NULL)
    {
      draft.grid = player->site->grid;
      draft.bounds = tmap_rect_intersect (draft.bounds, tmap_site_get_bounds (player->site));
    }
  return draft;
}

void
tmap_draft_clear (TmapDraft *draft)
{
  tmap_table_unref (draft->table);
  g_array_unref (draft->moved);
  g_array_unref (draft->resent);
  g_ptr_array_unref (draft->notes);
}

void
tmap_draft_note (TmapDraft *draft, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_ptr_array_add (draft->notes, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

gboolean
tmap_draft_check_owner (const TmapDraft *draft, const char *deed, GError **error)
{
  return draft->is_owners
         || tmap_fail (error, TMAP_ERROR_USAGE, "only the table's owner, %s, can %s",
                       draft->player->owner != NULL ? draft->player->owner : draft->player->nick, deed);
}

TmapMark
tmap_draft_get_origin (const TmapDraft *draft)
{
  /* Receivers let only the owner use someone else's mark. */
  const char *placer = draft->player->owner != NULL ? draft->player->nick : draft->player->guest;
  return placer != NULL ? tmap_mark_from_nick (placer) : TMAP_ORIGIN_OWNER;
}

void
tmap_draft_put_token (TmapDraft *draft, const TmapToken *token)
{
  gboolean is_listed = FALSE;
  for (guint i = 0; i < draft->moved->len; i++)
    is_listed |= tmap_token_compare (&g_array_index (draft->moved, TmapToken, i), token) == 0;
  if (!is_listed)
    g_array_append_val (draft->moved, *token);
  tmap_tokens_put (draft->table->tokens, token);
}

gboolean
tmap_draft_set_detail (TmapDraft *draft, gboolean is_hidden, TmapDetail like, const char *value, GError **error)
{
  GArray *details = is_hidden ? draft->table->hidden_details : draft->table->details;
  like.by_owner = draft->player->owner == NULL;
  if (*value == '\0' && tmap_details_find (details, &like) == NULL)
    return TRUE;
  if (!tmap_detail_set_value (&like, value, error) || (!is_hidden && !tmap_details_check_room (details, &like, error)))
    return FALSE;
  if (tmap_details_find (details, &like) == NULL && details->len >= TMAP_MAX_DETAILS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the table has its limit of %d hidden details", TMAP_MAX_DETAILS);
  tmap_details_put (details, &like);
  return TRUE;
}

/* The map */

void
tmap_draft_set_covered (TmapDraft *draft, TmapCell cell, gboolean is_covered)
{
  tmap_table_ensure_fog (draft->table);
  draft->table->covered[tmap_table_get_index (draft->table, cell)] = (guint8) is_covered;
  draft->n_moved_first = MIN (draft->n_moved_first, draft->moved->len);
}

/* The projection takes a secret for known if the table has its tile. */
void
tmap_draft_show_secret (TmapDraft *draft, TmapCell cell, gboolean shows)
{
  TmapTag *tag = draft->table->tag;
  const TmapTag *secret = draft->player->secret;
  int index = cell.y * tag->size.width + cell.x;
  for (int layer = 0; layer < tag->n_layers; layer++)
    tmap_tag_get_layer (tag, layer)[index] = 0;
  for (int layer = 0; shows && layer < secret->n_layers && !tmap_fixtures_is_secret (tag, cell); layer++)
    tag->cells[index] = tmap_tag_get_layer (secret, layer)[index];
  g_array_append_val (draft->resent, cell);
}

static TmapSite *
dup_linked_site (const TmapTable *table, const TmapSite *read)
{
  TmapSite *site = tmap_site_new (&read->grid);
  memcpy (site->roles, read->roles, tmap_site_count_cells (site));
  site->knows_roles = read->knows_roles;
  g_array_append_vals (site->walls, read->walls->data, read->walls->len);
  /* Two doors that one cell names open together. */
  for (guint i = 0; i < site->walls->len; i++)
    {
      TmapWall *door = &g_array_index (site->walls, TmapWall, i);
      g_autofree char *name =
          door->kind == TMAP_WALL_DOOR ? tmap_cell_dup_name (tmap_site_get_door_cell (site, door)) : NULL;
      door->is_open =
          name != NULL
          && g_str_equal (tmap_details_get_value (table->details, TMAP_DETAIL_DOOR, name, TMAP_ORIGIN_ANYONE),
                          TMAP_DOOR_OPEN);
    }
  return site;
}

TmapSite *
tmap_draft_dup_site (const TmapDraft *draft, gboolean all)
{
  const TmapTable *table = draft->table;
  const TmapTag *map = draft->player->secret != NULL ? draft->player->secret : table->tag;
  TmapSite *site = NULL;
  if (map->src == NULL)
    {
      g_autofree guint8 *none = table->covered != NULL ? g_malloc0 (tmap_table_count_cells (table)) : NULL;
      g_autoptr (TmapTable) seen = tmap_table_project (table, map, none);
      site = tmap_site_from_tag (seen->tag);
    }
  else if (draft->player->site != NULL)
    site = dup_linked_site (table, draft->player->site);
  for (gsize i = 0; !all && site != NULL && table->covered != NULL && i < tmap_site_count_cells (site); i++)
    if (tmap_table_is_covered (table, (TmapCell){ (int) i % site->grid.cells.width, (int) i / site->grid.cells.width }))
      site->roles[i] = TMAP_TILE_VOID;
  return site;
}

/* Lines */

typedef struct
{
  const TmapDraft *draft;
  TmapPlayed *played;
  TmapUpdate head; /* as of the latest line */
} Writer;

/* The table that results is made as a receiver makes it. */
static gboolean
add_line (Writer *writer, const TmapUpdate *update, GError **error)
{
  char *line = tmap_update_write (update);
  g_ptr_array_add (writer->played->lines, line);
  if (update->kind == TMAP_UPDATE_DETAIL && strlen (line) > writer->draft->player->line_bytes)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "that would be a line of %zu bytes; the limit here is %zu",
                      strlen (line), writer->draft->player->line_bytes);
  return tmap_table_take_update (writer->played->table, update, tmap_draft_get_sender (writer->draft), error)
         != TMAP_TAKEN_REFUSED;
}

static gboolean
add_tokens (Writer *writer, guint first, guint end, GError **error)
{
  const TmapDraft *draft = writer->draft;
  for (guint i = first; i < MIN (end, draft->moved->len); i++)
    {
      const TmapToken *like = &g_array_index (draft->moved, TmapToken, i),
                      *known = tmap_table_find_token (draft->before, like);
      TmapUpdate update = writer->head;
      update.kind = TMAP_UPDATE_TOKEN;
      update.token = *tmap_table_find_token (draft->table, like);
      update.token.move = (known != NULL ? known->move : 0) + 1;
      if (update.token.is_off && (known == NULL || known->is_off))
        continue;
      update.count = ++writer->head.count;
      if (!add_line (writer, &update, error))
        return FALSE;
    }
  return TRUE;
}

/* Those with @verb, or if that is NULL all that have not had their line yet, but for whose turn it is. */
static gboolean
add_details (Writer *writer, const char *verb, GError **error)
{
  const GArray *details = writer->draft->table->details;
  for (guint i = 0; i < details->len; i++)
    {
      const TmapDetail *detail = tmap_details_get (details, i),
                       *known = tmap_details_find (writer->played->table->details, detail);
      if ((verb != NULL ? !g_str_equal (detail->verb, verb) : g_str_equal (detail->verb, TMAP_DETAIL_NEXT))
          || g_str_equal (detail->value, known != NULL ? known->value : ""))
        continue;
      TmapUpdate update = writer->head;
      update.kind = TMAP_UPDATE_DETAIL;
      update.detail = *detail;
      update.detail.change = (known != NULL ? known->change : 0) + 1;
      update.n_changes = ++writer->head.n_changes;
      if (!add_line (writer, &update, error))
        return FALSE;
    }
  return TRUE;
}

/* Packs into @update as many of the @n_left cells at @indexes as fit a line. One cell always does. */
static guint
pack_fitting (TmapUpdate *update, const TmapTag *map, const guint32 *indexes, guint n_left, gsize line_bytes)
{
  guint n_fitting = 0, n_too_many = n_left + 1, n_cells = 0;
  while (n_fitting + 1 < n_too_many)
    {
      n_cells =
          n_too_many <= n_left ? (n_fitting + n_too_many) / 2 : MIN (MAX (2 * n_fitting, FIRST_TRY_CELLS), n_left);
      tmap_fog_pack (update, map, indexes, n_cells);
      g_autofree char *line = tmap_update_write (update);
      *(strlen (line) > line_bytes && n_cells > 1 ? &n_too_many : &n_fitting) = n_cells;
    }
  if (n_cells != n_fitting)
    tmap_fog_pack (update, map, indexes, n_fitting);
  return n_fitting;
}

static gboolean
add_fog (Writer *writer, TmapUpdateKind kind, GError **error)
{
  const TmapDraft *draft = writer->draft;
  const TmapTable *table = draft->table;
  if (draft->n_moved_first == G_MAXUINT)
    return TRUE;
  gboolean hides = kind == TMAP_UPDATE_HIDE;
  g_autofree guint8 *had = draft->before->covered != NULL
                               ? g_memdup2 (draft->before->covered, tmap_table_count_cells (table))
                               : g_malloc0 (tmap_table_count_cells (table));
  for (guint i = 0; !hides && i < draft->resent->len; i++)
    had[tmap_table_get_index (table, g_array_index (draft->resent, TmapCell, i))] = 1;
  g_autoptr (GArray) indexes = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint32 i = 0; i < tmap_table_count_cells (table); i++)
    if (table->covered[i] == hides && had[i] != hides)
      g_array_append_val (indexes, i);
  if (indexes->len == 0)
    return TRUE;
  gboolean is_link = table->tag->src != NULL;
  if (!hides && !is_link && draft->player->secret == NULL)
    return tmap_fail (error, TMAP_ERROR_INVALID, "the covered cells are not kept here; post the map again");

  g_autoptr (TmapTable) seen =
      tmap_table_project (table, hides || is_link ? table->tag : draft->player->secret, table->covered);
  for (guint first = 0; first < indexes->len; writer->played->n_fog_lines++)
    {
      g_auto (TmapUpdate) update = writer->head;
      update.kind = kind;
      update.is_late = is_link;
      update.count = writer->head.count += !is_link;
      update.n_changes = writer->head.n_changes += is_link;
      update.step = MAX (writer->played->table->step, writer->played->table->top_step) + 1;
      first += pack_fitting (&update, seen->tag, &g_array_index (indexes, guint32, first), indexes->len - first,
                             draft->player->line_bytes);
      if (!add_line (writer, &update, error))
        return FALSE;
    }
  return TRUE;
}

/* Nothing is counted among what is hidden, so nothing that is off needs to be remembered. */
static void
prune_hidden (TmapTable *table)
{
  for (guint i = table->hidden_tokens->len; i-- > 0;)
    if (g_array_index (table->hidden_tokens, TmapToken, i).is_off)
      g_array_remove_index (table->hidden_tokens, i);
  for (guint i = table->hidden_details->len; i-- > 0;)
    if (*tmap_details_get (table->hidden_details, i)->value == '\0')
      g_array_remove_index (table->hidden_details, i);
}

gboolean
tmap_draft_finish (TmapDraft *draft, TmapPlayed *played, GError **error)
{
  const TmapTable *before = draft->before;
  *played =
      (TmapPlayed){ g_ptr_array_new_with_free_func (g_free), g_ptr_array_ref (draft->notes), tmap_table_copy (before) };
  tmap_table_copy_private (played->table, draft->table);
  prune_hidden (played->table);
  Writer writer = { draft,
                    played,
                    { .title = tmap_title_from_name (before->tag->name),
                      .round = before->round,
                      .count = tmap_table_count_updates (before),
                      .n_changes = tmap_table_count_changes (before) } };
  if (draft->player->owner != NULL)
    writer.head.owner = tmap_mark_from_nick (draft->player->owner);
  TmapUpdate ping = writer.head;
  ping.kind = TMAP_UPDATE_PING;
  ping.area = draft->ping;
  /* In the order in which a game master would tell it: the door, the step, what is seen, and who stands there. */
  return (tmap_rect_is_empty (ping.area) || add_line (&writer, &ping, error))
         && add_details (&writer, TMAP_DETAIL_DOOR, error) && add_tokens (&writer, 0, draft->n_moved_first, error)
         && add_fog (&writer, TMAP_UPDATE_HIDE, error) && add_fog (&writer, TMAP_UPDATE_REVEAL, error)
         && add_tokens (&writer, draft->n_moved_first, G_MAXUINT, error) && add_details (&writer, NULL, error)
         && add_details (&writer, TMAP_DETAIL_NEXT, error);
}
