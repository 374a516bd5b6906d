#include "plugin/core/commands/words.h"

#include <string.h>

static const char *
find_closing_quote (const char *word)
{
  if (*word != '"' && *word != '\'')
    return NULL;
  const char *quote = word;
  do
    quote = strchr (quote + 1, *word);
  while (quote != NULL && quote[1] != '\0' && !g_ascii_isspace (quote[1]));
  return quote;
}

/* Returns what follows the word. */
static const char *
read_word (const char *p, GString *word)
{
  const char *closing = find_closing_quote (p);
  if (closing != NULL)
    {
      g_string_append_len (word, p + 1, closing - p - 1);
      return closing + 1;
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
