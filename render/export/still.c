/* The picture is drawn twice: once to learn its colours, which the head of a PNG must state, and once to write it.
 * Drawing costs far less than what a palette, or leaving out alpha, saves in compression. */
#include "render/export/encoders.h"
#include "render/export/output.h"
#include "render/export/png.h"

#define SURVEY_FRACTION 0.2

/* The filter is chosen on a strip from each so many rows. */
#define ROWS_FOR_EACH_STRIP 300
#define MAX_STRIPS 3
#define STRIP_ROWS 9
#define MAX_STRIP_WIDTH_PX 40000

typedef struct
{
  TmapColors colors;
  TmapColumns columns;
  gboolean subtracts;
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

static TmapColumns
find_columns (const TmapShot *shot)
{
  const TmapGrid *grid = &shot->stage->map->grid;
  TmapBox first = tmap_grid_get_box (grid, (TmapRect){ grid->cells.x, grid->cells.y, 1, 1 });
  TmapBox third = tmap_grid_get_box (grid, (TmapRect){ grid->cells.x + 2, grid->cells.y, 1, 1 });
  /* Where columns interlock, the picture repeats only with every second one. */
  double step_px = third.x - first.x, pitch_px = step_px >= 2 * grid->tile_px.width ? step_px / 2 : step_px;
  return (TmapColumns){ first.x * shot->view.scale - (double) shot->view.x_px, pitch_px * shot->view.scale };
}

static gboolean
choose_filter (const TmapShot *shot, Writer *writer, GError **error)
{
  int n_strips = CLAMP (shot->size.height / ROWS_FOR_EACH_STRIP, 1, MAX_STRIPS);
  TmapPixels strip =
      tmap_pixels_new ((TmapSize){ MIN (shot->size.width, MAX_STRIP_WIDTH_PX), MIN (shot->size.height, STRIP_ROWS) });
  g_autoptr (TmapSprites) sprites = tmap_sprites_new (shot->stage);
  g_autoptr (TmapPngPacker) packer = tmap_png_packer_new (&writer->colors, strip.width, writer->columns);
  gsize sizes[2] = { 0 };
  gboolean drawn = TRUE;
  for (int i = 0; drawn && i < n_strips; i++)
    {
      drawn = tmap_shot_draw (shot, sprites, (shot->size.height - strip.height) * (2 * i + 1) / (2 * n_strips), strip,
                              error);
      for (int subtracts = FALSE; drawn && subtracts <= TRUE; subtracts++)
        {
          g_autoptr (GByteArray) chunk = tmap_png_pack (packer, strip, TRUE, subtracts).chunk;
          sizes[subtracts] += chunk->len;
        }
    }
  g_free (strip.data);
  writer->subtracts = sizes[TRUE] < sizes[FALSE];
  return drawn;
}

static gpointer
pack_band (TmapPixels band, gboolean overlaps, gpointer *state, gpointer data)
{
  const Writer *writer = data;
  if (*state == NULL)
    *state = tmap_png_packer_new (&writer->colors, band.width, writer->columns);
  TmapPngBand packed = tmap_png_pack (*state, band, overlaps, writer->subtracts);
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
  Writer writer = { .columns = find_columns (shot), .fd = fd, .checksum = 1 };
  const TmapBandJob survey = { survey_band, take_colors, g_free, g_free, &writer, 0, SURVEY_FRACTION };
  const TmapBandJob pack = { pack_band, write_band, free_band, free_packer, &writer, SURVEY_FRACTION, 1 };
  if (!tmap_bands_run (shot, &survey, error))
    return FALSE;
  tmap_colors_sort (&writer.colors);
  g_autoptr (GByteArray) head = tmap_png_make_head (shot->size, &writer.colors);
  if (!choose_filter (shot, &writer, error) || !tmap_output_write (fd, head->data, head->len, error)
      || !tmap_bands_run (shot, &pack, error))
    return FALSE;
  g_autoptr (GByteArray) tail = tmap_png_make_tail (writer.checksum);
  return tmap_output_write (fd, tail->data, tail->len, error);
}
