#include "table/token.h"

#include "base/error.h"
#include "base/text.h"
#include "map/cell-name.h"
#include "table/pack.h"

#include <string.h>

#define MOST_ROW_BYTES 320
#define MOST_DIGITS 3
#define OPAQUE 0xff000000u

/* A token with no colour of its own takes one of the first few. */
#define N_DEFAULT_COLORS 8
static const struct
{
  const char *name;
  guint32 rgb;
} colors[] = {
  { "red", 0xd83434 },     { "blue", 0x2f6fe0 },   { "green", 0x2c9a44 }, { "yellow", 0xf4d13c },
  { "purple", 0x8e4ad0 },  { "orange", 0xf08a24 }, { "cyan", 0x3cc8dc },  { "pink", 0xf48cba },
  { "magenta", 0xd032b8 }, { "teal", 0x188a86 },   { "brown", 0x86562e }, { "gold", 0xd8a822 },
  { "white", 0xf4f4f4 },   { "grey", 0x84888e },   { "gray", 0x84888e },  { "black", 0x202024 },
};

gboolean
tmap_token_set_name (TmapToken *token, const char *name, GError **error)
{
  g_autofree char *clean = g_strstrip (tmap_text_clean (name, 0));
  g_autofree char *quoted = tmap_text_quote (name);
  if (g_utf8_strlen (clean, -1) > TMAP_MAX_TOKEN_NAME_CHARS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the name '%s' is longer than the limit of %d characters", quoted,
                      TMAP_MAX_TOKEN_NAME_CHARS);
  if (*clean == '\0' || !g_str_equal (clean, name) || strstr (name, "  ") != NULL)
    return tmap_fail (error, TMAP_ERROR_INVALID,
                      "'%s' cannot name a token; expected plain words with single spaces between them", quoted);
  g_strlcpy (token->name, name, sizeof token->name);
  return TRUE;
}

gboolean
tmap_color_find (const char *name, TmapColor *color)
{
  for (gsize i = 0; i < G_N_ELEMENTS (colors); i++)
    if (g_str_equal (colors[i].name, name))
      {
        *color = OPAQUE | colors[i].rgb;
        return TRUE;
      }
  if (*name != '#' || strlen (name) != 7 || strspn (name + 1, "0123456789abcdef") != 6)
    return FALSE;
  *color = OPAQUE | (guint32) g_ascii_strtoull (name + 1, NULL, 16);
  return TRUE;
}

GStrv
tmap_token_list_colors (void)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  for (gsize i = 0; i < G_N_ELEMENTS (colors); i++)
    g_strv_builder_add (names, colors[i].name);
  return g_strv_builder_end (names);
}

gboolean
tmap_token_set_color (TmapToken *token, const char *color, GError **error)
{
  g_autofree char *lower = g_ascii_strdown (color, -1);
  guint32 rgb = 0;
  if (tmap_color_find (lower, &rgb))
    {
      g_strlcpy (token->color, lower, sizeof token->color);
      return TRUE;
    }
  g_auto (GStrv) names = tmap_token_list_colors ();
  g_autofree char *list = g_strjoinv (", ", names);
  g_autofree char *quoted = tmap_text_quote (color);
  return tmap_fail (error, TMAP_ERROR_INVALID, "'%s' is not a colour; expected #rrggbb or one of %s", quoted, list);
}

TmapColor
tmap_token_get_color (const TmapToken *token)
{
  guint32 rgb = 0, hash = 0;
  if (tmap_color_find (token->color, &rgb))
    return rgb;
  for (const char *p = token->name; *p != '\0'; p = g_utf8_next_char (p))
    hash = hash * 31 + g_unichar_tolower (g_utf8_get_char (p));
  return OPAQUE | colors[hash % N_DEFAULT_COLORS].rgb;
}

const char *
tmap_token_get_number (const TmapToken *token)
{
  const char *end = token->name + strlen (token->name), *start = end;
  while (start > token->name && g_ascii_isdigit (start[-1]))
    start--;
  return start > token->name && end - start <= MOST_DIGITS ? start : end;
}

char *
tmap_token_dup_stem (const TmapToken *token)
{
  return g_strchomp (g_strndup (token->name, tmap_token_get_number (token) - token->name));
}

char *
tmap_token_dup_initials (const TmapToken *token)
{
  gunichar initials[2] = { 0 }, before = ' ';
  int n_initials = 0;
  for (const char *p = token->name; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);
      if (g_unichar_ismark (c) || c == '\'')
        continue;
      gboolean starts_word = !g_unichar_isalnum (before) || (g_unichar_isdigit (c) && !g_unichar_isdigit (before))
                             || (g_unichar_isupper (c) && g_unichar_islower (before));
      /* The last word tells "orc guard 1" from "orc guard 2". */
      if (g_unichar_isalnum (c) && starts_word)
        initials[n_initials++ > 0] = g_unichar_toupper (c);
      before = c;
    }
  if (n_initials == 0)
    initials[0] = g_utf8_get_char (token->name);
  const char *number = n_initials > 1 ? tmap_token_get_number (token) : "";
  g_autofree char *letters = g_ucs4_to_utf8 (initials, *number != '\0' ? 1 : 2, NULL, NULL, NULL);
  return g_strconcat (letters, number, NULL);
}

