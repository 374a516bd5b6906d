#include "table/rules/names.h"

#include "base/error.h"
#include "base/text.h"
#include "map/cell-name.h"
#include "table/take.h"

#include <string.h>

#define MOST_LISTED 6
#define LEAST_SIMILAR_CHARS 3

gboolean
tmap_names_check_mover (const TmapDraft *draft, const TmapToken *token, GError **error)
{
  const char *guest = draft->player->guest, *player = tmap_cast_get_player (draft->table, token);
  if (guest != NULL && (player == NULL || g_ascii_strcasecmp (player, guest) != 0))
    return tmap_fail (error, TMAP_ERROR_INVALID, "only %s%sthe table's owner can move %s", player != NULL ? player : "",
                      player != NULL ? " and " : "", token->name);
  TmapToken named = *token;
  if (tmap_table_check_mover (token, tmap_draft_get_sender (draft), NULL))
    return TRUE;
  if (guest != NULL)
    return tmap_fail (error, TMAP_ERROR_INVALID,
                      "%s was not placed through %s's client, so only the owner's can move it", token->name,
                      draft->player->nick);
  if (*named.holder == '\0' && player != NULL)
    g_strlcpy (named.holder, player, sizeof named.holder);
  return tmap_table_check_mover (&named, tmap_draft_get_sender (draft), error);
}

/* The owner may move any token, but has only those without an origin. */
static gboolean
is_own (const TmapDraft *draft, const TmapToken *token)
{
  const char *player = tmap_cast_get_player (draft->table, token);
  if (draft->is_owners)
    return *token->origin.text == '\0';
  return tmap_names_check_mover (draft, token, NULL)
         && (draft->player->guest != NULL || player == NULL || g_ascii_strcasecmp (player, draft->player->nick) == 0);
}

/* Ways in which a name can mean a token */

static char *
dup_folded (const char *name, gboolean keeps_spaces)
{
  GString *folded = g_string_new (NULL);
  for (; *name != '\0'; name = g_utf8_next_char (name))
    if (*name != ' ' || keeps_spaces)
      g_string_append_unichar (folded, g_unichar_tolower (g_utf8_get_char (name)));
  return g_string_free (folded, FALSE);
}

static gboolean
is_name (const TmapToken *token, const char *name, TmapNaming naming)
{
  return tmap_token_compare_names (token->name, name) == 0;
}

static gboolean
is_run_together (const TmapToken *token, const char *name, TmapNaming naming)
{
  g_autofree char *a = dup_folded (token->name, FALSE), *b = dup_folded (name, FALSE);
  return *tmap_token_get_number (token) != '\0' && g_str_equal (a, b);
}

/* "Al" is a name for a new token, and not the label of the Ancient Lich. */
static gboolean
is_label (const TmapToken *token, const char *name, TmapNaming naming)
{
  g_autofree char *label = tmap_token_dup_initials (token);
  gboolean needs_capitals = (naming & TMAP_NAMING_NEW) != 0 && *tmap_token_get_number (token) == '\0';
  return needs_capitals ? g_str_equal (label, name) : tmap_token_compare_names (label, name) == 0;
}

static gboolean
is_plural (const TmapToken *token, const char *name, TmapNaming naming)
{
  g_autofree char *stem = tmap_token_dup_stem (token);
  return (naming & TMAP_NAMING_PLURAL) != 0 && tmap_cast_is_of_group (token, name)
         && tmap_token_compare_names (stem, name) != 0;
}

static gboolean
is_start (const TmapToken *token, const char *name, TmapNaming naming)
{
  g_autofree char *whole = dup_folded (token->name, TRUE), *start = dup_folded (name, TRUE);
  return (naming & TMAP_NAMING_START) != 0 && g_str_has_prefix (whole, start);
}

