/* A guest's pass, as anyone can send it to the live page. */
#include "base/keys.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autofree char *text = g_strndup (size > 0 ? (const char *) data : "", size);
  g_autofree char *forged = tmap_pass_dup_nick ("secret", text);
  g_autofree char *pass = tmap_pass_new ("secret", text), *nick = tmap_pass_dup_nick ("secret", pass);
  g_assert_null (forged);
  g_assert_cmpstr (nick, ==, text);
  return 0;
}
