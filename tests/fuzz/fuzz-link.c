/* Bytes as they come from the other end of the link. */
#include "base/link.h"

#include <sys/socket.h>
#include <unistd.h>

#define SOCKET_BYTES 65536

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  int ends[2];
  g_assert (socketpair (AF_UNIX, SOCK_STREAM, 0, ends) == 0);
  g_autoptr (TmapLink) link = tmap_link_new (ends[0]);
  g_assert (write (ends[1], data, MIN (size, SOCKET_BYTES)) >= 0);
  close (ends[1]);

  g_autoptr (GError) error = NULL;
  for (TmapMessage *message; (message = tmap_link_receive (link, &error)) != NULL; tmap_message_free (message))
    {
      g_autoptr (TmapMessage) copy = tmap_message_dup (message);
      g_autoptr (GBytes) first = tmap_message_encode (message);
      g_autoptr (GBytes) second = tmap_message_encode (copy);
      g_assert (g_bytes_equal (first, second));
    }
  g_assert (error != NULL);
  return 0;
}
