#include "viewer/web/edition.h"

#include "base/text.h"
#include "map/cell-name.h"
#include "map/overlay.h"

#include <jansson.h>

#define MAX_NAME_CHARS 80

static json_t *
describe_box (TmapBox box)
{
  return json_pack ("[ffff]", box.x, box.y, box.width, box.height);
}

static char *
dup_condition (const TmapPiece *piece)
{
  GString *text = g_string_new (NULL);
  if (piece->max_health > 0 && piece->shows_numbers)
    g_string_append_printf (text, ", health %d/%d", piece->health, piece->max_health);
  else if (piece->max_health > 0)
    g_string_append_printf (text, ", health %d%%", 100 * piece->health / piece->max_health);
  for (int i = 0; i < piece->n_conditions; i++)
    g_string_append_printf (text, ", %s", piece->conditions[i]);
  return g_string_free (text, FALSE);
}

static json_t *
describe_pieces (const TmapEdition *edition, const TmapOverlay *overlay, GHashTable *players)
{
  json_t *tokens = json_array ();
  for (guint i = 0; i < overlay->pieces->len; i++)
    {
      const TmapPiece *piece = tmap_overlay_get_piece (overlay, i);
      g_autofree char *cell = tmap_cell_dup_name (piece->cell), *condition = dup_condition (piece);
      const char *player = players != NULL ? g_hash_table_lookup (players, piece->name) : NULL;
      TmapBox corner = tmap_overlay_get_box (&edition->grid, (TmapRect){ piece->cell.x, piece->cell.y, 1, 1 });
      TmapBox drawn = tmap_overlay_place_piece (overlay, &edition->grid, i).box;
      json_array_append_new (tokens, json_pack ("{ss ss ss ss so so}", "name", piece->name, "cell", cell, "condition",
                                                condition, "player", player != NULL ? player : "", "box",
                                                describe_box (tmap_poster_place (&edition->poster, drawn)), "corner",
                                                describe_box (tmap_poster_place (&edition->poster, corner))));
    }
  return tokens;
}

static json_t *
describe_turns (const TmapOverlay *overlay)
{
  json_t *turns = json_array ();
  for (guint i = 0; i < overlay->turns->len; i++)
    {
      const TmapTurn *turn = &g_array_index (overlay->turns, TmapTurn, i);
      json_array_append_new (turns, json_pack ("{ss sb}", "name", turn->name, "isUp", turn->is_up));
    }
  return turns;
}

static json_t *
describe_labels (const TmapOverlay *overlay)
{
  json_t *labels = json_array ();
  for (guint i = 0; i < overlay->labels->len; i++)
    {
      const TmapLabel *label = &g_array_index (overlay->labels, TmapLabel, i);
      g_autofree char *cell = tmap_cell_dup_name (label->cell);
      json_array_append_new (labels, json_pack ("{ss ss}", "cell", cell, "text", label->text));
    }
  return labels;
}

/* The box round the revealed cells, or else all of the map. */
static TmapBox
find_focus (const TmapEdition *edition, const TmapOverlay *overlay)
{
  TmapRect cells = tmap_overlay_find_crop (overlay);
  TmapSize margin = edition->poster.margin_px, size = edition->poster.size_px;
  return tmap_rect_is_empty (cells)
             ? (TmapBox){ margin.width, margin.height, size.width - margin.width, size.height - margin.height }
             : tmap_poster_place (&edition->poster, tmap_overlay_get_box (&edition->grid, cells));
}

static char *
dup_summary (const TmapMap *map, const TmapOverlay *overlay)
{
  if (map->lacks_grid)
    return g_strdup ("A picture with no grid");
  guint n_pieces = overlay->pieces->len;
  return g_strdup_printf ("%d columns by %d rows%s, with %u %s", map->grid.cells.width, map->grid.cells.height,
                          overlay->covered != NULL ? " under fog of war" : "", n_pieces,
                          n_pieces == 1 ? "token" : "tokens");
}

static GBytes *
seal (TmapEdition *edition, json_t *state)
{
  g_autofree char *unmarked = json_dumps (state, JSON_COMPACT);
  g_autoptr (GChecksum) hash = g_checksum_new (G_CHECKSUM_SHA256);
  g_checksum_update (hash, (const guchar *) unmarked, -1);
  g_checksum_update (hash, g_bytes_get_data (edition->poster.file, NULL),
                     (gssize) g_bytes_get_size (edition->poster.file));
  g_strlcpy (edition->mark, g_checksum_get_string (hash), sizeof edition->mark);
  json_object_set_new (state, "mark", json_string (edition->mark));
  char *text = json_dumps (state, JSON_COMPACT | JSON_REAL_PRECISION (7));
  return g_bytes_new_take (text, strlen (text));
}

TmapEdition *
tmap_edition_new (TmapScene *scene, const char *name, GHashTable *players, gboolean has_guests)
{
  const TmapMap *map = tmap_scene_get_map (scene);
  g_autoptr (TmapOverlay) overlay = map->overlay != NULL ? tmap_overlay_ref (map->overlay) : tmap_overlay_new ();
  TmapEdition *edition = g_new (TmapEdition, 1);
  *edition = (TmapEdition){ .name = tmap_text_clean (name != NULL ? name : map->name, MAX_NAME_CHARS),
                            .summary = dup_summary (map, overlay),
                            .poster = tmap_poster_draw (scene),
                            .grid = map->grid };
  const TmapPoster *poster = &edition->poster;
  g_autofree char *ending = g_strconcat (".", poster->type, NULL);
  g_autofree char *file = tmap_text_to_file_name (edition->name, ending);
  json_t *state =
      json_pack ("{ss ss ss ss s[ii] s[ii] so sb sb so so si so}", "name", edition->name, "summary", edition->summary,
                 "file", file, "type", poster->type, "size", poster->size_px.width, poster->size_px.height, "margin",
                 poster->margin_px.width, poster->margin_px.height, "focus",
                 describe_box (find_focus (edition, overlay)), "isSquare", map->grid.kind == TMAP_GRID_ORTHOGONAL,
                 "hasGuests", has_guests, "tokens", describe_pieces (edition, overlay, has_guests ? players : NULL),
                 "turns", describe_turns (overlay), "round", overlay->round, "labels", describe_labels (overlay));
  edition->json = seal (edition, state);
  json_decref (state);
  return edition;
}

void
tmap_edition_free (TmapEdition *edition)
{
  g_free (edition->name);
  g_free (edition->summary);
  g_bytes_unref (edition->poster.file);
  g_bytes_unref (edition->json);
  g_free (edition);
}

gboolean
tmap_edition_find_cell (const TmapEdition *edition, TmapPoint point, TmapCell *cell)
{
  TmapSize size = edition->poster.size_px;
  if (!(point.x >= 0 && point.y >= 0 && point.x < size.width && point.y < size.height))
    return FALSE;
  TmapCell found = tmap_grid_find_cell (&edition->grid, tmap_poster_find (&edition->poster, point));
  *cell = (TmapCell){ found.x - edition->grid.cells.x, found.y - edition->grid.cells.y };
  return tmap_rect_contains (edition->grid.cells, found);
}
