#include "table/lay.h"

#include "map/cell-name.h"
#include "map/figure.h"
#include "map/formats/tag-map.h"
#include "table/cast.h"
#include "table/project.h"
#include "table/values.h"
#include "table/whole.h"

#include <string.h>

/* A new element, which is all zeros. */
static gpointer
add_to (GArray *array)
{
  g_array_set_size (array, array->len + 1);
  return array->data + (array->len - 1) * g_array_get_element_size (array);
}

static void
add_ground (const TmapTable *table, const TmapTag *secret, TmapOverlay *overlay)
{
  g_autoptr (TmapTag) tag = tmap_tag_copy (secret != NULL ? secret : table->tag);
  tmap_table_swing_doors (table, tag);
  for (int i = 0; i < tag->n_layers; i++)
    {
      TmapLayer *layer = tmap_tag_make_layer (tag, i);
      g_ptr_array_add (overlay->ground, layer);
      guint32 *ids = tmap_cells_get_array (layer->cells);
      for (gsize cell = 0; secret == NULL && table->covered != NULL && cell < tmap_table_count_cells (table); cell++)
        ids[cell] = table->covered[cell] ? 0 : ids[cell];
    }
}

static void
add_piece (const TmapTable *table, const TmapToken *token, gboolean with_hidden, TmapOverlay *overlay)
{
  TmapPiece *piece = add_to (overlay->pieces);
  g_autofree char *initials = tmap_token_dup_initials (token);
  g_strlcpy (piece->name, token->name, sizeof piece->name);
  g_strlcpy (piece->initials, initials, sizeof piece->initials);
  g_strlcpy (piece->badge, tmap_token_get_number (token), sizeof piece->badge);
  piece->cell = token->cell;
  piece->side = token->side;
  piece->color = tmap_token_get_color (token);
  piece->is_hidden = tmap_cast_is_hidden (table, token);

  const char *art = tmap_cast_get_detail (table, token, TMAP_DETAIL_ART, with_hidden);
  const TmapDataFigure *figure = *art != '\0' ? tmap_figure_find (art) : tmap_figure_guess (token->name);
  g_strlcpy (piece->figure, figure != NULL ? figure->name : "", sizeof piece->figure);
  g_auto (GStrv) conditions = g_strsplit (tmap_cast_get_detail (table, token, TMAP_DETAIL_MARK, with_hidden), ", ", -1);
  for (; piece->n_conditions < TMAP_MAX_CONDITIONS && conditions[piece->n_conditions] != NULL; piece->n_conditions++)
    g_strlcpy (piece->conditions[piece->n_conditions], conditions[piece->n_conditions], sizeof *piece->conditions);
  TmapHealth health;
  if (tmap_health_parse (tmap_cast_get_detail (table, token, TMAP_DETAIL_HEALTH, with_hidden), &health))
    {
      piece->health = health.now;
      piece->max_health = health.most;
      piece->shows_numbers = !health.is_share;
    }

  for (guint i = 0; !piece->is_hidden && i < overlay->turns->len; i++)
    piece->is_up |= g_array_index (overlay->turns, TmapTurn, i).is_up
                    && tmap_cast_shares_turn (token, &g_array_index (overlay->turns, TmapTurn, i))
                    && !tmap_cast_has_condition (table, token, TMAP_CONDITION_DEAD);
  if (!piece->is_hidden && tmap_token_compare (token, &table->trail) == 0
      && memcmp (&token->cell, &table->trail.cell, sizeof (TmapCell)) != 0)
    {
      piece->has_trail = TRUE;
      piece->from = table->trail.cell;
    }
}

