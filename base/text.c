#include "base/text.h"

#include <string.h>

#define ZERO_WIDTH_NON_JOINER 0x200c
#define ZERO_WIDTH_JOINER 0x200d
#define QUOTED_CHARS 40
#define FILE_NAME_CHARS 50

static gboolean
is_break (gunichar c)
{
  return c == '\n' || c == '\r' || c == '\t' || g_unichar_type (c) == G_UNICODE_LINE_SEPARATOR
         || g_unichar_type (c) == G_UNICODE_PARAGRAPH_SEPARATOR;
}

static gboolean
is_invisible (gunichar c)
{
  /* The joiners are part of ordinary spelling in Persian and in emoji, and reorder nothing. */
  if (c == ZERO_WIDTH_JOINER || c == ZERO_WIDTH_NON_JOINER)
    return FALSE;
  return g_unichar_iscntrl (c) || g_unichar_type (c) == G_UNICODE_FORMAT;
}

char *
tmap_text_clean (const char *text, gsize max_chars)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *clean = g_string_new (NULL);
  gsize n_chars = 0;
  for (const char *p = valid; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);
      if (is_break (c))
        c = ' ';
      else if (is_invisible (c))
        continue;
      if (max_chars > 0 && n_chars++ == max_chars)
        {
          g_string_append (clean, "…");
          break;
        }
      g_string_append_unichar (clean, c);
    }
  return g_string_free (clean, FALSE);
}

char *
tmap_text_quote (const char *text)
{
  return tmap_text_clean (text, QUOTED_CHARS);
}

char *
tmap_text_to_file_name (const char *name, const char *extension)
{
  g_autofree char *clean = g_strdelimit (tmap_text_clean (name, FILE_NAME_CHARS), "/\\:*?\"<>|", '_');
  const char *stem = g_strchomp (clean + strspn (clean, ".-_~ "));
  return g_strconcat (*stem != '\0' ? stem : "map", extension, NULL);
}

const char *
tmap_text_skip_bom (GBytes *bytes, gsize *length)
{
  const char *text = g_bytes_get_data (bytes, length);
  if (*length >= 3 && memcmp (text, "\xef\xbb\xbf", 3) == 0)
    {
      *length -= 3;
      return text + 3;
    }
  return text != NULL ? text : "";
}
