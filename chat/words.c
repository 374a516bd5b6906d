#include "chat/words.h"

#include <string.h>

/* Phones, Macs and word processors curl quotes, and each language in its own way. */
static gboolean
is_quote (const char *p, gboolean is_double)
{
  gunichar c = g_utf8_get_char_validated (p, -1);
  return c != 0 && g_unichar_validate (c) && g_utf8_strchr (is_double ? "\"“”„«»" : "'‘’‚", -1, c) != NULL;
}

static const char *
find_closing_quote (const char *word)
{
  gboolean is_double = is_quote (word, TRUE);
  if (!is_double && !is_quote (word, FALSE))
    return NULL;
  for (const char *p = word + 1; *p != '\0'; p++)
    if (is_quote (p, is_double) && (*g_utf8_next_char (p) == '\0' || g_ascii_isspace (*g_utf8_next_char (p))))
      return p;
  return NULL;
}

/* Returns what follows the word. */
static const char *
read_word (const char *p, GString *word)
{
  const char *closing = find_closing_quote (p);
  if (closing != NULL)
    {
      g_string_append_len (word, g_utf8_next_char (p), closing - g_utf8_next_char (p));
      return g_utf8_next_char (closing);
    }
  for (; *p != '\0' && !g_ascii_isspace (*p); p++)
    {
      if (*p == '\\' && p[1] != '\0' && strchr (" '\"", p[1]) != NULL)
        p++;
      g_string_append_c (word, *p);
    }
  return p;
}

GStrv
tmap_words_split (const char *text)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  g_autoptr (GString) word = g_string_new (NULL);
  for (;;)
    {
      while (g_ascii_isspace (*text))
        text++;
      if (*text == '\0')
        return g_strv_builder_end (words);
      text = read_word (text, g_string_truncate (word, 0));
      g_strv_builder_add (words, word->str);
    }
}
