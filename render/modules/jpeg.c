#include "render/modules/jpeg.h"

#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>

#define QUALITY 85

static GBytes *
encode (TmapPixels pixels)
{
  struct jpeg_error_mgr errors;
  struct jpeg_compress_struct jpeg = { .err = jpeg_std_error (&errors) };
  unsigned char *bytes = NULL;
  unsigned long n_bytes = 0;
  jpeg_create_compress (&jpeg);
  jpeg_mem_dest (&jpeg, &bytes, &n_bytes);
  jpeg.image_width = pixels.width;
  jpeg.image_height = pixels.height;
  jpeg.input_components = 4;
  jpeg.in_color_space = G_BYTE_ORDER == G_LITTLE_ENDIAN ? JCS_EXT_BGRX : JCS_EXT_XRGB;
  jpeg_set_defaults (&jpeg);
  jpeg_set_quality (&jpeg, QUALITY, TRUE);
  /* Colour keeps its full detail, or the tokens' thin rings would bleed. */
  jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
  jpeg_start_compress (&jpeg, TRUE);
  for (int y = 0; y < pixels.height; y++)
    jpeg_write_scanlines (&jpeg, &(JSAMPROW){ (JSAMPROW) tmap_pixels_get_row (pixels, y) }, 1);
  jpeg_finish_compress (&jpeg);
  jpeg_destroy_compress (&jpeg);
  return g_bytes_new_with_free_func (bytes, n_bytes, free, bytes);
}

const TmapJpegModule tmap_module_jpeg = { encode };
