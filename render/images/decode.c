#include "render/images/decode.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/module.h"
#include "base/text.h"
#include "render/images/reply.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Room for a few bands, so that the child need not wait while one is put away. */
#define PIPE_BYTES TMAP_MEBI

typedef struct
{
  pid_t pid;
  int reply_fd;
} Child;

/* The child reads it all before it decodes any, so no image can make this block. If the child has gone, its reply says
 * so. A memfd would not do: it counts against a limit on the size of files. */
static void
send_input (int fd, GBytes *bytes)
{
  setsockopt (fd, SOL_SOCKET, SO_SNDTIMEO, &(struct timeval){ .tv_sec = TMAP_MAX_DECODE_S }, sizeof (struct timeval));
  gsize size = 0;
  const char *data = g_bytes_get_data (bytes, &size);
  for (gsize done = 0; done < size;)
    {
      ssize_t n_sent = send (fd, data + done, size - done, MSG_NOSIGNAL);
      if (n_sent < 0 && errno != EINTR)
        return;
      done += MAX (n_sent, 0);
    }
}

static int
spawn_decoder (char *path, TmapImageHeader header, int shrink, int input_fd, int output_fd, pid_t *pid)
{
  g_autofree char *type = g_strdup (header.type);
  g_autofree char *width = g_strdup_printf ("%d", header.size_px.width);
  g_autofree char *height = g_strdup_printf ("%d", header.size_px.height);
  g_autofree char *factor = g_strdup_printf ("%d", shrink);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init (&actions);
  posix_spawn_file_actions_adddup2 (&actions, input_fd, STDIN_FILENO);
  posix_spawn_file_actions_adddup2 (&actions, output_fd, STDOUT_FILENO);
  posix_spawn_file_actions_addopen (&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_addclosefrom_np (&actions, STDERR_FILENO + 1);
  int status = posix_spawn (pid, path, &actions, NULL, (char *[]){ path, type, width, height, factor, NULL },
                            (char *[]){ NULL });
  posix_spawn_file_actions_destroy (&actions);
  return status;
}

static gboolean
start_child (GBytes *bytes, TmapImageHeader header, int shrink, Child *child, GError **error)
{
  if (header.is_cut_short)
    return tmap_fail (error, TMAP_ERROR_INVALID, "the image is damaged: it is cut short");
  g_autofree char *path = tmap_module_dup_path ("tilemap-decode");
  int ends[2];
  if (pipe2 (ends, O_CLOEXEC) != 0)
    return tmap_fail (error, TMAP_ERROR_IO, "cannot start the image decoder: %s", g_strerror (errno));
  fcntl (ends[0], F_SETPIPE_SZ, PIPE_BYTES);
  int input[2] = { -1, -1 };
  int status = socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, input) != 0
                   ? errno
                   : spawn_decoder (path, header, shrink, input[0], ends[1], &child->pid);
  close (input[0]);
  if (status == 0)
    send_input (input[1], bytes);
  close (input[1]);
  close (ends[1]);
  child->reply_fd = ends[0];
  if (status == 0)
    return TRUE;
  close (ends[0]);
  return tmap_fail (error, TMAP_ERROR_IO, "cannot start the image decoder %s: %s", path, g_strerror (status));
}

static void
end_child (Child child)
{
  close (child.reply_fd);
  kill (child.pid, SIGKILL);
  while (waitpid (child.pid, NULL, 0) < 0 && errno == EINTR)
    continue;
}

static gboolean
read_all (int fd, void *buffer, gsize size, gint64 deadline_us, GError **error)
{
  for (gsize done = 0; done < size;)
    {
      int left_ms = (int) ((deadline_us - g_get_monotonic_time ()) / 1000);
      int n_ready = left_ms > 0 ? poll (&(struct pollfd){ .fd = fd, .events = POLLIN }, 1, left_ms) : 0;
      if (n_ready == 0)
        return tmap_fail (error, TMAP_ERROR_IO, "decoding the image took longer than the limit of %d s",
                          TMAP_MAX_DECODE_S);
      ssize_t n_read = n_ready > 0 ? read (fd, (char *) buffer + done, size - done) : -1;
      if (n_read == 0 || (n_read < 0 && errno != EINTR))
        return tmap_fail (error, TMAP_ERROR_IO, "the image decoder crashed or ran out of memory");
      done += MAX (n_read, 0);
    }
  return TRUE;
}

static gint64
get_deadline_us (void)
{
  return g_get_monotonic_time () + TMAP_MAX_DECODE_S * G_TIME_SPAN_SECOND;
}

/* Blending assumes that no colour exceeds its alpha. */
static void
clamp_to_alpha (guint32 *pixels, gsize n_pixels)
{
  for (guint32 *pixel = pixels; pixel < pixels + n_pixels; pixel++)
    {
      guint32 alpha = *pixel >> 24;
      if (alpha != 255)
        *pixel = alpha << 24 | MIN (*pixel >> 16 & 255, alpha) << 16 | MIN (*pixel >> 8 & 255, alpha) << 8
                 | MIN (*pixel & 255, alpha);
    }
}

