/* The one process in which a stranger's image meets an image library. See reply.h. */
#include "base/limits.h"
#include "render/images/decoder/codecs.h"
#include "render/images/decoder/confine.h"
#include "render/images/decoder/rows.h"
#include "render/images/reply.h"

#include <sys/resource.h>
#include <unistd.h>

/* A progressive JPEG or a lossless WebP needs about eight bytes a pixel; the rest is for the libraries and the file. */
#define BYTES_PER_PIXEL 12
#define SPARE_BYTES ((rlim_t) 384 * TMAP_MEBI)
#define READ_BYTES 262144

static const struct
{
  const char *type;
  void (*decode) (TmapImageFile file);
} codecs[] = {
  { "png", tmap_codec_png }, { "jpeg", tmap_codec_jpeg }, { "gif", tmap_codec_gif },
  { "bmp", tmap_codec_bmp }, { "webp", tmap_codec_webp }, { "aseprite", tmap_codec_aseprite },
};

static void
lower_limit (int resource, rlim_t most)
{
  struct rlimit limit;
  getrlimit (resource, &limit);
  limit.rlim_cur = limit.rlim_max = MIN (limit.rlim_cur, most);
  setrlimit (resource, &limit);
}

static TmapImageFile
read_input (TmapSize size_px)
{
  guint8 *data = NULL;
  gsize size = 0;
  for (ssize_t n_read = 1; n_read > 0; size += MAX (n_read, 0))
    {
      data = g_realloc (data, size + READ_BYTES);
      n_read = read (STDIN_FILENO, data + size, READ_BYTES);
    }
  return (TmapImageFile){ data, size, size_px };
}

/* 0 if it is not from 1 to @most. */
static int
parse_number (const char *text, int most)
{
  guint64 number = 0;
  g_ascii_string_to_unsigned (text, 10, 1, most, &number, NULL);
  return (int) number;
}

int
main (int argc, char **argv)
{
  TmapSize size_px = { 0 };
  int shrink = 0;
  if (argc != 5 || (size_px.width = parse_number (argv[2], TMAP_MAX_IMAGE_SIDE_PX)) == 0
      || (size_px.height = parse_number (argv[3], TMAP_MAX_IMAGE_SIDE_PX)) == 0
      || (shrink = parse_number (argv[4], TMAP_DECODER_MAX_SHRINK)) == 0)
    {
      g_printerr ("tilemap-decode is run by tilemap, as: tilemap-decode TYPE WIDTH HEIGHT SHRINK\n");
      return 2;
    }
  lower_limit (RLIMIT_AS,
               MIN ((rlim_t) size_px.width * size_px.height * BYTES_PER_PIXEL + SPARE_BYTES, TMAP_MAX_DECODER_BYTES));
  lower_limit (RLIMIT_CPU, TMAP_MAX_DECODE_S);
  lower_limit (RLIMIT_CORE, 0);
  tmap_rows_open (size_px, shrink, tmap_confine ());

  TmapImageFile file = read_input (size_px);
  for (gsize i = 0; i < G_N_ELEMENTS (codecs); i++)
    if (g_str_equal (argv[1], codecs[i].type))
      {
        codecs[i].decode (file);
        tmap_rows_close ();
      }
  tmap_rows_give_up ("the decoder does not know its format");
}