static void
add_marks (const TmapTable *table, gboolean are_hidden, TmapOverlay *overlay)
{
  const GArray *details = are_hidden ? table->hidden_details : table->details;
  TmapRect bounds = tmap_table_get_bounds (table);
  g_autoptr (GPtrArray) areas = tmap_details_list (details, TMAP_DETAIL_AREA);
  g_autoptr (GPtrArray) labels = tmap_details_list (details, TMAP_DETAIL_LABEL);
  TmapShape shape;
  TmapCell cell;
  for (guint i = 0; i < MIN (areas->len, TMAP_MAX_AREAS); i++)
    if (tmap_shape_parse (((const TmapDetail *) areas->pdata[i])->value, &shape)
        && tmap_rect_contains (bounds, shape.from) && tmap_rect_contains (bounds, shape.to))
      g_array_append_val (overlay->shapes, shape);
  for (guint i = 0; i < MIN (labels->len, are_hidden ? TMAP_MAX_DETAILS : TMAP_MAX_LABELS); i++)
    if (tmap_cell_parse (((const TmapDetail *) labels->pdata[i])->subject, &cell) && tmap_rect_contains (bounds, cell))
      {
        TmapLabel *label = add_to (overlay->labels);
        g_strlcpy (label->text, ((const TmapDetail *) labels->pdata[i])->value, sizeof label->text);
        label->cell = cell;
        label->is_hidden = are_hidden;
      }
}

static void
add_open_doors (const TmapTable *table, TmapOverlay *overlay)
{
  g_autoptr (GPtrArray) doors = tmap_details_list (table->details, TMAP_DETAIL_DOOR);
  TmapCell cell;
  for (guint i = 0; table->tag->src != NULL && i < doors->len; i++)
    if (g_str_equal (((const TmapDetail *) doors->pdata[i])->value, TMAP_DOOR_OPEN)
        && tmap_cell_parse (((const TmapDetail *) doors->pdata[i])->subject, &cell))
      g_array_append_val (overlay->open_doors, cell);
}

static TmapOverlay *
make_overlay (const TmapTable *table, const TmapTag *secret, gboolean with_hidden)
{
  TmapOverlay *overlay = tmap_overlay_new ();
  overlay->size = tmap_fog_get_size (table->tag);
  overlay->covered = g_memdup2 (table->covered, tmap_table_count_cells (table));
  overlay->shows_covered = secret != NULL;
  add_ground (table, secret, overlay);
  add_open_doors (table, overlay);
  g_array_unref (overlay->turns);
  overlay->turns = tmap_cast_list_turns (table, with_hidden, &overlay->round);
  add_marks (table, FALSE, overlay);
  /* Small tokens lie on large ones, and the living on the dead. */
  g_autoptr (GPtrArray) tokens = tmap_cast_list (table, with_hidden);
  for (int is_dead = TRUE; is_dead >= FALSE; is_dead--)
    for (int side = TMAP_MAX_TOKEN_SIDE_CELLS; side > 0; side--)
      for (guint i = 0; i < tokens->len; i++)
        if (((const TmapToken *) tokens->pdata[i])->side == side
            && tmap_cast_has_condition (table, tokens->pdata[i], TMAP_CONDITION_DEAD) == is_dead)
          add_piece (table, tokens->pdata[i], with_hidden, overlay);
  return overlay;
}

TmapOverlay *
tmap_table_make_overlay (const TmapTable *table)
{
  return make_overlay (table, NULL, FALSE);
}

TmapOverlay *
tmap_table_make_owners_overlay (const TmapTable *table, const TmapTag *secret)
{
  TmapOverlay *overlay = make_overlay (table, secret, TRUE);
  add_marks (table, TRUE, overlay);
  if (secret != NULL)
    {
      g_array_unref (overlay->secrets);
      overlay->secrets = tmap_table_list_secrets (table, secret);
    }
  overlay->players = secret != NULL || tmap_table_hides_something (table) ? tmap_table_make_overlay (table) : NULL;
  return overlay;
}

gboolean
tmap_table_lay_tag (const TmapTag *tag, TmapMap *map, GError **error)
{
  if (!tmap_whole_is_table (tag))
    return TRUE;
  g_autoptr (TmapTable) table = tmap_whole_read (tag, error);
  g_autoptr (TmapOverlay) overlay = table != NULL ? tmap_table_make_overlay (table) : NULL;
  if (overlay != NULL)
    tmap_map_lay (map, overlay, (TmapRect[TMAP_MAX_TAG_LAYERS]){ 0 });
  return overlay != NULL;
}
