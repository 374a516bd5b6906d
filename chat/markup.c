#include "chat/markup.h"

#include <string.h>

#define HEX_DIGITS 6

/* A colour is one or two digits, or exactly six hex digits. */
static gsize
count_digits (const char *text, const char *end, gboolean is_hex)
{
  gsize n = 0, most = is_hex ? HEX_DIGITS : 2;
  while (n < most && text + n < end && (is_hex ? g_ascii_isxdigit (text[n]) : g_ascii_isdigit (text[n])))
    n++;
  return is_hex && n < most ? 0 : n;
}

gsize
tmap_markup_measure_color (const char *code, const char *end)
{
  gboolean is_hex = *code == '\004';
  gsize n = 1 + count_digits (code + 1, end, is_hex);
  gsize n_background = n > 1 && code + n < end && code[n] == ',' ? count_digits (code + n + 1, end, is_hex) : 0;
  return n_background > 0 ? n + 1 + n_background : n;
}

void
tmap_markup_append_plain (GString *plain, const char *text, gsize length)
{
  for (const char *p = text, *end = text + length; p < end;)
    {
      gsize n_code = tmap_markup_measure_code (p, end);
      if (n_code == 0)
        g_string_append_c (plain, *p);
      p += MAX (n_code, 1);
    }
}

gsize
tmap_markup_measure_timestamp (const char *text)
{
  if (text[0] != '[')
    return 0;
  gsize n = 1 + strspn (text + 1, "0123456789:");
  return n > 4 && memchr (text, ':', n) != NULL && g_str_has_prefix (text + n, "] ") ? n + 2 : 0;
}
