/* The picture is drawn twice: once to learn its colours, which the head of a PNG must state, and once to write it.
 * Drawing costs far less than what a palette, or leaving out alpha, saves in compression. */
#include "render/export/encoders.h"
#include "render/export/output.h"
#include "render/export/png.h"

#define SURVEY_FRACTION 0.2

/* The method of compression is chosen on a strip from each so many rows. */
#define ROWS_FOR_EACH_STRIP 300
#define MAX_STRIPS 3
#define STRIP_ROWS 9
#define MAX_STRIP_WIDTH_PX 40000

/* A smaller picture takes no time either way. */
#define MIN_HURRIED_PIXELS (1 << 17)

typedef struct
{
  TmapColors colors;
  TmapPngMethod method;
  int fd;
  guint32 checksum;
} Writer;

/* A thread keeps what it has found, so that it stops counting once there are too many. */
static gpointer
survey_band (TmapPixels band, gboolean overlaps, gpointer *state, gpointer data)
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

static gboolean
choose_method (const TmapShot *shot, Writer *writer, GError **error)
{
  int n_strips = CLAMP (shot->size.height / ROWS_FOR_EACH_STRIP, 1, MAX_STRIPS);
  TmapPixels strip =
      tmap_pixels_new ((TmapSize){ MIN (shot->size.width, MAX_STRIP_WIDTH_PX), MIN (shot->size.height, STRIP_ROWS) });
  g_autoptr (TmapSprites) sprites = tmap_sprites_new (shot->stage);
  TmapPngTrial trial = { 0 };
  gboolean drawn = TRUE;
  for (int i = 0; drawn && i < n_strips; i++)
    {
      drawn = tmap_shot_draw (shot, sprites, (shot->size.height - strip.height) * (2 * i + 1) / (2 * n_strips), strip,
                              error);
      tmap_png_try (&trial, &writer->colors, strip);
    }
  g_free (strip.data);
  writer->method = tmap_png_choose (&trial, &writer->colors);
  writer->method.hurries &= shot->size.width * shot->size.height >= MIN_HURRIED_PIXELS;
  return drawn;
}

static gpointer
pack_band (TmapPixels band, gboolean overlaps, gpointer *state, gpointer data)
{
  const Writer *writer = data;
  if (*state == NULL)
    *state = tmap_png_packer_new (&writer->colors, writer->method);
  TmapPngBand packed = tmap_png_pack (*state, band, overlaps);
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
  if (!choose_method (shot, &writer, error) || !tmap_output_write (fd, head->data, head->len, error)
      || !tmap_bands_run (shot, &pack, error))
    return FALSE;
  g_autoptr (GByteArray) tail = tmap_png_make_tail (writer.checksum);
  return tmap_output_write (fd, tail->data, tail->len, error);
}