static gboolean
is_start_of_word (const TmapToken *token, const char *name, TmapNaming naming)
{
  g_autofree char *whole = dup_folded (token->name, TRUE), *start = dup_folded (name, TRUE);
  g_autofree char *word = g_strconcat (" ", start, NULL);
  return (naming & TMAP_NAMING_START) != 0 && strstr (whole, word) != NULL;
}

typedef gboolean Way (const TmapToken *token, const char *name, TmapNaming naming);
static Way *const ways[] = {
  is_name, is_run_together, is_label, is_plural, is_start, is_start_of_word,
};

/* One letter wrong, missing or extra, or two swapped. */
static gboolean
is_one_slip (const char *first, const char *second)
{
  const char *a = first, *b = second;
  for (; *a != '\0' && g_utf8_get_char (a) == g_utf8_get_char (b); a = g_utf8_next_char (a))
    b = g_utf8_next_char (b);
  const char *past_a = *a != '\0' ? g_utf8_next_char (a) : a, *past_b = *b != '\0' ? g_utf8_next_char (b) : b;
  if (g_ascii_isdigit (*a) || g_ascii_isdigit (*b))
    return FALSE;
  return g_str_equal (past_a, past_b) || g_str_equal (past_a, b) || g_str_equal (a, past_b)
         || (*past_a != '\0' && *past_b != '\0' && g_utf8_get_char (a) == g_utf8_get_char (past_b)
             && g_utf8_get_char (b) == g_utf8_get_char (past_a)
             && g_str_equal (g_utf8_next_char (past_a), g_utf8_next_char (past_b)));
}

const char *
tmap_names_find_similar (const TmapDraft *draft, const char *name)
{
  g_autoptr (GPtrArray) tokens = tmap_cast_list (draft->table, draft->is_owners);
  g_autofree char *typed = dup_folded (name, FALSE);
  for (guint i = 0; i < tokens->len && g_utf8_strlen (typed, -1) >= LEAST_SIMILAR_CHARS; i++)
    {
      const TmapToken *token = tokens->pdata[i];
      g_autofree char *known = dup_folded (token->name, FALSE), *stem = tmap_token_dup_stem (token);
      g_autofree char *group = dup_folded (stem, FALSE), *plural = g_strconcat (group, "s", NULL);
      if (is_one_slip (known, typed) || is_one_slip (group, typed)
          || (*tmap_token_get_number (token) != '\0' && is_one_slip (plural, typed)))
        return token->name;
    }
  return NULL;
}

/* Finding */

static void
narrow_to_own (const TmapDraft *draft, GArray *found)
{
  guint n_own = 0;
  for (guint i = 0; i < found->len; i++)
    n_own += is_own (draft, &g_array_index (found, TmapToken, i));
  for (guint i = found->len; n_own > 0 && i-- > 0;)
    if (!is_own (draft, &g_array_index (found, TmapToken, i)))
      g_array_remove_index (found, i);
}

static gpointer
refuse_several (const GArray *found, const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);
  for (guint i = 0; i < MIN (found->len, MOST_LISTED); i++)
    g_string_append_printf (names, "%s%s",
                            i == 0               ? ""
                            : i + 1 < found->len ? ", "
                                                 : " or ",
                            g_array_index (found, TmapToken, i).name);
  g_string_append (names, found->len > MOST_LISTED ? " or another" : "");
  if (name == NULL)
    return tmap_fail_null (error, TMAP_ERROR_USAGE, "name the token: %s", names->str);
  return tmap_fail_null (error, TMAP_ERROR_USAGE, "'%s' could be %s", name, names->str);
}

static gpointer
refuse_unknown (const TmapDraft *draft, const char *name, GError **error)
{
  const char *prefix = draft->player->guest != NULL ? "!" : "\\tilemap ";
  if (name == NULL)
    return tmap_fail_null (error, TMAP_ERROR_USAGE, "you have no token here; %stoken NAME CELL places one", prefix);
  g_autofree char *quoted = tmap_text_quote (name);
  const char *similar = tmap_names_find_similar (draft, name);
  if (similar != NULL)
    return tmap_fail_null (error, TMAP_ERROR_INVALID, "there is no token '%s'; did you mean %s?", quoted, similar);
  return tmap_fail_null (error, TMAP_ERROR_INVALID, "there is no token '%s'; %stokens lists them", quoted, prefix);
}

