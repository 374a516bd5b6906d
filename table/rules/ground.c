#include "table/rules/ground.h"

#include "base/error.h"
#include "map/cell-name.h"
#include "map/fixtures.h"
#include "map/sight.h"
#include "table/project.h"
#include "table/rules/names.h"

/* Both are hidden. The second holds the last cell that a token could have walked to, while it is somewhere else. */
#define SIGHT tmap_detail_make ("sight", "table", TMAP_ORIGIN_OWNER)
#define DETAIL_STRAYED "strayed"

/* Whether this client knows the covered cells. */
static gboolean
knows_all (const TmapDraft *draft)
{
  return draft->player->owner == NULL && (draft->player->secret != NULL || draft->table->tag->src != NULL);
}

static gboolean
check_fog (const TmapDraft *draft, GError **error)
{
  return tmap_draft_check_owner (draft, "change the fog", error);
}

/* @mask is of @area, or NULL for all of it. Returns whether anything changed. */
static gboolean
set_covered (TmapDraft *draft, TmapRect area, const guint8 *mask, gboolean is_covered)
{
  gboolean has_changed = FALSE;
  for (int i = 0; i < area.width * area.height; i++)
    {
      TmapCell cell = { area.x + i % area.width, area.y + i / area.width };
      if ((mask == NULL || mask[i] != 0) && tmap_rect_contains (tmap_table_get_fog_bounds (draft->table), cell)
          && tmap_table_is_covered (draft->table, cell) != is_covered)
        {
          tmap_draft_set_covered (draft, cell, is_covered);
          has_changed = TRUE;
        }
    }
  return has_changed;
}

gboolean
tmap_rule_fog (TmapDraft *draft, const TmapPlay *play, GError **error)
{
  gboolean hides = play->kind == TMAP_PLAY_HIDE, is_all = tmap_rect_is_empty (play->area);
  TmapRect all = tmap_table_get_fog_bounds (draft->table), area = is_all ? all : play->area;
  if (!check_fog (draft, error)
      || (!is_all
          && !tmap_area_check (area, play->mask != NULL ? all : tmap_rect_intersect (all, draft->bounds), error)))
    return FALSE;
  g_autofree char *name = tmap_area_dup_name (area);
  if (!set_covered (draft, area, is_all ? NULL : play->mask, hides))
    tmap_draft_note (draft, "%s is %s already", is_all ? "the whole map" : name, hides ? "covered" : "revealed");
  return TRUE;
}

/* Sight */

/* The site for a play that reveals by the map's walls from the @place that it names. */
static TmapSite *
dup_site_for (const TmapDraft *draft, const TmapPlay *play, TmapRect *place, GError **error)
{
  *place = play->area;
  if (!check_fog (draft, error)
      || !(play->text != NULL ? tmap_names_locate (draft, play->text, place, 1, error)
                              : tmap_area_check (*place, draft->bounds, error)))
    return NULL;
  if (draft->table->covered == NULL)
    return tmap_fail_null (error, TMAP_ERROR_USAGE, "this map has no fog; \\tilemap hide all covers it");
  g_autoptr (TmapSite) site = knows_all (draft) ? tmap_draft_dup_site (draft, TRUE) : NULL;
  if (site == NULL)
    return tmap_fail_null (error, TMAP_ERROR_INVALID,
                           knows_all (draft) ? "this map has not been downloaded"
                                             : "the covered cells are not kept here; post the map again");
  /* With no walls, everything would be in sight. */
  if (!site->knows_roles && site->walls->len == 0)
    return tmap_fail_null (error, TMAP_ERROR_USAGE,
                           "nothing tells where this map's walls are; reveal an area such as a1:d4");
  return g_steal_pointer (&site);
}

static gboolean
reveal_view (TmapDraft *draft, const TmapSite *site, TmapRect cells)
{
  g_autofree guint8 *mask = g_malloc0 (tmap_site_count_cells (site));
  tmap_sight_add_view (site, cells, mask);
  return set_covered (draft, tmap_site_get_bounds (site), mask, FALSE);
}

gboolean
tmap_rule_reveal_room (TmapDraft *draft, const TmapPlay *play, GError **error)
{
  TmapRect place;
  g_autoptr (TmapSite) site = dup_site_for (draft, play, &place, error);
  if (site == NULL)
    return FALSE;
  TmapCell cell = { place.x, place.y };
  g_autofree char *name = tmap_cell_dup_name (cell);
  g_autofree guint8 *mask = g_malloc0 (tmap_site_count_cells (site));
  if (!tmap_sight_add_room (site, cell, mask))
    return tmap_fail (error, TMAP_ERROR_USAGE, "%s is in no room (%s); name a cell of its floor", name,
                      tmap_role_get_name (tmap_site_get_role (site, cell)));
  if (!set_covered (draft, tmap_site_get_bounds (site), mask, FALSE))
    tmap_draft_note (draft, "the room at %s is revealed already", name);
  return TRUE;
}

static void
set_strayed (TmapDraft *draft, const TmapToken *token, const TmapCell *last)
{
  g_autofree char *name = last != NULL ? tmap_cell_dup_name (*last) : g_strdup ("");
  tmap_draft_set_detail (draft, TRUE, tmap_detail_make (DETAIL_STRAYED, token->name, token->origin), name, NULL);
}

