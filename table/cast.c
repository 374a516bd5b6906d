#include "table/cast.h"

#include "map/cell-name.h"
#include "table/values.h"

#include <string.h>

/* Goblin 2 comes before Goblin 10. */
static int
compare_as_counted (gconstpointer a, gconstpointer b)
{
  const TmapToken *first = *(const TmapToken *const *) a, *second = *(const TmapToken *const *) b;
  g_autofree char *stem_a = tmap_token_dup_stem (first), *stem_b = tmap_token_dup_stem (second);
  int order = tmap_token_compare_names (stem_a, stem_b);
  order =
      order != 0 ? order : (int) strlen (tmap_token_get_number (first)) - (int) strlen (tmap_token_get_number (second));
  return order != 0 ? order : tmap_token_compare (first, second);
}

GPtrArray *
tmap_cast_list (const TmapTable *table, gboolean with_hidden)
{
  GPtrArray *tokens = g_ptr_array_new ();
  for (guint i = 0; i < table->tokens->len; i++)
    if (tmap_table_shows (table, tmap_table_get_token (table, i)))
      g_ptr_array_add (tokens, tmap_table_get_token (table, i));
  for (guint i = 0; with_hidden && i < table->hidden_tokens->len; i++)
    {
      TmapToken *token = &g_array_index (table->hidden_tokens, TmapToken, i);
      if (tmap_table_shows (table, token) && tmap_cast_is_hidden (table, token))
        g_ptr_array_add (tokens, token);
    }
  g_ptr_array_sort (tokens, compare_as_counted);
  return tokens;
}

gboolean
tmap_cast_has_party (const TmapTable *table)
{
  for (guint i = 0; i < table->tokens->len; i++)
    if (!tmap_table_get_token (table, i)->is_off && *tmap_table_get_token (table, i)->origin.text != '\0')
      return TRUE;
  return FALSE;
}

gboolean
tmap_cast_is_hidden (const TmapTable *table, const TmapToken *token)
{
  const TmapToken *known = tmap_table_find_token (table, token);
  return known == NULL || !tmap_table_shows (table, known);
}

const char *
tmap_cast_get_detail (const TmapTable *table, const TmapToken *token, const char *verb, gboolean with_hidden)
{
  const char *hidden =
      with_hidden ? tmap_details_get_value (table->hidden_details, verb, token->name, token->origin) : "";
  if (tmap_cast_is_hidden (table, token) || (*hidden != '\0' && g_str_equal (verb, TMAP_DETAIL_HEALTH)))
    return hidden;
  return tmap_details_get_value (table->details, verb, token->name, token->origin);
}

gboolean
tmap_cast_has_condition (const TmapTable *table, const TmapToken *token, const char *condition)
{
  g_auto (GStrv) conditions = g_strsplit (tmap_cast_get_detail (table, token, TMAP_DETAIL_MARK, TRUE), ", ", -1);
  return g_strv_contains ((const char *const *) conditions, condition);
}

const char *
tmap_cast_get_player (const TmapTable *table, const TmapToken *token)
{
  const char *named = tmap_cast_get_detail (table, token, TMAP_DETAIL_PLAYER, TRUE);
  /* The holder follows changes of nick, but of a guest's token it is only the client that moves it. */
  if (*named != '\0' && (*token->holder == '\0' || !g_str_equal (tmap_mark_from_nick (named).text, token->origin.text)))
    return named;
  return *token->holder != '\0' ? token->holder : NULL;
}

gboolean
tmap_cast_is_of_group (const TmapToken *token, const char *group)
{
  static const char *const plurals[][2] = { { "", "" },     { "", "s" },    { "", "es" },
                                            { "f", "ves" }, { "y", "ies" }, { "man", "men" } };
  g_autofree char *stem = tmap_token_dup_stem (token);
  for (gsize i = 0; *tmap_token_get_number (token) != '\0' && i < G_N_ELEMENTS (plurals); i++)
    if (g_str_has_suffix (stem, plurals[i][0]))
      {
        g_autofree char *plural =
            g_strdup_printf ("%.*s%s", (int) (strlen (stem) - strlen (plurals[i][0])), stem, plurals[i][1]);
        if (tmap_token_compare_names (plural, group) == 0)
          return TRUE;
      }
  return FALSE;
}

gboolean
tmap_cast_shares_turn (const TmapToken *token, const TmapTurn *turn)
{
  return tmap_token_compare_names (token->name, turn->name) == 0 || tmap_cast_is_of_group (token, turn->name);
}

GArray *
tmap_cast_list_turns (const TmapTable *table, gboolean with_hidden, int *round)
{
  const char *told = tmap_details_get_value (table->details, TMAP_DETAIL_TURN, TMAP_TURN_SUBJECT, TMAP_ORIGIN_OWNER);
  const char *all =
      tmap_details_get_value (table->hidden_details, TMAP_DETAIL_TURN, TMAP_TURN_SUBJECT, TMAP_ORIGIN_OWNER);
  g_autoptr (GArray) known = tmap_order_parse (told);
  GArray *turns = tmap_order_parse (with_hidden && *all != '\0' ? all : told);
  TmapTurn up = { 0 };
  *round = known->len > 0;
  if (known->len > 0)
    tmap_next_parse (tmap_details_get_value (table->details, TMAP_DETAIL_NEXT, TMAP_NEXT_SUBJECT, TMAP_ORIGIN_ANYONE),
                     &up, round);
  for (guint i = 0; i < turns->len; i++)
    {
      TmapTurn *turn = &g_array_index (turns, TmapTurn, i);
      turn->is_hidden = TRUE;
      for (guint j = 0; j < known->len; j++)
        turn->is_hidden &= tmap_token_compare_names (turn->name, g_array_index (known, TmapTurn, j).name) != 0;
      turn->is_up = !turn->is_hidden && tmap_token_compare_names (turn->name, up.name) == 0;
    }
  return turns;
}

static void
append_field (GString *text, const char *value, const char *suffix)
{
  if (*value != '\0')
    g_string_append_printf (text, ", %s%s", value, suffix);
}

char *
tmap_cast_describe (const TmapTable *table, const TmapToken *token, const char *owner, gboolean with_hidden)
{
  g_autofree char *cell = tmap_cell_dup_name (token->cell);
  GString *text = g_string_new (token->name);
  g_string_append_printf (text, " at %s", cell);
  append_field (text, token->color, "");
  if (token->side > 1)
    g_string_append_printf (text, ", size %d", token->side);
  append_field (text, tmap_cast_get_detail (table, token, TMAP_DETAIL_ART, with_hidden), "");
  const char *health = tmap_cast_get_detail (table, token, TMAP_DETAIL_HEALTH, with_hidden);
  gboolean is_hidden = tmap_cast_is_hidden (table, token);
  gboolean is_told = is_hidden || g_str_equal (health, tmap_cast_get_detail (table, token, TMAP_DETAIL_HEALTH, FALSE));
  append_field (text, health, is_told ? " health" : " health (kept from the players)");
  append_field (text, tmap_cast_get_detail (table, token, TMAP_DETAIL_MARK, with_hidden), "");
  const char *player = *token->origin.text == '\0' ? owner : tmap_cast_get_player (table, token);
  gboolean is_given = *tmap_cast_get_detail (table, token, TMAP_DETAIL_PLAYER, with_hidden) != '\0';
  if (is_hidden)
    g_string_append (text, " (hidden)");
  else if (player != NULL)
    g_string_append_printf (text, " (%s by %s)", is_given ? "played" : "placed", player);
  return g_string_free (text, FALSE);
}
