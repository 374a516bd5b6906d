#include "table/typing/phrase.h"

#include "base/error.h"
#include "table/area.h"

#include <string.h>

#define MOST_COLUMN_LETTERS 3
#define MINUS_SIGN 0x2212

void
tmap_typed_clear (TmapTyped *typed)
{
  g_clear_pointer (&typed->words, g_array_unref);
  g_clear_pointer (&typed->texts, g_string_chunk_free);
}

static gboolean
is_dash (const char *text)
{
  return g_unichar_type (g_utf8_get_char (text)) == G_UNICODE_DASH_PUNCTUATION || g_utf8_get_char (text) == MINUS_SIGN;
}

/* Keyboards and phones make dashes of all lengths. */
static char *
dup_with_hyphens (const char *text)
{
  GString *plain = g_string_new (NULL);
  for (; *text != '\0'; text = g_utf8_next_char (text))
    g_string_append_unichar (plain, is_dash (text) ? '-' : g_utf8_get_char (text));
  return g_string_free (plain, FALSE);
}

/* Options */

static const struct
{
  const char *name;
  TmapTakes taker;
  TmapSecrecy secrecy; /* one without this takes a value */
} options[] = {
  { "art", TMAP_TAKES_ART },
  { "count", TMAP_TAKES_COUNT },
  { "hidden", TMAP_TAKES_SECRECY, TMAP_SECRECY_HIDDEN },
  { "shown", TMAP_TAKES_SECRECY, TMAP_SECRECY_SHOWN },
  { "bar", TMAP_TAKES_BAR, TMAP_SECRECY_BAR },
};

/* What follows the dashes of an option, or NULL. "-hidden" as part of a name or a label would tell everyone. */
static const char *
find_option_name (const char *const *word, TmapTakes takes)
{
  const char *name = *word;
  while (is_dash (name))
    name = g_utf8_next_char (name);
  if (name != *word && *name == '\0' && g_strcmp0 (word[1], "hidden") == 0)
    return name;
  gboolean is_sign = (takes & TMAP_TAKES_SIGNS) != 0 && !g_str_has_prefix (*word, "--");
  return name != *word && g_ascii_isalpha (*name) && !is_sign && strchr (name, ' ') == NULL ? name : NULL;
}

/* Moves *@word past any value. */
static gboolean
take_option (TmapTyped *typed, const char *name, const char *const **word, TmapTakes takes, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);
  gsize length = strcspn (name, "=,");
  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    {
      if ((takes & options[i].taker) == 0)
        continue;
      g_string_append_printf (known, "%s--%s", known->len > 0 ? ", " : "; expected ", options[i].name);
      if (strlen (options[i].name) != length || g_ascii_strncasecmp (options[i].name, name, length) != 0)
        continue;
      if (options[i].secrecy != TMAP_SECRECY_AS_IT_IS)
        {
          gboolean is_first = typed->options.secrecy == TMAP_SECRECY_AS_IT_IS;
          typed->options.secrecy = options[i].secrecy;
          return is_first
                 || tmap_fail (error, TMAP_ERROR_USAGE, "--%s cannot go with the option before it", options[i].name);
        }
      const char *value = name[length] == '=' ? name + length + 1 : *++*word;
      if (options[i].taker == TMAP_TAKES_ART)
        return (typed->options.figure = value != NULL ? g_string_chunk_insert (typed->texts, value) : NULL) != NULL
               || tmap_fail (error, TMAP_ERROR_USAGE, "expected a figure, such as wizard, after --art");
      return (value != NULL && tmap_word_parse_number (value, &typed->options.number) && typed->options.number > 0)
             || tmap_fail (error, TMAP_ERROR_USAGE, "expected a number above 0 after --count");
    }
  return tmap_fail (error, TMAP_ERROR_USAGE, "there is no option '%s'%s", **word, known->str);
}

/* Words */