static gboolean
has_strayed (const TmapDraft *draft, const TmapToken *token, TmapCell *last)
{
  return tmap_cell_parse (
      tmap_details_get_value (draft->table->hidden_details, DETAIL_STRAYED, token->name, token->origin), last);
}

gboolean
tmap_rule_reveal_from (TmapDraft *draft, const TmapPlay *play, GError **error)
{
  TmapRect place;
  g_autoptr (TmapSite) site = dup_site_for (draft, play, &place, error);
  if (site == NULL)
    return FALSE;
  /* The owner vouches for whoever stands there. */
  for (guint i = 0; i < draft->table->tokens->len; i++)
    if (tmap_rect_contains (place, tmap_table_get_token (draft->table, i)->cell))
      set_strayed (draft, tmap_table_get_token (draft->table, i), NULL);
  g_autofree char *name = tmap_area_dup_name (place);
  if (!reveal_view (draft, site, place))
    tmap_draft_note (draft, "all that is seen from %s is revealed already", name);
  return TRUE;
}

gboolean
tmap_ground_has_sight (const TmapTable *table)
{
  const TmapDetail *sight = tmap_details_find (table->hidden_details, (TmapDetail[]){ SIGHT });
  return sight != NULL && *sight->value != '\0';
}

static TmapSite *
dup_site_in_sight (const TmapDraft *draft)
{
  gboolean sees = knows_all (draft) && draft->table->covered != NULL && tmap_ground_has_sight (draft->table);
  g_autoptr (TmapSite) site = sees ? tmap_draft_dup_site (draft, TRUE) : NULL;
  return site != NULL && (site->knows_roles || site->walls->len > 0) ? g_steal_pointer (&site) : NULL;
}

static gboolean
is_players (const TmapDraft *draft, const TmapToken *token)
{
  return *token->origin.text != '\0' && !tmap_cast_is_hidden (draft->table, token);
}

/* One who stands in a shut door or a wall would see both of its sides. */
static gboolean
can_look (const TmapDraft *draft, const TmapSite *site, const TmapToken *token)
{
  return !tmap_table_is_covered (draft->table, token->cell)
         && !tmap_role_stops_moves (tmap_site_get_role (site, token->cell));
}

/* From one cell, or a player could see through a wall by growing. */
static TmapRect
get_eye (const TmapToken *token)
{
  return (TmapRect){ token->cell.x, token->cell.y, 1, 1 };
}

void
tmap_ground_follow (TmapDraft *draft, const TmapToken *token, const TmapCell *from)
{
  g_autoptr (TmapSite) site = is_players (draft, token) ? dup_site_in_sight (draft) : NULL;
  if (site == NULL)
    return;
  TmapCell last = from != NULL ? *from : token->cell;
  gboolean had_strayed = has_strayed (draft, token, &last);
  g_autofree guint8 *covered = g_malloc (tmap_site_count_cells (site));
  for (int i = 0, width = site->grid.cells.width; i < (int) tmap_site_count_cells (site); i++)
    covered[i] = (guint8) tmap_table_is_covered (draft->table, (TmapCell){ i % width, i / width });
  gboolean has_walked = can_look (draft, site, token) && tmap_sight_can_walk (site, last, token->cell, covered);
  gboolean is_vouched_for =
      draft->is_owners && !tmap_table_is_covered (draft->table, token->cell) && draft->moved->len > 0;
  set_strayed (draft, token, has_walked || is_vouched_for ? NULL : &last);
  if (has_walked)
    reveal_view (draft, site, get_eye (token));
  else if (!had_strayed && draft->player->guest == NULL)
    tmap_draft_note (draft, "%s went into fog or through a wall, so it sees nothing; \\tilemap reveal from %s lets it",
                     token->name, token->name);
}

static void
look_all_round (TmapDraft *draft)
{
  g_autoptr (TmapSite) site = dup_site_in_sight (draft);
  for (guint i = 0; site != NULL && i < draft->table->tokens->len; i++)
    {
      const TmapToken *token = tmap_table_get_token (draft->table, i);
      if (is_players (draft, token) && can_look (draft, site, token) && !has_strayed (draft, token, &(TmapCell){ 0 }))
        reveal_view (draft, site, get_eye (token));
    }
}

gboolean
tmap_rule_look (TmapDraft *draft, const TmapPlay *play, GError **error)
{
  g_autoptr (GArray) tokens = play->name != NULL ? tmap_names_find (draft, play, TMAP_NAMING_ANY, NULL) : NULL;
  if (play->name == NULL)
    look_all_round (draft);
  if (tokens == NULL)
    return TRUE;
  /* It may have moved on since. */
  TmapToken *token = &g_array_index (tokens, TmapToken, 0);
  token->cell = play->shape.to;
  tmap_ground_follow (draft, token, tmap_rect_is_empty (play->area) ? NULL : &(TmapCell){ play->area.x, play->area.y });
  return TRUE;
}

