/* The formats that a library reads. */
#include "render/images/decoder/codecs.h"

#include "render/images/decoder/aseprite.h"
#include "render/images/decoder/rows.h"

#include <gif_lib.h>
#include <png.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <webp/decode.h>
#include <webp/demux.h>

#include <jpeglib.h> /* after stdio.h */

#define MAX_JPEG_SHRINK 8
#define WEBP_PIECE_BYTES 65536
#define RELEASE_ROWS 256
/* A multiple of every size of page. */
#define RELEASE_BYTES ((gsize) 1 << 20)

static void
take (TmapImageFile *file, void *buffer, gsize size)
{
  if (size > file->size)
    tmap_rows_give_up ("it is cut short");
  memcpy (buffer, file->data, size);
  file->data += size;
  file->size -= size;
}

static gsize
count_row_bytes (TmapImageFile file)
{
  return (gsize) 4 * file.size_px.width;
}

/* Gives back most of the pages of memory that will not be read again. */
static void
release (const guint8 *start, gsize size)
{
  gsize skipped = -(gsize) start % RELEASE_BYTES;
  if (size > skipped + RELEASE_BYTES)
    madvise ((guint8 *) start + skipped, ((size - skipped) / RELEASE_BYTES - 1) * RELEASE_BYTES, MADV_DONTNEED);
}

/* PNG */

static void
fail_png (png_structp png, png_const_charp message)
{
  tmap_rows_give_up (message);
}

static void
read_png (png_structp png, png_bytep buffer, size_t size)
{
  take (png_get_io_ptr (png), buffer, size);
}

