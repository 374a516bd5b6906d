#include "base/link.h"

#include "base/error.h"
#include "base/limits.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

/* On the socket, each message follows its length as a guint32. Both ends are on one machine. */
struct TmapLink
{
  int fd;

  GQueue outgoing; /* of GBytes */
  gsize queued_bytes, sent_bytes;

  guint32 length;
  char *body; /* NULL while the length is being read */
  gsize received_bytes;
};

TmapLink *
tmap_link_new (int fd)
{
  TmapLink *link = g_new0 (TmapLink, 1);
  link->fd = fd;
  return link;
}

void
tmap_link_free (TmapLink *link)
{
  if (link == NULL)
    return;
  /* A child that the client has forked may hold the socket too, and the other end must still see it close. */
  shutdown (link->fd, SHUT_RDWR);
  close (link->fd);
  while (!g_queue_is_empty (&link->outgoing))
    g_bytes_unref (g_queue_pop_head (&link->outgoing));
  g_free (link->body);
  g_free (link);
}

static gboolean
would_block (void)
{
  return errno == EAGAIN || errno == EINTR;
}

gboolean
tmap_link_has_queued (const TmapLink *link)
{
  return link->queued_bytes > 0;
}

gboolean
tmap_link_flush (TmapLink *link, GError **error)
{
  while (!g_queue_is_empty (&link->outgoing))
    {
      gsize size = 0;
      const char *data = g_bytes_get_data (g_queue_peek_head (&link->outgoing), &size);
      ssize_t n_sent = send (link->fd, data + link->sent_bytes, size - link->sent_bytes, MSG_DONTWAIT | MSG_NOSIGNAL);
      if (n_sent < 0)
        return would_block () || tmap_fail (error, TMAP_ERROR_IO, "the link has closed: %s", g_strerror (errno));
      link->sent_bytes += n_sent;
      if (link->sent_bytes == size)
        {
          g_bytes_unref (g_queue_pop_head (&link->outgoing));
          link->queued_bytes -= size;
          link->sent_bytes = 0;
        }
    }
  return TRUE;
}

static gboolean
enqueue (TmapLink *link, const TmapMessage *message, gboolean is_bounded, GError **error)
{
  g_autoptr (GBytes) body = tmap_message_encode (message);
  gsize size = g_bytes_get_size (body);
  if (size > TMAP_MAX_MESSAGE_BYTES)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "a message is larger than the limit of %d MiB",
                      TMAP_MAX_MESSAGE_BYTES / TMAP_MEBI);
  if (!tmap_link_flush (link, error))
    return FALSE;
  if (is_bounded && link->queued_bytes + size > TMAP_MAX_QUEUED_BYTES)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the viewer is not answering, and %d MiB of messages are waiting for it",
                      TMAP_MAX_QUEUED_BYTES / TMAP_MEBI);

  guint32 length = (guint32) size;
  GByteArray *frame = g_byte_array_sized_new (sizeof length + length);
  g_byte_array_append (frame, (const guint8 *) &length, sizeof length);
  g_byte_array_append (frame, g_bytes_get_data (body, NULL), length);
  link->queued_bytes += frame->len;
  g_queue_push_tail (&link->outgoing, g_byte_array_free_to_bytes (frame));
  return tmap_link_flush (link, error);
}

gboolean
tmap_link_send (TmapLink *link, const TmapMessage *message, GError **error)
{
  return enqueue (link, message, TRUE, error);
}

gboolean
tmap_link_push (TmapLink *link, const TmapMessage *message, GError **error)
{
  return enqueue (link, message, FALSE, error);
}

/* TRUE once all @size bytes of @buffer have come. */
static gboolean
fill (TmapLink *link, gpointer buffer, gsize size, GError **error)
{
  while (link->received_bytes < size)
    {
      ssize_t n_read =
          recv (link->fd, (char *) buffer + link->received_bytes, size - link->received_bytes, MSG_DONTWAIT);
      if (n_read < 0 && would_block ())
        return FALSE;
      if (n_read <= 0)
        return tmap_fail (error, TMAP_ERROR_IO, "the link has closed");
      link->received_bytes += n_read;
    }
  link->received_bytes = 0;
  return TRUE;
}

TmapMessage *
tmap_link_receive (TmapLink *link, GError **error)
{
  if (link->body == NULL)
    {
      if (!fill (link, &link->length, sizeof link->length, error))
        return NULL;
      if (link->length == 0 || link->length > TMAP_MAX_MESSAGE_BYTES)
        return tmap_fail_null (error, TMAP_ERROR_INVALID, "a message claims %u bytes; the limit is %d MiB",
                               link->length, TMAP_MAX_MESSAGE_BYTES / TMAP_MEBI);
      link->body = g_malloc (link->length);
    }
  if (!fill (link, link->body, link->length, error))
    return NULL;
  g_autoptr (GBytes) body = g_bytes_new_take (g_steal_pointer (&link->body), link->length);
  return tmap_message_decode (body, error);
}