gboolean
tmap_rule_sight (TmapDraft *draft, const TmapPlay *play, GError **error)
{
  gboolean is_on = play->number != 0;
  g_autoptr (TmapSite) site =
      is_on ? dup_site_for (draft, &(TmapPlay){ .area = draft->bounds }, &(TmapRect){ 0 }, error) : NULL;
  if (is_on ? site == NULL : !check_fog (draft, error))
    return FALSE;
  if (!tmap_draft_set_detail (draft, TRUE, SIGHT, is_on ? "on" : "", error))
    return FALSE;
  tmap_draft_note (
      draft, is_on ? "sight is on: your client reveals what the players' tokens see as they walk and as doors open"
                   : "sight is off: nothing is revealed unless you do it");
  if (is_on && tmap_table_count_shown (draft->table) > 0 && !tmap_cast_has_party (draft->table))
    tmap_draft_note (draft, "no player has a token yet, and your own see nothing until you give them to a player");
  look_all_round (draft);
  return TRUE;
}

/* Doors and secrets */

gboolean
tmap_rule_reveal_secret (TmapDraft *draft, const TmapPlay *play, GError **error)
{
  const TmapTag *secret = draft->player->secret;
  TmapCell cell = { play->area.x, play->area.y };
  if (!check_fog (draft, error) || !tmap_area_check (play->area, draft->bounds, error))
    return FALSE;
  g_autofree char *name = tmap_cell_dup_name (cell);
  if (secret == NULL || secret->src != NULL || !tmap_fixtures_is_secret (secret, cell))
    return tmap_fail (error, TMAP_ERROR_USAGE, "there is no secret door or trap at %s", name);
  if (draft->table->covered == NULL || tmap_table_shows_secret (draft->table, secret, cell))
    return tmap_fail (error, TMAP_ERROR_USAGE, "the players have the secret at %s already", name);
  tmap_draft_set_covered (draft, cell, FALSE);
  tmap_draft_show_secret (draft, cell, TRUE);
  return TRUE;
}

/* Sets @cell to the one that names the thin door which it means. */
static gboolean
check_thin_door (const TmapDraft *draft, TmapCell *cell, gboolean opens, GError **error)
{
  g_autoptr (TmapSite) site = tmap_draft_dup_site (draft, TRUE);
  const TmapWall *door = site != NULL ? tmap_site_find_door (site, *cell) : NULL;
  g_autofree char *name = tmap_cell_dup_name (*cell);
  if (door == NULL)
    return tmap_fail (error, TMAP_ERROR_USAGE, "no door is known at %s", name);
  *cell = tmap_site_get_door_cell (site, door);
  return door->is_open != opens
         || tmap_fail (error, TMAP_ERROR_USAGE, "the door at %s is %s already", name, opens ? "open" : "closed");
}

/* A thin door is seen from either side, whichever of them it is called by. */
static gboolean
is_door_covered (const TmapDraft *draft, TmapCell cell)
{
  const TmapWall *door = draft->player->site != NULL ? tmap_site_find_door (draft->player->site, cell) : NULL;
  for (int side = -1; door != NULL && side <= 1; side += 2)
    {
      TmapCell beside = tmap_wall_get_cell_beside (door, side);
      if (tmap_rect_contains (draft->bounds, beside) && !tmap_table_is_covered (draft->table, beside))
        return FALSE;
    }
  return tmap_table_is_covered (draft->table, cell);
}

gboolean
tmap_rule_door (TmapDraft *draft, const TmapPlay *play, GError **error)
{
  gboolean opens = play->kind == TMAP_PLAY_OPEN;
  TmapCell cell = { play->area.x, play->area.y };
  if (!tmap_area_check (play->area, draft->bounds, error))
    return FALSE;
  g_autofree char *typed = tmap_cell_dup_name (cell);
  const TmapTag *secret = draft->is_owners ? draft->player->secret : NULL;
  if (is_door_covered (draft, cell))
    return tmap_fail (error, TMAP_ERROR_USAGE, "%s is under fog", typed);
  if (secret != NULL && secret->src == NULL && draft->table->covered != NULL
      && tmap_fixtures_get_role (secret, cell) == TMAP_TILE_SECRET_DOOR
      && !tmap_table_shows_secret (draft->table, secret, cell))
    return tmap_fail (error, TMAP_ERROR_USAGE,
                      "the players see a wall at %s; \\tilemap reveal secret %s shows them the door", typed, typed);
  g_autoptr (TmapTag) tag = tmap_tag_copy (draft->table->tag);
  tmap_table_swing_doors (draft->table, tag);
  if (!(tag->src != NULL ? check_thin_door (draft, &cell, opens, error)
                         : tmap_fixtures_swing_door (tag, cell, opens, NULL, error)))
    return FALSE;
  g_autofree char *name = tmap_cell_dup_name (cell);
  if (!tmap_draft_set_detail (draft, FALSE, tmap_detail_make (TMAP_DETAIL_DOOR, name, TMAP_ORIGIN_ANYONE),
                              opens ? TMAP_DOOR_OPEN : TMAP_DOOR_CLOSED, error))
    return FALSE;
  if (opens)
    look_all_round (draft);
  return TRUE;
}