GArray *
tmap_names_find (const TmapDraft *draft, const TmapPlay *play, TmapNaming naming, GError **error)
{
  g_autoptr (GPtrArray) tokens = tmap_cast_list (draft->table, draft->is_owners);
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (TmapToken));
  Way *way = is_name;
  gsize n_ways = play->name == NULL || play->origin != NULL ? 1 : G_N_ELEMENTS (ways);
  for (gsize n_tried = 0; found->len == 0 && n_tried < n_ways; n_tried++)
    for (guint i = 0; i < tokens->len; i++)
      {
        const TmapToken *token = tokens->pdata[i];
        way = ways[n_tried];
        if (play->name == NULL ? is_own (draft, token)
                               : *play->name != '\0' && way (token, play->name, naming)
                                     && (play->origin == NULL || g_str_equal (play->origin, token->origin.text)))
          g_array_append_val (found, *token);
      }
  if (found->len == 0 && ((naming & TMAP_NAMING_NEW) == 0 || play->name == NULL || play->origin != NULL))
    return refuse_unknown (draft, play->name, error);

  /* Two players who place one name at the same moment each get a token, so a player's own comes first. */
  gboolean is_exact = way == is_name && play->name != NULL;
  if (is_exact || (!draft->is_owners && (naming & TMAP_NAMING_ANY) == 0))
    narrow_to_own (draft, found);
  if (is_exact)
    g_array_set_size (found, MIN (found->len, 1));
  if (found->len > 1 && way != is_plural)
    return refuse_several (found, play->name, error);
  for (guint i = 0; (naming & TMAP_NAMING_ANY) == 0 && i < found->len; i++)
    if (!tmap_names_check_mover (draft, &g_array_index (found, TmapToken, i), error))
      return NULL;
  return g_steal_pointer (&found);
}

/* "g3" is a cell, and so is "G3" unless it is a token's label. */
static gboolean
locate_one (const TmapDraft *draft, const char *name, TmapRect *place, GError **error)
{
  gboolean is_cell =
      tmap_area_parse (name, place) && strspn (name, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz") <= 3;
  g_autoptr (GArray) found =
      is_cell && g_ascii_islower (*name) && tmap_area_check (*place, draft->bounds, NULL)
          ? NULL
          : tmap_names_find (draft, &(TmapPlay){ .name = name }, TMAP_NAMING_ANY | (is_cell ? 0 : TMAP_NAMING_START),
                             is_cell ? NULL : error);
  if (found != NULL)
    *place = tmap_token_get_cells (&g_array_index (found, TmapToken, 0));
  return found != NULL || (is_cell && tmap_area_check (*place, draft->bounds, error));
}

gboolean
tmap_names_locate (const TmapDraft *draft, const char *text, TmapRect *places, int n_places, GError **error)
{
  if (n_places == 1)
    return locate_one (draft, text, places, error);
  /* From the right, so that the 3 of "Goblin 3 Aria" goes with the goblin. */
  g_autoptr (GError) failure = NULL;
  for (const char *space = text + strlen (text); (space = g_strrstr_len (text, space - text, " ")) != NULL;)
    {
      g_autofree char *first = g_strndup (text, space - text);
      if (g_ascii_isdigit (space[1]))
        continue;
      g_clear_error (&failure);
      if (locate_one (draft, first, &places[0], &failure) && locate_one (draft, space + 1, &places[1], &failure))
        return TRUE;
    }
  return tmap_fail (error, TMAP_ERROR_USAGE, "%s", failure != NULL ? failure->message : "expected two cells or tokens");
}
