#include "table/mark.h"

#include "chat/bridge.h"
#include "table/pack.h"

#include <string.h>

TmapMark
tmap_mark_from_text (const char *text)
{
  /* With no digit it is never taken for a cell, and with no vowel it spells nothing. */
  static const char letters[] = "bcdfghjklmnpqrstvwxz";
  guint8 digest[32];
  gsize size = sizeof digest;
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  g_checksum_update (checksum, (const guchar *) text, -1);
  g_checksum_get_digest (checksum, digest, &size);
  TmapMark mark = { "" };
  for (int i = 0; i < TMAP_MARK_CHARS; i++)
    mark.text[i] = letters[digest[i] % (sizeof letters - 1)];
  return mark;
}

TmapMark
tmap_mark_from_nick (const char *nick)
{
  g_autofree char *lower = g_ascii_strdown (nick, strchrnul (nick, TMAP_BRIDGE_MARK) - nick);
  return tmap_mark_from_text (lower);
}

TmapMark
tmap_mark_take (const char **text)
{
  TmapMark mark = { "" };
  if (g_str_has_prefix (*text, " @") && strspn (*text + 2, "abcdefghijklmnopqrstuvwxyz") == TMAP_MARK_CHARS)
    {
      g_strlcpy (mark.text, *text + 2, sizeof mark.text);
      *text += 2 + TMAP_MARK_CHARS;
    }
  return mark;
}

void
tmap_counter_append (GString *text, const char *noun, guint32 number, TmapMark origin)
{
  g_string_append_printf (text, " (%s %u%s%s)", noun, number, *origin.text != '\0' ? " @" : "", origin.text);
}

char *
tmap_counter_cut (const char *text, const char *noun, guint32 *number, TmapMark *origin)
{
  const char *start = g_strrstr (text, " ("), *p = start != NULL ? start + 2 : "";
  guint64 found = 0;
  if (!tmap_take_text (&p, noun) || !tmap_take_text (&p, " ") || !tmap_take_number (&p, 9, &found))
    return NULL;
  *number = (guint32) found;
  *origin = tmap_mark_take (&p);
  return g_str_equal (p, ")") ? g_strndup (text, start - text) : NULL;
}
