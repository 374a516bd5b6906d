#include "table/token.h"

#include "base/error.h"
#include "base/text.h"
#include "map/cell-name.h"
#include "table/pack.h"

#include <string.h>

#define QUOTED_CHARS 40
#define MOST_ROW_BYTES 320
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
  g_autofree char *quoted = tmap_text_clean (name, QUOTED_CHARS);
  if (g_utf8_strlen (clean, -1) > TMAP_MAX_TOKEN_NAME_CHARS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the name '%s' is longer than the limit of %d characters", quoted,
                      TMAP_MAX_TOKEN_NAME_CHARS);
  if (*clean == '\0' || !g_str_equal (clean, name) || strstr (name, "  ") != NULL)
    return tmap_fail (error, TMAP_ERROR_INVALID,
                      "'%s' cannot name a token; expected plain words with single spaces between them", quoted);
  g_strlcpy (token->name, name, sizeof token->name);
  return TRUE;
}

static gboolean
find_rgb (const char *color, guint32 *rgb)
{
  for (gsize i = 0; i < G_N_ELEMENTS (colors); i++)
    if (g_str_equal (colors[i].name, color))
      {
        *rgb = colors[i].rgb;
        return TRUE;
      }
  if (*color != '#' || strlen (color) != 7 || strspn (color + 1, "0123456789abcdef") != 6)
    return FALSE;
  *rgb = (guint32) g_ascii_strtoull (color + 1, NULL, 16);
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
  if (find_rgb (lower, &rgb))
    {
      g_strlcpy (token->color, lower, sizeof token->color);
      return TRUE;
    }
  g_auto (GStrv) names = tmap_token_list_colors ();
  g_autofree char *list = g_strjoinv (", ", names);
  g_autofree char *quoted = tmap_text_clean (color, QUOTED_CHARS);
  return tmap_fail (error, TMAP_ERROR_INVALID, "'%s' is not a colour; expected #rrggbb or one of %s", quoted, list);
}

TmapColor
tmap_token_get_color (const TmapToken *token)
{
  guint32 rgb = 0, hash = 0;
  if (find_rgb (token->color, &rgb))
    return OPAQUE | rgb;
  for (const char *p = token->name; *p != '\0'; p = g_utf8_next_char (p))
    hash = hash * 31 + g_unichar_tolower (g_utf8_get_char (p));
  return OPAQUE | colors[hash % N_DEFAULT_COLORS].rgb;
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
  return g_ucs4_to_utf8 (initials, G_N_ELEMENTS (initials), NULL, NULL, NULL);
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
  g_string_append_printf (text, " (move %u%s%s)", token->move, *token->origin.text != '\0' ? " @" : "",
                          token->origin.text);
}

static GRegex *
new_pattern (void)
{
  return g_regex_new ("^(.+) (?:off|at ([a-zA-Z]+[0-9]+)(?:, ([#\\w]+))?(?:, size ([0-9]{1,9}))?) "
                      "\\(move ([0-9]{1,9})(?: @([a-z]{6}))?\\)$",
                      G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0, NULL);
}

static gboolean
parse_with (const GRegex *pattern, const char *text, TmapToken *token, GError **error)
{
  g_auto (GStrv) parts = tmap_pack_match (pattern, text);
  *token = (TmapToken){ .side = 1, .is_off = parts != NULL && *parts[2] == '\0' };
  if (parts == NULL || (!token->is_off && !tmap_cell_parse (parts[2], &token->cell)))
    return tmap_fail (error, TMAP_ERROR_INVALID, "a token is damaged; expected NAME at CELL (move N)");
  if (*parts[4] != '\0')
    token->side = (int) g_ascii_strtoull (parts[4], NULL, 10);
  if (token->side < 1 || token->side > TMAP_MAX_TOKEN_SIDE_CELLS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "a token's size is %d; expected 1 to the limit of %d", token->side,
                      TMAP_MAX_TOKEN_SIDE_CELLS);
  token->move = (guint32) g_ascii_strtoull (parts[5], NULL, 10);
  g_strlcpy (token->origin.text, parts[6], sizeof token->origin.text);
  return tmap_token_set_name (token, parts[1], error)
         && (*parts[3] == '\0' || tmap_token_set_color (token, parts[3], error));
}

gboolean
tmap_token_parse (const char *text, TmapToken *token, GError **error)
{
  g_autoptr (GRegex) pattern = new_pattern ();
  return parse_with (pattern, text, token, error);
}

char *
tmap_tokens_pack (const TmapTable *table)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < table->tokens->len; i++)
    {
      const TmapToken *token = tmap_table_get_token (table, i);
      g_string_append_printf (text, "%c%s ", token->by_owner ? '!' : '=', token->holder);
      tmap_token_append (token, text);
      g_string_append_c (text, '\n');
    }
  return tmap_pack (text->str, text->len);
}

gboolean
tmap_tokens_unpack (TmapTable *table, const char *packed, GError **error)
{
  gsize size = 0;
  g_autofree char *text = tmap_unpack (packed, (gsize) TMAP_MAX_KNOWN_TOKENS * MOST_ROW_BYTES, &size, error);
  g_autoptr (GRegex) pattern = new_pattern ();
  int n_rows = 0;
  for (char *row = text, *end = NULL; row != NULL && *row != '\0'; row = end + 1)
    {
      char *space = strchr (row, ' ');
      end = strchr (row, '\n');
      if (++n_rows > TMAP_MAX_KNOWN_TOKENS)
        return tmap_fail (error, TMAP_ERROR_LIMIT, "there are more tokens than the limit of %d", TMAP_MAX_KNOWN_TOKENS);
      if (end == NULL || space == NULL || space == row || space > end)
        return tmap_fail (error, TMAP_ERROR_INVALID, "the list of tokens is damaged; expected one token a line");
      *space = *end = '\0';
      TmapToken token;
      if (!parse_with (pattern, space + 1, &token, error))
        return FALSE;
      token.by_owner = *row == '!';
      g_strlcpy (token.holder, row + 1, sizeof token.holder);
      tmap_table_put_token (table, &token);
    }
  return text != NULL;
}
