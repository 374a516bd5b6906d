/* The one process in which a stranger's image meets an image library. See reply.h. */
#include "base/limits.h"
#include "render/images/decoder/confine.h"
#include "render/images/reply.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <sys/resource.h>
#include <unistd.h>

/* A progressive JPEG needs about ten bytes a pixel; the rest is for the libraries and the file. */
#define BYTES_PER_PIXEL 12
#define SPARE_BYTES (192 * TMAP_MEBI)
#define BAND_PIXELS 32768

static TmapDecoderReply reply;
static int width, height;

static void
write_all (const void *data, gsize size)
{
  for (gsize done = 0; done < size;)
    {
      ssize_t n_written = write (STDOUT_FILENO, (const char *) data + done, size - done);
      if (n_written <= 0)
        _exit (EXIT_FAILURE);
      done += n_written;
    }
}

G_NORETURN static void
give_up (guint32 outcome, const char *reason)
{
  reply.outcome = outcome;
  g_strlcpy (reply.reason, reason, sizeof reply.reason);
  write_all (&reply, sizeof reply);
  _exit (EXIT_SUCCESS);
}

static void
lower_limit (int resource, rlim_t most)
{
  struct rlimit limit;
  getrlimit (resource, &limit);
  limit.rlim_cur = limit.rlim_max = MIN (limit.rlim_cur, most);
  setrlimit (resource, &limit);
}

static void
check_size (GdkPixbufLoader *loader, int found_width, int found_height, gpointer data)
{
  if (found_width != width || found_height != height)
    give_up (TMAP_DECODER_DAMAGED, "it gives two different sizes");
}

static GByteArray *
read_input (void)
{
  static guint8 buffer[65536];
  GByteArray *input = g_byte_array_new ();
  for (ssize_t n_read; (n_read = read (STDIN_FILENO, buffer, sizeof buffer)) > 0;)
    g_byte_array_append (input, buffer, n_read);
  return input;
}

static GdkPixbuf *
decode (GdkPixbufLoader *loader)
{
  GByteArray *input = read_input ();
  GError *error = NULL;
  g_signal_connect (loader, "size-prepared", G_CALLBACK (check_size), NULL);
  if (!gdk_pixbuf_loader_write (loader, input->data, input->len, &error) || !gdk_pixbuf_loader_close (loader, &error))
    give_up (TMAP_DECODER_DAMAGED, error != NULL ? error->message : "no reason was given");
  GdkPixbuf *pixbuf = gdk_pixbuf_loader_get_pixbuf (loader);
  if (pixbuf == NULL)
    give_up (TMAP_DECODER_DAMAGED, "it holds no picture");
  check_size (loader, gdk_pixbuf_get_width (pixbuf), gdk_pixbuf_get_height (pixbuf), NULL);
  return pixbuf;
}

static guint32
premultiply (const guint8 *rgb, guint32 alpha)
{
  if (alpha == 255)
    return 0xff000000 | rgb[0] << 16 | rgb[1] << 8 | rgb[2];
  return alpha << 24 | (rgb[0] * alpha + 127) / 255 << 16 | (rgb[1] * alpha + 127) / 255 << 8
         | (rgb[2] * alpha + 127) / 255;
}

static void
write_pixels (GdkPixbuf *pixbuf)
{
  static guint32 band[BAND_PIXELS + TMAP_MAX_IMAGE_SIDE_PX];
  gsize n_pixels = 0;
  int n_channels = gdk_pixbuf_get_n_channels (pixbuf);
  for (int y = 0; y < height; y++)
    {
      const guint8 *pixel = gdk_pixbuf_read_pixels (pixbuf) + (gsize) y * gdk_pixbuf_get_rowstride (pixbuf);
      for (int x = 0; x < width; x++, pixel += n_channels)
        band[n_pixels++] = premultiply (pixel, n_channels == 4 ? pixel[3] : 255);
      if (n_pixels >= BAND_PIXELS || y == height - 1)
        {
          write_all (band, n_pixels * sizeof *band);
          n_pixels = 0;
        }
    }
}

static int
parse_side (const char *text)
{
  guint64 side = 0;
  g_ascii_string_to_unsigned (text, 10, 1, TMAP_MAX_IMAGE_SIDE_PX, &side, NULL);
  return (int) side;
}

int
main (int argc, char **argv)
{
  if (argc != 4 || (width = parse_side (argv[2])) == 0 || (height = parse_side (argv[3])) == 0)
    {
      g_printerr ("tilemap-decode is run by tilemap, as: tilemap-decode TYPE WIDTH HEIGHT\n");
      return 2;
    }
  lower_limit (RLIMIT_AS, (rlim_t) width * height * BYTES_PER_PIXEL + SPARE_BYTES);
  lower_limit (RLIMIT_CPU, TMAP_MAX_DECODE_S);
  lower_limit (RLIMIT_CORE, 0);

  /* Making the loader opens its module, which is impossible once confined. No input has been read yet. */
  GError *error = NULL;
  GdkPixbufLoader *loader = gdk_pixbuf_loader_new_with_type (argv[1], &error);
  reply.confined = tmap_confine ();
  if (loader == NULL)
    give_up (TMAP_DECODER_NO_LOADER, error->message);

  GdkPixbuf *pixbuf = decode (loader);
  write_all (&reply, sizeof reply);
  write_pixels (pixbuf);
  _exit (EXIT_SUCCESS);
}
