#include "table/rules/state.h"

#include "base/error.h"
#include "base/text.h"
#include "table/pack.h"
#include "table/rules/names.h"
#include "table/values.h"

#include <string.h>

/* Hidden: what the players are to get of the health of a token that is itself hidden, once it is shown. */
#define DETAIL_SECRECY "secrecy"
#define TENTHS 10

static const char *const secrecies[] = { "", "", [TMAP_SECRECY_SHOWN] = "shown", [TMAP_SECRECY_BAR] = "bar" };

static TmapDetail
get_detail (const TmapTable *table, const TmapToken *token, const char *verb)
{
  TmapDetail detail = tmap_detail_make (verb, token->name, token->origin);
  g_strlcpy (detail.value, tmap_cast_get_detail (table, token, verb, TRUE), sizeof detail.value);
  return detail;
}

static TmapSecrecy
get_secrecy (const TmapTable *table, const TmapToken *token)
{
  const char *wanted = tmap_details_get_value (table->hidden_details, DETAIL_SECRECY, token->name, token->origin);
  if (tmap_cast_is_hidden (table, token))
    return *wanted == '\0'                                     ? TMAP_SECRECY_HIDDEN
           : g_str_equal (wanted, secrecies[TMAP_SECRECY_BAR]) ? TMAP_SECRECY_BAR
                                                               : TMAP_SECRECY_SHOWN;
  if (*tmap_details_get_value (table->hidden_details, TMAP_DETAIL_HEALTH, token->name, token->origin) == '\0')
    return TMAP_SECRECY_SHOWN;
  return *tmap_cast_get_detail (table, token, TMAP_DETAIL_HEALTH, FALSE) != '\0' ? TMAP_SECRECY_BAR
                                                                                 : TMAP_SECRECY_HIDDEN;
}

TmapState
tmap_state_get (const TmapTable *table, const TmapToken *token)
{
  return (TmapState){ get_detail (table, token, TMAP_DETAIL_ART), get_detail (table, token, TMAP_DETAIL_MARK),
                      get_detail (table, token, TMAP_DETAIL_PLAYER), get_detail (table, token, TMAP_DETAIL_HEALTH),
                      get_secrecy (table, token) };
}

static gboolean
set_detail (TmapDraft *draft, gboolean is_hidden, const TmapToken *token, const char *verb, const char *value,
            GError **error)
{
  return tmap_draft_set_detail (draft, is_hidden, tmap_detail_make (verb, token->name, token->origin), value, error);
}

static char *
dup_told_health (const TmapState *state)
{
  TmapHealth health;
  if (state->secrecy != TMAP_SECRECY_BAR || !tmap_health_parse (state->health.value, &health))
    return g_strdup (state->secrecy == TMAP_SECRECY_HIDDEN ? "" : state->health.value);
  int n_tenths = (TENTHS * MIN (health.now, health.most) + health.most - 1) / health.most;
  return tmap_health_write ((TmapHealth){ n_tenths * 100 / TENTHS, 100, TRUE });
}

gboolean
tmap_state_set (TmapDraft *draft, const TmapToken *token, const TmapState *state, GError **error)
{
  gboolean is_hidden = tmap_cast_is_hidden (draft->table, token);
  gboolean keeps_health = is_hidden || state->secrecy == TMAP_SECRECY_HIDDEN || state->secrecy == TMAP_SECRECY_BAR;
  g_autofree char *told = dup_told_health (state);
  return set_detail (draft, is_hidden, token, TMAP_DETAIL_ART, state->art.value, error)
         && set_detail (draft, is_hidden, token, TMAP_DETAIL_MARK, state->mark.value, error)
         && set_detail (draft, is_hidden, token, TMAP_DETAIL_PLAYER, state->player.value, error)
         && set_detail (draft, TRUE, token, TMAP_DETAIL_HEALTH, keeps_health ? state->health.value : "", error)
         && (is_hidden ? set_detail (draft, TRUE, token, DETAIL_SECRECY, secrecies[state->secrecy], error)
                       : set_detail (draft, FALSE, token, TMAP_DETAIL_HEALTH, told, error));
}

void
tmap_state_forget (TmapDraft *draft, const TmapToken *token)
{
  static const char *const verbs[] = { TMAP_DETAIL_ART, TMAP_DETAIL_MARK, TMAP_DETAIL_PLAYER, TMAP_DETAIL_HEALTH,
                                       DETAIL_SECRECY };
  for (gsize i = 0; i < G_N_ELEMENTS (verbs); i++)
    set_detail (draft, TRUE, token, verbs[i], "", NULL);
}

void
tmap_state_note_hidden (TmapDraft *draft, const TmapToken *token)
{
  if (draft->player->has_window)
    return;
  g_autofree char *words = tmap_cast_describe (draft->table, token, NULL, TRUE);
  tmap_draft_note (draft, "%s", words);
}

/* Conditions */

