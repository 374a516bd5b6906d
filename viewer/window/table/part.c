#include "viewer/window/table/part.h"

#include <math.h>

typedef struct
{
  TmapTableFunc func;
  gpointer data;
} Watcher;

typedef struct
{
  const TmapAction *row;
  TmapNeeds needs;
} Offer;

void
tmap_table_part_watch (TmapTablePart *part, TmapTableFunc func, gpointer data)
{
  g_array_append_vals (part->watchers, &(Watcher){ func, data }, 1);
}

static void
tell (TmapTablePart *part, TmapTableEvent event)
{
  for (guint i = 0; i < part->watchers->len; i++)
    g_array_index (part->watchers, Watcher, i).func (event, g_array_index (part->watchers, Watcher, i).data);
  tmap_canvas_redraw_overlays (part->canvas);
}

/* Actions */

static void
enable_offers (TmapTablePart *part)
{
  for (guint i = 0; i < part->offers->len; i++)
    {
      const Offer *offer = &g_array_index (part->offers, Offer, i);
      gboolean is_in_force = part->is_active && tmap_table_part_has (part, offer->needs);
      if (!is_in_force && offer->row->toggle != NULL)
        tmap_actions_set_on (part->actions, offer->row->name, FALSE);
      tmap_actions_set_enabled (part->actions, offer->row->name, is_in_force);
    }
}

void
tmap_table_part_offer (TmapTablePart *part, const TmapAction *rows, gsize n_rows, TmapNeeds needs, gpointer data)
{
  tmap_actions_add (part->actions, "Table", rows, n_rows, data);
  for (gsize i = 0; i < n_rows; i++)
    if (rows[i].name != NULL)
      g_array_append_vals (part->offers, &(Offer){ &rows[i], needs }, 1);
}

void
tmap_table_part_set_active (TmapTablePart *part, gboolean is_active)
{
  part->is_active = is_active;
  g_hash_table_remove_all (part->selection);
  enable_offers (part);
  tell (part, TMAP_TABLE_SHOWN);
}

/* Showing */

static void
lay (gpointer data)
{
  TmapTablePart *part = data;
  TmapScene *scene = tmap_canvas_get_scene (part->canvas);
  g_clear_pointer (&part->site, tmap_site_free);
  if (scene == NULL || part->table == NULL || !tmap_map_can_lay (tmap_scene_get_map (scene), part->overlay))
    return;
  g_autoptr (GArray) boxes = tmap_scene_set_overlay (scene, part->overlay);
  for (guint i = 0; i < boxes->len; i++)
    tmap_canvas_redraw_map (part->canvas, g_array_index (boxes, TmapBox, i));
}

const char *
tmap_table_part_get_origin (const TmapTablePart *part, const TmapPiece *piece)
{
  const GArray *tokens = piece->is_hidden ? part->table->hidden_tokens : part->table->tokens;
  for (guint i = 0; i < tokens->len; i++)
    {
      const TmapToken *token = &g_array_index (tokens, TmapToken, i);
      if (!token->is_off && token->cell.x == piece->cell.x && token->cell.y == piece->cell.y
          && g_str_equal (token->name, piece->name))
        return token->origin.text;
    }
  return "";
}

static char *
dup_key (const TmapTablePart *part, const TmapPiece *piece)
{
  g_autofree char *name = g_utf8_casefold (piece->name, -1);
  return g_strconcat (tmap_table_part_get_origin (part, piece), " ", name, NULL);
}

static void
make_overlay (TmapTablePart *part)
{
  tmap_overlay_unref (part->overlay);
  part->overlay = part->table == NULL        ? tmap_overlay_new ()
                  : part->shows_players_view ? tmap_table_make_overlay (part->table)
                                             : tmap_table_make_owners_overlay (part->table, part->secret);
  /* The cells of a map that is being prepared are the editor's. */
  if (!tmap_table_part_has (part, TMAP_NEEDS_GAME))
    g_ptr_array_set_size (part->overlay->ground, 0);
  g_autoptr (GPtrArray) selected = tmap_table_part_list_selected (part);
  g_hash_table_remove_all (part->selection);
  for (guint i = 0; i < selected->len; i++)
    g_hash_table_add (part->selection, dup_key (part, selected->pdata[i]));
}

void
tmap_table_part_set_players_view (TmapTablePart *part, gboolean is_on)
{
  part->shows_players_view = is_on;
  make_overlay (part);
  lay (part);
  tell (part, TMAP_TABLE_SHOWN);
}

void
tmap_table_part_show (TmapTablePart *part, TmapTable *table, TmapTag *secret, TmapNeeds met)
{
  /* Other tiles come with another scene, and the table is laid on that. */
  gboolean fits_scene = part->table == NULL || table == NULL || tmap_tag_has_same_tiles (part->table->tag, table->tag);
  g_clear_pointer (&part->table, tmap_table_unref);
  tmap_tag_free (part->secret);
  part->table = table;
  part->secret = secret;
  part->met = met;
  make_overlay (part);
  if (fits_scene)
    lay (part);
  enable_offers (part);
  tell (part, TMAP_TABLE_SHOWN);
}

void
tmap_table_part_refuse (TmapTablePart *part, const char *reason)
{
  tmap_window_notify (part->window, reason);
  tell (part, TMAP_TABLE_REFUSED);
}

/* Playing */