/* Reads the next rows into @band, where they lie end to end, and sets its .height. */
static gboolean
read_band (int fd, gint64 deadline_us, int n_rows_left, TmapPixels *band, gboolean *confined, GError **error)
{
  TmapDecoderReply reply = { 0 };
  if (!read_all (fd, &reply, sizeof reply, deadline_us, error))
    return FALSE;
  if (confined != NULL && !reply.confined)
    *confined = FALSE;
  if (reply.outcome != TMAP_DECODER_DONE)
    {
      reply.reason[sizeof reply.reason - 1] = '\0';
      g_autofree char *reason = tmap_text_clean (reply.reason, 120);
      return tmap_fail (error, TMAP_ERROR_INVALID, "the image is damaged: %s", reason);
    }
  band->height = MIN (TMAP_DECODER_BAND_ROWS (band->width), n_rows_left);
  gsize n_pixels = (gsize) band->width * band->height;
  if (!read_all (fd, band->data, n_pixels * sizeof *band->data, deadline_us, error))
    return FALSE;
  if (tmap_pixels_find_cover (*band) != TMAP_COVER_FULL)
    clamp_to_alpha (band->data, n_pixels);
  return TRUE;
}

static gpointer
fail_for_memory (TmapSize size, GError **error)
{
  return tmap_fail_null (error, TMAP_ERROR_IO, "there is no memory for an image of %dx%d px", size.width, size.height);
}

cairo_surface_t *
tmap_decode_read_reply (int fd, TmapImageHeader header, gboolean *confined, GError **error)
{
  gint64 deadline_us = get_deadline_us ();
  TmapSize size = header.size_px;
  g_autoptr (cairo_surface_t) image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, size.width, size.height);
  if (cairo_surface_status (image) != CAIRO_STATUS_SUCCESS)
    return fail_for_memory (size, error);
  TmapPixels band = tmap_pixels_from_surface (image);
  for (int y = 0; y < size.height; y += band.height, band.data += band.stride * band.height)
    if (!read_band (fd, deadline_us, size.height - y, &band, confined, error))
      return NULL;
  cairo_surface_mark_dirty (image);
  return g_steal_pointer (&image);
}

cairo_surface_t *
tmap_decode_image (GBytes *bytes, gboolean *confined, GError **error)
{
  TmapImageHeader header;
  Child child = { 0 };
  if (!tmap_image_header_read (bytes, &header, error) || !start_child (bytes, header, 1, &child, error))
    return NULL;
  cairo_surface_t *image = tmap_decode_read_reply (child.reply_fd, header, confined, error);
  end_child (child);
  return image;
}

static TmapPyramid *
read_picture (int fd, TmapSize size, int shrink, gboolean *confined, GError **error)
{
  gint64 deadline_us = get_deadline_us ();
  g_autoptr (TmapPyramid) picture = tmap_pyramid_new (size, shrink);
  g_autofree guint32 *room = g_new (guint32, TMAP_DECODER_BAND_PIXELS);
  int width = TMAP_DECODER_SHRUNK (size.width, shrink), height = TMAP_DECODER_SHRUNK (size.height, shrink);
  TmapPixels band = { room, width, width };
  for (int y = 0; y < height; y += band.height)
    {
      if (!read_band (fd, deadline_us, height - y, &band, confined, error))
        return NULL;
      if (picture == NULL || !tmap_pyramid_add_rows (picture, band))
        return fail_for_memory (size, error);
    }
  return g_steal_pointer (&picture);
}

TmapPyramid *
tmap_decode_picture (GBytes *bytes, int shrink, gboolean *confined, GError **error)
{
  TmapImageHeader header;
  Child child = { 0 };
  if (!tmap_image_header_read (bytes, &header, error) || !start_child (bytes, header, shrink, &child, error))
    return NULL;
  TmapPyramid *picture = read_picture (child.reply_fd, header.size_px, shrink, confined, error);
  end_child (child);
  return picture;
}

typedef struct
{
  const guint8 *next;
  gsize n_left;
} Stream;

static cairo_status_t
read_stream (void *closure, unsigned char *data, unsigned int length)
{
  Stream *stream = closure;
  if (length > stream->n_left)
    return CAIRO_STATUS_READ_ERROR;
  memcpy (data, stream->next, length);
  stream->next += length;
  stream->n_left -= length;
  return CAIRO_STATUS_SUCCESS;
}

cairo_surface_t *
tmap_decode_builtin (GBytes *bytes)
{
  Stream stream;
  stream.next = g_bytes_get_data (bytes, &stream.n_left);
  g_autoptr (cairo_surface_t) decoded = cairo_image_surface_create_from_png_stream (read_stream, &stream);
  if (cairo_image_surface_get_format (decoded) == CAIRO_FORMAT_ARGB32)
    return g_steal_pointer (&decoded);
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, cairo_image_surface_get_width (decoded),
                                                       cairo_image_surface_get_height (decoded));
  g_autoptr (cairo_t) cr = cairo_create (image);
  cairo_set_source_surface (cr, decoded, 0, 0);
  cairo_paint (cr);
  return image;
}
