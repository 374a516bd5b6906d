/* The picture is drawn twice: once to learn its colours, which the head of a PNG must state, and once to write it.
 * Drawing costs far less than what a palette, or leaving out alpha, saves in compression. */
#include "render/encoders.h"
#include "render/output.h"
#include "render/png.h"

#define SURVEY_FRACTION 0.2

typedef struct
{
  TmapColors colors;
  int fd;
  guint32 checksum;
} Writer;

/* A thread keeps what it has found, so that it stops counting once there are too many. */
static gpointer
survey_band (TmapPixels band, gpointer *state, gpointer data)
{
  if (*state == NULL)
    *state = g_new0 (TmapColors, 1);
  tmap_colors_add (*state, band);
  return g_memdup2 (*state, sizeof (TmapColors));
}

static gboolean
take_colors (gpointer colors, gpointer data, GError **error)
{
  Writer *writer = data;
  tmap_colors_merge (&writer->colors, colors);
  return !writer->colors.many || !writer->colors.translucent;
}

static gpointer
pack_band (TmapPixels band, gpointer *state, gpointer data)
{
  const Writer *writer = data;
  if (*state == NULL)
    *state = tmap_png_packer_new (&writer->colors);
  TmapPngBand packed = tmap_png_pack (*state, band);
  return g_memdup2 (&packed, sizeof packed);
}

static gboolean
write_band (gpointer packed, gpointer data, GError **error)
{
  const TmapPngBand *band = packed;
  Writer *writer = data;
  writer->checksum = tmap_png_add_checksum (writer->checksum, band);
  return tmap_output_write (writer->fd, band->chunk->data, band->chunk->len, error);
}

static void
free_band (gpointer packed)
{
  g_byte_array_unref (((TmapPngBand *) packed)->chunk);
  g_free (packed);
}

static void
free_packer (gpointer packer)
{
  tmap_png_packer_free (packer);
}

gboolean
tmap_write_png (const TmapShot *shot, int fd, GError **error)
{
  Writer writer = { .fd = fd, .checksum = 1 };
  const TmapBandJob survey = { survey_band, take_colors, g_free, g_free, &writer, 0, SURVEY_FRACTION };
  const TmapBandJob pack = { pack_band, write_band, free_band, free_packer, &writer, SURVEY_FRACTION, 1 };
  if (!tmap_bands_run (shot, &survey, error))
    return FALSE;
  tmap_colors_sort (&writer.colors);
  g_autoptr (GByteArray) head = tmap_png_make_head (shot->size, &writer.colors);
  if (!tmap_output_write (fd, head->data, head->len, error) || !tmap_bands_run (shot, &pack, error))
    return FALSE;
  g_autoptr (GByteArray) tail = tmap_png_make_tail (writer.checksum);
  return tmap_output_write (fd, tail->data, tail->len, error);
}