void
tmap_table_part_play (TmapTablePart *part, TmapPlay play)
{
  g_autoptr (TmapPlays) plays = tmap_plays_new ();
  tmap_plays_add (plays, play);
  tmap_table_part_play_all (part, plays);
}

void
tmap_table_part_play_all (TmapTablePart *part, const TmapPlays *plays)
{
  if (plays->list->len > 0)
    part->keeper (plays, part->keeper_data);
}

void
tmap_table_part_play_on_selection (TmapTablePart *part, TmapPlay play)
{
  g_autoptr (GPtrArray) pieces = tmap_table_part_list_selected (part);
  g_autoptr (TmapPlays) plays = tmap_plays_new ();
  for (guint i = 0; i < pieces->len; i++)
    {
      const TmapPiece *piece = pieces->pdata[i];
      play.name = piece->name;
      play.origin = tmap_table_part_get_origin (part, piece);
      tmap_plays_add (plays, play);
    }
  tmap_table_part_play_all (part, plays);
}

/* The map */

const TmapGrid *
tmap_table_part_get_grid (const TmapTablePart *part)
{
  return &tmap_canvas_get_map (part->canvas)->grid;
}

const TmapSite *
tmap_table_part_get_site (TmapTablePart *part)
{
  if (part->site == NULL)
    part->site = tmap_site_from_map (tmap_canvas_get_map (part->canvas));
  return part->site;
}

TmapCell
tmap_table_part_get_cell (const TmapTablePart *part, const TmapSpot *spot)
{
  TmapRect range = tmap_table_part_get_grid (part)->cells;
  return (TmapCell){ MAX (MIN (spot->cell.x - range.x, range.width - 1), 0),
                     MAX (MIN (spot->cell.y - range.y, range.height - 1), 0) };
}

const TmapPiece *
tmap_table_part_find_piece (const TmapTablePart *part, const TmapSpot *spot)
{
  const TmapPiece *found = NULL;
  double least = INFINITY;
  for (guint i = 0; spot != NULL && spot->inside && i < part->overlay->pieces->len; i++)
    {
      const TmapPiece *piece = tmap_overlay_get_piece (part->overlay, i);
      if (!tmap_rect_contains (tmap_piece_get_cells (piece), tmap_table_part_get_cell (part, spot)))
        continue;
      /* Of those that share a cell, the one whose corner is pointed at. */
      TmapPlacing placing = tmap_overlay_place_piece (part->overlay, tmap_table_part_get_grid (part), i);
      double distance = hypot (placing.box.x + placing.box.width / 2 - spot->point.x,
                               placing.box.y + placing.box.height / 2 - spot->point.y);
      if (placing.rank > 0 && distance > least)
        continue;
      found = piece;
      least = distance;
    }
  return found;
}

/* The selection */

gboolean
tmap_table_part_is_selected (const TmapTablePart *part, const TmapPiece *piece)
{
  g_autofree char *key = g_hash_table_size (part->selection) > 0 ? dup_key (part, piece) : NULL;
  return key != NULL && g_hash_table_contains (part->selection, key);
}

void
tmap_table_part_select (TmapTablePart *part, const TmapPiece *piece, gboolean is_selected)
{
  g_autofree char *key = dup_key (part, piece);
  if (is_selected ? g_hash_table_add (part->selection, g_strdup (key)) : g_hash_table_remove (part->selection, key))
    tell (part, TMAP_TABLE_SELECTED);
}

void
tmap_table_part_select_none (TmapTablePart *part)
{
  if (g_hash_table_size (part->selection) == 0)
    return;
  g_hash_table_remove_all (part->selection);
  tell (part, TMAP_TABLE_SELECTED);
}

GPtrArray *
tmap_table_part_list_selected (const TmapTablePart *part)
{
  GPtrArray *pieces = g_ptr_array_new ();
  for (guint i = 0; i < part->overlay->pieces->len; i++)
    if (tmap_table_part_is_selected (part, tmap_overlay_get_piece (part->overlay, i)))
      g_ptr_array_add (pieces, tmap_overlay_get_piece (part->overlay, i));
  return pieces;
}

/* The part */

static void
forget_site (gpointer data)
{
  g_clear_pointer (&((TmapTablePart *) data)->site, tmap_site_free);
}

static void
free_part (gpointer data)
{
  TmapTablePart *part = data;
  forget_site (part);
  g_clear_pointer (&part->table, tmap_table_unref);
  tmap_tag_free (part->secret);
  tmap_overlay_unref (part->overlay);
  g_hash_table_unref (part->selection);
  g_array_unref (part->watchers);
  g_array_unref (part->offers);
  g_free (part);
}

static const TmapPart hooks = { .scene_replaced = lay, .free = free_part };
static const TmapTool tool = { .map_changed = forget_site };

TmapTablePart *
tmap_table_part_new (TmapWindow *window, TmapKeeperFunc keeper, gpointer data)
{
  TmapTablePart *part = g_new (TmapTablePart, 1);
  *part = (TmapTablePart){ .window = window,
                           .canvas = tmap_window_get_canvas (window),
                           .actions = tmap_window_get_actions (window),
                           .overlay = tmap_overlay_new (),
                           .keeper = keeper,
                           .keeper_data = data,
                           .selection = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                           .watchers = g_array_new (FALSE, FALSE, sizeof (Watcher)),
                           .offers = g_array_new (FALSE, FALSE, sizeof (Offer)) };
  tmap_window_add_part (window, &hooks, part);
  tmap_canvas_add_tool (part->canvas, &tool, part);
  return part;
}
