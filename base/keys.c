#include "base/keys.h"

#include <stdlib.h>
#include <string.h>

static char *
spell (const guint8 bytes[TMAP_KEY_CHARS])
{
  char *key = g_malloc0 (TMAP_KEY_CHARS + 1);
  for (int i = 0; i < TMAP_KEY_CHARS; i++)
    key[i] = "abcdefghijkmnpqrstuvwxyz23456789"[bytes[i] % 32];
  return key;
}

char *
tmap_key_new (void)
{
  guint8 bytes[TMAP_KEY_CHARS];
  arc4random_buf (bytes, sizeof bytes);
  return spell (bytes);
}

char *
tmap_pass_new (const char *secret, const char *nick)
{
  guint8 digest[32];
  gsize size = sizeof digest;
  g_autoptr (GHmac) hmac = g_hmac_new (G_CHECKSUM_SHA256, (const guchar *) secret, strlen (secret));
  g_hmac_update (hmac, (const guchar *) nick, -1);
  g_hmac_get_digest (hmac, digest, &size);
  /* The proof comes last, because chat clients leave a final mark out of a link. */
  g_autofree char *proof = spell (digest), *escaped = g_uri_escape_string (nick, NULL, FALSE);
  return g_strconcat (escaped, ".", proof, NULL);
}

char *
tmap_pass_dup_nick (const char *secret, const char *pass)
{
  const char *dot = strrchr (pass, '.');
  g_autofree char *nick = dot != NULL ? g_uri_unescape_segment (pass, dot, NULL) : NULL;
  if (nick == NULL || strlen (dot + 1) != TMAP_KEY_CHARS)
    return NULL;
  g_autofree char *right = tmap_pass_new (secret, nick);
  const char *proof = strrchr (right, '.') + 1;
  /* The time that this takes must not tell how much was right. */
  int differences = 0;
  for (int i = 0; i < TMAP_KEY_CHARS; i++)
    differences |= proof[i] ^ dot[1 + i];
  return differences == 0 ? g_steal_pointer (&nick) : NULL;
}
