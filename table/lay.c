#include "table/lay.h"

#include "map/formats/tag-map.h"
#include "table/whole.h"

static void
add_ground (const TmapTable *table, const TmapTag *secret, TmapOverlay *overlay)
{
  const TmapTag *tallest = secret != NULL && secret->n_layers > table->tag->n_layers ? secret : table->tag;
  for (int i = 0; i < tallest->n_layers; i++)
    {
      TmapLayer *layer = tmap_tag_make_layer (tallest, i);
      g_ptr_array_add (overlay->ground, layer);
      guint32 *ids = tmap_cells_get_array (layer->cells);
      for (gsize cell = 0; table->covered != NULL && cell < tmap_table_count_cells (table); cell++)
        {
          const TmapTag *from = table->covered[cell] ? secret : table->tag;
          ids[cell] =
              from != NULL && i < from->n_layers ? tmap_tag_value_to_id (tmap_tag_get_layer (from, i)[cell], i) : 0;
        }
    }
}

static void
add_piece (const TmapToken *token, TmapOverlay *overlay)
{
  TmapPiece *piece =
      tmap_overlay_get_piece (overlay, g_array_set_size (overlay->pieces, overlay->pieces->len + 1)->len - 1);
  g_autofree char *initials = tmap_token_dup_initials (token);
  g_strlcpy (piece->name, token->name, sizeof piece->name);
  g_strlcpy (piece->initials, initials, sizeof piece->initials);
  piece->cell = token->cell;
  piece->side = token->side;
  piece->color = tmap_token_get_color (token);
}

static TmapOverlay *
make_overlay (const TmapTable *table, const TmapTag *secret)
{
  TmapOverlay *overlay = tmap_overlay_new ();
  overlay->size = table->tag->size;
  overlay->covered = g_memdup2 (table->covered, tmap_table_count_cells (table));
  overlay->shows_covered = secret != NULL;
  add_ground (table, secret, overlay);
  /* Small tokens lie on large ones. */
  for (int side = TMAP_MAX_TOKEN_SIDE_CELLS; side > 0; side--)
    for (guint i = 0; i < table->tokens->len; i++)
      if (tmap_table_get_token (table, i)->side == side && tmap_table_shows (table, tmap_table_get_token (table, i)))
        add_piece (tmap_table_get_token (table, i), overlay);
  return overlay;
}

TmapOverlay *
tmap_table_make_overlay (const TmapTable *table)
{
  return make_overlay (table, NULL);
}

TmapOverlay *
tmap_table_make_owners_overlay (const TmapTable *table, const TmapTag *secret)
{
  TmapOverlay *overlay = make_overlay (table, secret);
  overlay->players = secret != NULL ? make_overlay (table, NULL) : NULL;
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