static gboolean
change_conditions (TmapDetail *mark, const char *text, GError **error)
{
  g_autoptr (GPtrArray) conditions = g_ptr_array_new ();
  g_autofree char *lower = g_utf8_strdown (text, -1);
  g_auto (GStrv) had = g_strsplit (mark->value, ", ", -1), changes = g_strsplit_set (lower, " ,", -1);
  for (GStrv word = had; *word != NULL && !g_str_equal (lower, "off"); word++)
    g_ptr_array_add (conditions, *word);
  for (GStrv word = changes; *word != NULL && !g_str_equal (lower, "off"); word++)
    {
      char *condition = *word + strspn (*word, "+-");
      guint index = 0;
      gboolean has = g_ptr_array_find_with_equal_func (conditions, condition, g_str_equal, &index);
      if (has && **word == '-')
        g_ptr_array_remove_index (conditions, index);
      else if (!has && **word != '-' && *condition != '\0')
        g_ptr_array_add (conditions, condition);
    }
  g_ptr_array_add (conditions, NULL);
  g_autofree char *value = g_strjoinv (", ", (GStrv) conditions->pdata);
  return tmap_detail_set_value (mark, value, error);
}

gboolean
tmap_rule_mark (TmapDraft *draft, const TmapPlay *play, GError **error)
{
  g_autoptr (GArray) tokens = tmap_names_find (draft, play, TMAP_NAMING_START | TMAP_NAMING_PLURAL, error);
  for (guint i = 0; tokens != NULL && i < tokens->len; i++)
    {
      const TmapToken *token = &g_array_index (tokens, TmapToken, i);
      TmapState state = tmap_state_get (draft->table, token);
      TmapDetail had = state.mark;
      if (!change_conditions (&state.mark, play->text != NULL ? play->text : "off", error)
          || !tmap_state_set (draft, token, &state, error))
        return FALSE;
      g_autofree char *words = tmap_detail_describe (&had);
      if (g_str_equal (had.value, state.mark.value))
        tmap_draft_note (draft, "nothing changes: %s", words);
      else if (tmap_cast_is_hidden (draft->table, token))
        tmap_state_note_hidden (draft, token);
    }
  return tokens != NULL;
}

/* Health */

static gboolean
change_health (TmapDetail *detail, const char *text, GError **error)
{
  TmapHealth health = { 0 };
  gboolean has = tmap_health_parse (detail->value, &health);
  if (g_ascii_strcasecmp (text, "off") == 0)
    return tmap_detail_set_value (detail, "", error);
  const char *p = text;
  int sign = tmap_take_text (&p, "+") ? 1 : tmap_take_text (&p, "-") ? -1 : 0;
  guint64 number = 0, most = 0;
  g_autofree char *quoted = tmap_text_quote (text);
  if (!tmap_take_number (&p, 8, &number)
      || (sign == 0 && tmap_take_text (&p, "/") && (!tmap_take_number (&p, 8, &most) || most == 0)) || *p != '\0')
    return tmap_fail (error, TMAP_ERROR_USAGE,
                      "found '%s'; expected health such as 40/59, a change such as -7 or +5, or off", quoted);
  if (!has && most == 0 && (sign != 0 || number == 0))
    return tmap_fail (error, TMAP_ERROR_USAGE, "%s has no health yet; give it some first, as in hp %s 20/20",
                      detail->subject, detail->subject);
  if (sign != 0)
    health.now = CLAMP (health.now + sign * (int) number, 0, MAX (health.now, health.most));
  else
    health = (TmapHealth){ (int) number, most > 0 ? (int) most : has ? health.most : (int) number };
  g_autofree char *value = tmap_health_write (health);
  return tmap_detail_set_value (detail, value, error);
}

gboolean
tmap_rule_health (TmapDraft *draft, const TmapPlay *play, GError **error)
{
  if (play->secrecy != TMAP_SECRECY_AS_IT_IS && !tmap_draft_check_owner (draft, "keep health from the players", error))
    return FALSE;
  g_autoptr (GArray) tokens = tmap_names_find (draft, play, TMAP_NAMING_START | TMAP_NAMING_PLURAL, error);
  for (guint i = 0; tokens != NULL && i < tokens->len; i++)
    {
      const TmapToken *token = &g_array_index (tokens, TmapToken, i);
      TmapState state = tmap_state_get (draft->table, token);
      if (!draft->is_owners && state.secrecy != TMAP_SECRECY_SHOWN)
        return tmap_fail (error, TMAP_ERROR_USAGE, "the table's owner keeps the health of %s", token->name);
      if (play->secrecy != TMAP_SECRECY_AS_IT_IS)
        state.secrecy = play->secrecy;
      if (!change_health (&state.health, play->text != NULL ? play->text : "+0", error)
          || !tmap_state_set (draft, token, &state, error))
        return FALSE;
      if (tmap_cast_is_hidden (draft->table, token) || state.secrecy != TMAP_SECRECY_SHOWN)
        tmap_state_note_hidden (draft, token);
    }
  return tokens != NULL;
}