/* A word with a space in it was typed in quotes, and is left whole. */
static void
add_word (TmapTyped *typed, const char *word, TmapTakes takes)
{
  gboolean is_whole = (takes & TMAP_TAKES_PROSE) != 0 || strchr (word, ' ') != NULL;
  g_auto (GStrv) parts = g_strsplit (word, ",", is_whole ? 1 : -1);
  for (GStrv part = parts; *part != NULL; part++)
    {
      g_autofree char *signed_part =
          is_dash (*part) && (takes & TMAP_TAKES_PROSE) == 0 ? dup_with_hyphens (*part) : NULL;
      if (**part != '\0')
        g_array_append_vals (
            typed->words,
            &(TmapWord){ g_string_chunk_insert (typed->texts, signed_part != NULL ? signed_part : *part) }, 1);
      if (part[1] != NULL && typed->words->len > 0)
        g_array_index (typed->words, TmapWord, typed->words->len - 1).has_comma = TRUE;
    }
}

gboolean
tmap_typed_read (const char *const *words, TmapTakes takes, TmapTyped *typed, GError **error)
{
  *typed = (TmapTyped){ g_array_new (FALSE, FALSE, sizeof (TmapWord)), g_string_chunk_new (256) };
  for (const char *const *word = words; *word != NULL; word++)
    if (!g_utf8_validate (*word, -1, NULL))
      return tmap_fail (error, TMAP_ERROR_INVALID, "the command is not in UTF-8; set your client's encoding to that");
  for (const char *const *word = words; *word != NULL; word++)
    {
      const char *option = find_option_name (word, takes);
      if (option == NULL)
        add_word (typed, *word, takes);
      else if (!take_option (typed, option, &word, takes, error))
        return FALSE;
    }
  return TRUE;
}

const char *
tmap_typed_join (const TmapTyped *typed, TmapPhrase phrase)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (int i = 0; i < phrase.length; i++)
    g_string_append_printf (text, "%s%s",
                            i == 0                          ? ""
                            : phrase.words[i - 1].has_comma ? ", "
                                                            : " ",
                            phrase.words[i].text);
  return phrase.length > 0 ? g_string_chunk_insert (typed->texts, text->str) : NULL;
}

const char *
tmap_phrase_get (TmapPhrase phrase, int index)
{
  index += index < 0 ? phrase.length : 0;
  return index >= 0 && index < phrase.length ? phrase.words[index].text : "";
}

gboolean
tmap_phrase_has (TmapPhrase phrase, int index, const char *choices)
{
  g_autofree char *lower = g_ascii_strdown (tmap_phrase_get (phrase, index), -1);
  g_auto (GStrv) words = g_strsplit (choices, " ", -1);
  return g_strv_contains ((const char *const *) words, lower);
}

TmapPhrase
tmap_phrase_take_part (TmapPhrase *rest)
{
  int length = 1;
  while (length < rest->length && !rest->words[length - 1].has_comma)
    length++;
  TmapPhrase part = tmap_phrase_cut (*rest, 0, length);
  *rest = tmap_phrase_cut (*rest, length, G_MAXINT);
  return part;
}

gboolean
tmap_word_parse_cell (const char *word, TmapRect *cell)
{
  return strcspn (word, "0123456789") <= MOST_COLUMN_LETTERS && strchr (word, ':') == NULL
         && tmap_area_parse (word, cell);
}

gboolean
tmap_word_parse_number (const char *word, int *number)
{
  gint64 found = 0;
  if (!g_ascii_string_to_signed (word, 10, -G_MAXINT, G_MAXINT, &found, NULL))
    return FALSE;
  *number = (int) found;
  return TRUE;
}

gboolean
tmap_phrase_parse_area (TmapPhrase phrase, TmapRect *area)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (int i = 0; i < phrase.length; i++)
    {
      g_autofree char *word = tmap_phrase_has (phrase, i, "to")
                                  ? g_strdup (":")
                                  : g_strdelimit (dup_with_hyphens (phrase.words[i].text), "-", ':');
      if (i > 0 && *word != ':' && !g_str_has_suffix (text->str, ":"))
        g_string_append_c (text, ':');
      g_string_append (text, word);
    }
  const char *colon = strchr (text->str, ':');
  return strcspn (text->str, "0123456789") <= MOST_COLUMN_LETTERS
         && (colon == NULL || strcspn (colon + 1, "0123456789") <= MOST_COLUMN_LETTERS)
         && tmap_area_parse (text->str, area);
}