int
tmap_token_compare_names (const char *a, const char *b)
{
  for (;; a = g_utf8_next_char (a), b = g_utf8_next_char (b))
    {
      int order = (int) g_unichar_tolower (g_utf8_get_char (a)) - (int) g_unichar_tolower (g_utf8_get_char (b));
      if (order != 0 || *a == '\0')
        return order;
    }
}

int
tmap_token_compare (const TmapToken *a, const TmapToken *b)
{
  int order = tmap_token_compare_names (a->name, b->name);
  return order != 0 ? order : strcmp (a->origin.text, b->origin.text);
}

gboolean
tmap_token_is_held_by (const TmapToken *token, const char *nick)
{
  return *token->holder != '\0' && g_ascii_strncasecmp (token->holder, nick, sizeof token->holder - 1) == 0;
}

/* Text */

void
tmap_token_append (const TmapToken *token, GString *text)
{
  g_autofree char *cell = tmap_cell_dup_name (token->cell);
  g_string_append_printf (text, token->is_off ? "%s off" : "%s at ", token->name);
  if (!token->is_off)
    g_string_append (text, cell);
  if (!token->is_off && *token->color != '\0')
    g_string_append_printf (text, ", %s", token->color);
  if (!token->is_off && token->side > 1)
    g_string_append_printf (text, ", size %d", token->side);
  tmap_counter_append (text, "move", token->move, token->origin);
}

/* A name may hold any of the words that follow it, so it ends at the last that could. Cuts @text there. */
static GStrv
cut_fields (char *text, TmapToken *token)
{
  token->is_off = g_str_has_suffix (text, " off");
  char *end = token->is_off ? text + strlen (text) - strlen (" off") : g_strrstr (text, " at ");
  g_auto (GStrv) fields = end != NULL ? g_strsplit (end + strlen (" at "), ", ", -1) : NULL;
  if (end == NULL || (!token->is_off && (fields[0] == NULL || !tmap_cell_parse (fields[0], &token->cell))))
    return NULL;
  *end = '\0';
  return g_steal_pointer (&fields);
}

gboolean
tmap_token_parse (const char *text, TmapToken *token, gboolean *is_newer, GError **error)
{
  *token = (TmapToken){ .side = 1 };
  g_autofree char *name = tmap_counter_cut (text, "move", &token->move, &token->origin);
  g_auto (GStrv) fields = name != NULL ? cut_fields (name, token) : NULL;
  if (fields == NULL)
    return tmap_fail (error, TMAP_ERROR_INVALID, "a token is damaged; expected NAME at CELL (move N)");
  for (int i = 1; !token->is_off && fields[i] != NULL; i++)
    {
      const char *p = fields[i];
      guint64 side = 0;
      if (!tmap_take_text (&p, "size ") || !tmap_take_number (&p, 9, &side))
        *is_newer |= !tmap_token_set_color (token, fields[i], NULL);
      else if ((token->side = (int) side) < 1 || side > TMAP_MAX_TOKEN_SIDE_CELLS)
        return tmap_fail (error, TMAP_ERROR_LIMIT, "a token's size is %d; expected 1 to the limit of %d", token->side,
                          TMAP_MAX_TOKEN_SIDE_CELLS);
    }
  return tmap_token_set_name (token, name, error);
}

/* Lists */

static int
compare (gconstpointer a, gconstpointer b)
{
  return tmap_token_compare (a, b);
}

TmapToken *
tmap_tokens_find (GArray *tokens, const TmapToken *like)
{
  return tmap_sorted_find (tokens, like, compare);
}

void
tmap_tokens_put (GArray *tokens, const TmapToken *token)
{
  tmap_sorted_put (tokens, token, compare);
}

char *
tmap_tokens_pack (const GArray *tokens)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < tokens->len; i++)
    {
      const TmapToken *token = &g_array_index (tokens, TmapToken, i);
      g_string_append_printf (text, "%c%s ", token->by_owner ? '!' : '=', token->holder);
      tmap_token_append (token, text);
      g_string_append_c (text, '\n');
    }
  return tokens->len > 0 ? tmap_pack (text->str, text->len) : NULL;
}

gboolean
tmap_tokens_unpack (GArray *tokens, const char *packed, GError **error)
{
  g_auto (GStrv) rows = tmap_unpack_rows (packed, TMAP_MAX_KNOWN_TOKENS, MOST_ROW_BYTES, "tokens", error);
  for (GStrv row = rows; row != NULL && *row != NULL; row++)
    {
      const char *space = *row + strcspn (*row, " ");
      TmapToken token;
      if (!tmap_token_parse (space > *row && *space != '\0' ? space + 1 : "", &token, &(gboolean){ FALSE }, error))
        return FALSE;
      token.by_owner = **row == '!';
      g_strlcpy (token.holder, *row + 1, MIN (sizeof token.holder, (gsize) (space - *row)));
      tmap_tokens_put (tokens, &token);
    }
  return rows != NULL;
}
