#include "render/images/decoder/rows.h"

#include "base/limits.h"
#include "render/images/reply.h"

#include <unistd.h>

static TmapDecoderReply reply;
static TmapSize size_px; /* of what is put in */
static int shrink, n_rows_put;
static guint32 band[TMAP_DECODER_BAND_PIXELS];
static int n_band_rows;
/* Four channels of 16 bits, which hold the sum of 16 by 16 pixels. */
static guint64 sums[TMAP_MAX_IMAGE_SIDE_PX];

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

static void
write_band (void)
{
  write_all (&reply, sizeof reply);
  write_all (band, sizeof *band * n_band_rows * TMAP_DECODER_SHRUNK (size_px.width, shrink));
  n_band_rows = 0;
}

void
tmap_rows_open (TmapSize size, int factor, gboolean confined)
{
  size_px = size;
  shrink = factor;
  reply.confined = confined;
}

void
tmap_rows_check_size (gint64 width_px, gint64 height_px)
{
  if (width_px != size_px.width || height_px != size_px.height)
    tmap_rows_give_up ("it gives two different sizes");
}

int
tmap_rows_leave_shrinking (int most)
{
  int factor = MIN (shrink, most);
  shrink /= factor;
  size_px = (TmapSize){ TMAP_DECODER_SHRUNK (size_px.width, factor), TMAP_DECODER_SHRUNK (size_px.height, factor) };
  return factor;
}

static inline guint32
premultiply (const guint8 *rgba)
{
  guint32 alpha = rgba[3];
  if (G_LIKELY (alpha == 255))
    return 0xff000000 | rgba[0] << 16 | rgba[1] << 8 | rgba[2];
  return alpha << 24 | (rgba[0] * alpha + 127) / 255 << 16 | (rgba[1] * alpha + 127) / 255 << 8
         | (rgba[2] * alpha + 127) / 255;
}

static guint32 *
add_band_row (void)
{
  int width = TMAP_DECODER_SHRUNK (size_px.width, shrink);
  if (n_band_rows == TMAP_DECODER_BAND_ROWS (width))
    write_band ();
  return band + (gsize) width * n_band_rows++;
}

static void
copy_row (const guint8 *rgba, guint32 *row)
{
  for (gsize x = 0, width = size_px.width; x < width; x++)
    row[x] = premultiply (rgba + 4 * x);
}

static void
add_to_sums (const guint8 *rgba)
{
  const guint8 *end = rgba + (gsize) 4 * size_px.width;
  for (guint64 *sum = sums; rgba < end; sum++)
    {
      guint64 total = *sum;
      for (const guint8 *next = MIN (rgba + (gsize) 4 * shrink, end); rgba < next; rgba += 4)
        {
          guint64 pixel = premultiply (rgba);
          total += (pixel | pixel << 24) & G_GUINT64_CONSTANT (0x00ff00ff00ff00ff);
        }
      *sum = total;
    }
}

static void
take_means (int n_rows, guint32 *row)
{
  static const int shifts[] = { 0, 16, 8, 24 };
  for (int x = 0; x * shrink < size_px.width; x++)
    {
      guint32 count = n_rows * MIN (shrink, size_px.width - x * shrink), share = ((1 << 23) + count / 2) / count;
      row[x] = 0;
      for (gsize i = 0; i < G_N_ELEMENTS (shifts); i++, sums[x] >>= 16)
        row[x] |= (((guint32) sums[x] & 0xffff) * share + (1 << 22)) >> 23 << shifts[i];
    }
}

void
tmap_rows_put (const guint8 *rgba, int n_rows)
{
  for (; n_rows > 0 && n_rows_put < size_px.height; n_rows--, rgba += (gsize) 4 * size_px.width)
    {
      int n_summed = n_rows_put++ % shrink + 1;
      if (shrink == 1)
        copy_row (rgba, add_band_row ());
      else
        add_to_sums (rgba);
      if (shrink > 1 && (n_summed == shrink || n_rows_put == size_px.height))
        take_means (n_summed, add_band_row ());
    }
}

void
tmap_rows_close (void)
{
  if (n_rows_put < size_px.height)
    tmap_rows_give_up ("it is cut short");
  write_band ();
  _exit (EXIT_SUCCESS);
}

void
tmap_rows_give_up (const char *reason)
{
  reply.outcome = TMAP_DECODER_DAMAGED;
  g_strlcpy (reply.reason, reason, sizeof reply.reason);
  write_all (&reply, sizeof reply);
  _exit (EXIT_SUCCESS);
}