void
tmap_codec_png (TmapImageFile file)
{
  const guint8 *start = file.data;
  png_structp png = png_create_read_struct (PNG_LIBPNG_VER_STRING, NULL, fail_png, NULL);
  png_infop info = png_create_info_struct (png);
  png_set_read_fn (png, &file, read_png);
  /* This passes over every chunk but those of the pixels, the palette and its transparency. */
  png_set_keep_unknown_chunks (png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
  png_read_info (png, info);
  tmap_rows_check_size (png_get_image_width (png, info), png_get_image_height (png, info));
  png_set_expand (png);
  png_set_strip_16 (png);
  png_set_gray_to_rgb (png);
  png_set_add_alpha (png, 255, PNG_FILLER_AFTER);
  int n_passes = png_set_interlace_handling (png);
  png_read_update_info (png, info);

  guint8 *rows = g_malloc0_n (n_passes > 1 ? file.size_px.height : 1, count_row_bytes (file));
  for (int pass = 1; pass <= n_passes; pass++)
    for (int y = 0; y < file.size_px.height; y++)
      {
        guint8 *row = rows + (n_passes > 1 ? y * count_row_bytes (file) : 0);
        png_read_row (png, row, NULL);
        if (y % RELEASE_ROWS == 0)
          release (start, file.data - start);
        if (pass == n_passes)
          tmap_rows_put (row, 1);
      }
}

/* JPEG */

static void
fail_jpeg (j_common_ptr jpeg)
{
  char message[JMSG_LENGTH_MAX];
  jpeg->err->format_message (jpeg, message);
  tmap_rows_give_up (message);
}

/* Every writer of CMYK follows Adobe in storing each ink inverted. */
static void
convert_inks (guint8 *pixel, const guint8 *end)
{
  for (; pixel < end; pixel += 4)
    {
      for (int i = 0; i < 3; i++)
        pixel[i] = pixel[i] * pixel[3] / 255;
      pixel[3] = 255;
    }
}

void
tmap_codec_jpeg (TmapImageFile file)
{
  struct jpeg_error_mgr errors;
  struct jpeg_decompress_struct jpeg = { .err = jpeg_std_error (&errors) };
  errors.error_exit = fail_jpeg;
  jpeg_create_decompress (&jpeg);
  jpeg_mem_src (&jpeg, file.data, file.size);
  jpeg_read_header (&jpeg, TRUE);
  tmap_rows_check_size (jpeg.image_width, jpeg.image_height);
  gboolean has_inks = jpeg.out_color_space == JCS_CMYK;
  jpeg.out_color_space = has_inks ? JCS_CMYK : JCS_EXT_RGBA;
  jpeg.scale_num = 1;
  jpeg.scale_denom = tmap_rows_leave_shrinking (MAX_JPEG_SHRINK);
  jpeg_start_decompress (&jpeg);
  guint8 *row = g_malloc (count_row_bytes (file));
  while (jpeg.output_scanline < jpeg.output_height && jpeg_read_scanlines (&jpeg, &row, 1) == 1)
    {
      if (has_inks)
        convert_inks (row, row + (gsize) 4 * jpeg.output_width);
      tmap_rows_put (row, 1);
    }
}

/* GIF */

static int
read_gif (GifFileType *gif, GifByteType *buffer, int size)
{
  take (gif->UserData, buffer, size);
  return size;
}

static void
check_gif (const GifFileType *gif, int status)
{
  if (status != GIF_OK)
    tmap_rows_give_up (GifErrorString (gif->Error) != NULL ? GifErrorString (gif->Error) : "no reason was given");
}

/* Reads up to the first frame's pixels. Returns the colour that is clear in it. */
static int
find_gif_frame (GifFileType *gif)
{
  GraphicsControlBlock control = { .TransparentColor = NO_TRANSPARENT_COLOR };
  for (GifRecordType type = UNDEFINED_RECORD_TYPE; type != IMAGE_DESC_RECORD_TYPE;)
    {
      /* Stray bytes between records are passed over, as browsers do. */
      if (DGifGetRecordType (gif, &type) == GIF_OK && type == TERMINATE_RECORD_TYPE)
        tmap_rows_give_up ("it holds no picture");
      int code = 0;
      GifByteType *block = NULL;
      if (type == EXTENSION_RECORD_TYPE)
        check_gif (gif, DGifGetExtension (gif, &code, &block));
      if (code == GRAPHICS_EXT_FUNC_CODE && block != NULL)
        DGifExtensionToGCB (block[0], block + 1, &control);
      while (block != NULL)
        check_gif (gif, DGifGetExtensionNext (gif, &block));
    }
  check_gif (gif, DGifGetImageDesc (gif));
  return control.TransparentColor;
}

void
tmap_codec_gif (TmapImageFile file)
{
  static const int passes[][2] = { { 0, 8 }, { 4, 8 }, { 2, 4 }, { 1, 2 }, { 0, 1 } }; /* the first row, and the step */
  static GifPixelType line[G_MAXUINT16];
  GifFileType *gif = DGifOpen (&file, read_gif, NULL);
  if (gif == NULL)
    tmap_rows_give_up ("its header cannot be read");
  int clear = find_gif_frame (gif);
  GifImageDesc frame = gif->Image;
  const ColorMapObject *map = frame.ColorMap != NULL ? frame.ColorMap : gif->SColorMap;
  guint8 palette[256][4] = { 0 };
  for (int i = 0; map != NULL && i < MIN (map->ColorCount, 256); i++)
    memcpy (palette[i],
            (guint8[]){ map->Colors[i].Red, map->Colors[i].Green, map->Colors[i].Blue, i != clear ? 255 : 0 }, 4);

  guint8 *rows = g_malloc0_n (file.size_px.height, count_row_bytes (file));
  for (int pass = frame.Interlace ? 0 : 4, end = frame.Interlace ? 4 : 5; pass < end && frame.Width > 0; pass++)
    for (int y = frame.Top + passes[pass][0]; y < frame.Top + frame.Height; y += passes[pass][1])
      {
        check_gif (gif, DGifGetLine (gif, line, frame.Width));
        for (int x = frame.Left; y < file.size_px.height && x < MIN (frame.Left + frame.Width, file.size_px.width); x++)
          memcpy (rows + y * count_row_bytes (file) + (gsize) 4 * x, palette[line[x - frame.Left]], 4);
      }
  tmap_rows_put (rows, file.size_px.height);
}

/* WebP */

/* libwebp wants room for the whole picture, so the rows that have gone out are released. */
void
tmap_codec_webp (TmapImageFile file)
{
  WebPDemuxer *demuxer = WebPDemux (&(WebPData){ file.data, file.size });
  WebPIterator frame;
  if (demuxer == NULL || !WebPDemuxGetFrame (demuxer, 1, &frame))
    tmap_rows_give_up ("it holds no picture");
  /* The demuxer has made sure that the frame lies within the canvas. */
  tmap_rows_check_size (WebPDemuxGetI (demuxer, WEBP_FF_CANVAS_WIDTH), WebPDemuxGetI (demuxer, WEBP_FF_CANVAS_HEIGHT));
  gsize stride = count_row_bytes (file), start = frame.y_offset * stride + (gsize) 4 * frame.x_offset;
  guint8 *rows = g_malloc0_n (file.size_px.height, stride);
  WebPIDecoder *decoder = WebPINewRGB (MODE_RGBA, rows + start, file.size_px.height * stride - start, (int) stride);
  VP8StatusCode status = VP8_STATUS_SUSPENDED;
  for (gsize n_fed = 0, n_rows_put = 0; status == VP8_STATUS_SUSPENDED && n_fed < frame.fragment.size;)
    {
      n_fed = MIN (n_fed + WEBP_PIECE_BYTES, frame.fragment.size);
      status = WebPIUpdate (decoder, frame.fragment.bytes, n_fed);
      int n_decoded = 0;
      WebPIDecGetRGB (decoder, &n_decoded, NULL, NULL, NULL);
      /* The last row that has its colours may still lack its alpha. */
      gsize n_ready = status == VP8_STATUS_OK ? file.size_px.height : MAX (frame.y_offset + n_decoded - 1, 0);
      tmap_rows_put (rows + n_rows_put * stride, (int) (n_ready - n_rows_put));
      n_rows_put = MAX (n_rows_put, n_ready);
      release (rows, n_rows_put * stride);
    }
  if (status != VP8_STATUS_OK)
    tmap_rows_give_up (status == VP8_STATUS_SUSPENDED ? "it is cut short" : "its pixels cannot be read");
}

/* Aseprite */

void
tmap_codec_aseprite (TmapImageFile file)
{
  GError *error = NULL;
  const guint8 *pixels = tmap_aseprite_decode (file.data, file.size, file.size_px, &error);
  if (pixels == NULL)
    tmap_rows_give_up (error->message);
  tmap_rows_put (pixels, file.size_px.height);
}
