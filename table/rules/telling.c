#include "table/rules/telling.h"

#include "map/cell-name.h"
#include "table/describe.h"
#include "table/rules/ground.h"
#include "table/rules/names.h"

/* Those of a whole dungeon would push the tokens off the screen. */
#define MOST_LISTED_NOTES 20

gboolean
tmap_rule_distance (TmapDraft *draft, const TmapPlay *play, GError **error)
{
  TmapRect places[2];
  if (!tmap_names_locate (draft, play->text != NULL ? play->text : "", places, 2, error))
    return FALSE;
  g_autofree char *from = tmap_area_dup_name (places[0]), *to = tmap_area_dup_name (places[1]);
  g_autofree char *distance = tmap_distance_describe (tmap_geometry_measure (&draft->grid, places[0], places[1]));
  tmap_draft_note (draft, "from %s to %s is %s", from, to, distance);
  return TRUE;
}

static void
list_details (TmapDraft *draft, const char *verb)
{
  g_autoptr (GPtrArray) details = tmap_details_list (draft->table->details, verb);
  for (guint i = 0; i < details->len; i++)
    {
      g_autofree char *words = tmap_detail_describe (details->pdata[i]);
      /* What an area covered when it was made may have moved on. */
      words[g_str_equal (verb, TMAP_DETAIL_AREA) ? strcspn (words, ";") : strlen (words)] = '\0';
      tmap_draft_note (draft, " %s", words);
    }
}

static void
list_notes (TmapDraft *draft)
{
  g_autoptr (GPtrArray) notes = tmap_details_list (draft->table->hidden_details, TMAP_DETAIL_LABEL);
  guint n_left = 0;
  for (guint i = 0; i < notes->len; i++)
    {
      const TmapDetail *note = notes->pdata[i];
      g_autofree char *words = tmap_detail_describe (note);
      TmapCell cell;
      if (notes->len > MOST_LISTED_NOTES && tmap_cell_parse (note->subject, &cell)
          && tmap_table_is_covered (draft->table, cell))
        n_left++;
      else
        tmap_draft_note (draft, " %s (hidden)", words);
    }
  if (n_left > 0)
    tmap_draft_note (draft, " notes under the fog: %u, listed here as their cells are revealed", n_left);
}

static void
list_turns (TmapDraft *draft)
{
  int round = 0;
  g_autoptr (GArray) turns = tmap_cast_list_turns (draft->table, draft->is_owners, &round);
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < turns->len; i++)
    {
      const TmapTurn *turn = &g_array_index (turns, TmapTurn, i);
      g_string_append_printf (text, "%s%s %d%s", i > 0 ? ", " : "", turn->name, turn->initiative,
                              turn->is_up       ? " (up)"
                              : turn->is_hidden ? " (hidden)"
                                                : "");
    }
  if (turns->len > 0)
    tmap_draft_note (draft, " round %d: %s", MAX (round, 1), text->str);
}

gboolean
tmap_rule_list (TmapDraft *draft, const TmapPlay *play, GError **error)
{
  const TmapPlayer *player = draft->player;
  g_autoptr (GPtrArray) tokens = tmap_cast_list (draft->table, draft->is_owners);
  if (tokens->len == 0)
    tmap_draft_note (draft, "has no tokens; %stoken NAME CELL places one", player->guest != NULL ? "!" : "\\tilemap ");
  else
    tmap_draft_note (draft, "has %u %s:", tokens->len, tokens->len == 1 ? "token" : "tokens");
  for (guint i = 0; i < tokens->len; i++)
    {
      g_autofree char *row = tmap_cast_describe (
          draft->table, tokens->pdata[i], player->owner != NULL ? player->owner : player->nick, draft->is_owners);
      tmap_draft_note (draft, " %s", row);
    }
  list_details (draft, TMAP_DETAIL_AREA);
  list_details (draft, TMAP_DETAIL_LABEL);
  if (draft->is_owners)
    list_notes (draft);
  list_turns (draft);
  if (draft->is_owners && tmap_ground_has_sight (draft->table))
    tmap_draft_note (draft, " sight is on");
  return TRUE;
}
