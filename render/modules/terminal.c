#include "render/modules/terminal.h"

#include <chafa.h>

/* Chafa looks at a character as this many pixels a side. */
#define SYMBOL_PX 8

static const struct
{
  ChafaPixelMode mode;
  ChafaTermSeq sign; /* a terminal that has this sequence has the format */
} formats[] = {
  [TMAP_TERMINAL_SYMBOLS] = { CHAFA_PIXEL_MODE_SYMBOLS },
  [TMAP_TERMINAL_SIXEL] = { CHAFA_PIXEL_MODE_SIXELS, CHAFA_TERM_SEQ_BEGIN_SIXELS },
  [TMAP_TERMINAL_KITTY] = { CHAFA_PIXEL_MODE_KITTY, CHAFA_TERM_SEQ_BEGIN_KITTY_IMMEDIATE_IMAGE_V1 },
  [TMAP_TERMINAL_ITERM] = { CHAFA_PIXEL_MODE_ITERM2, CHAFA_TERM_SEQ_BEGIN_ITERM2_IMAGE },
};

static ChafaTermInfo *
new_term_info (void)
{
  g_auto (GStrv) environment = g_get_environ ();
  return chafa_term_db_detect (chafa_term_db_get_default (), environment);
}

static TmapTerminalFormat
detect (void)
{
  ChafaTermInfo *info = new_term_info ();
  TmapTerminalFormat best = TMAP_TERMINAL_ITERM;
  while (best != TMAP_TERMINAL_SYMBOLS && !chafa_term_info_have_seq (info, formats[best].sign))
    best--;
  chafa_term_info_unref (info);
  return best;
}

static ChafaCanvasMode
choose_colors (const ChafaTermInfo *info)
{
  if (chafa_term_info_have_seq (info, CHAFA_TERM_SEQ_SET_COLOR_FGBG_DIRECT))
    return CHAFA_CANVAS_MODE_TRUECOLOR;
  if (!chafa_term_info_have_seq (info, CHAFA_TERM_SEQ_SET_COLOR_FGBG_256)
      && chafa_term_info_have_seq (info, CHAFA_TERM_SEQ_SET_COLOR_FGBG_16))
    return CHAFA_CANVAS_MODE_INDEXED_16;
  return CHAFA_CANVAS_MODE_INDEXED_240;
}

static ChafaCanvas *
new_canvas (TmapTerminalFormat format, const ChafaTermInfo *info, TmapSize chars, TmapSize char_px)
{
  gboolean symbols = format == TMAP_TERMINAL_SYMBOLS;
  ChafaSymbolMap *halves = chafa_symbol_map_new ();
  chafa_symbol_map_add_by_tags (halves, CHAFA_SYMBOL_TAG_VHALF | CHAFA_SYMBOL_TAG_SPACE | CHAFA_SYMBOL_TAG_SOLID);
  ChafaCanvasConfig *config = chafa_canvas_config_new ();
  chafa_canvas_config_set_geometry (config, chars.width, chars.height);
  if (!symbols)
    chafa_canvas_config_set_cell_geometry (config, char_px.width, char_px.height);
  chafa_canvas_config_set_pixel_mode (config, formats[format].mode);
  chafa_canvas_config_set_canvas_mode (config, symbols ? choose_colors (info) : CHAFA_CANVAS_MODE_TRUECOLOR);
  chafa_canvas_config_set_symbol_map (config, halves);
  chafa_canvas_config_set_preprocessing_enabled (config, FALSE);
  chafa_canvas_config_set_optimizations (config, CHAFA_OPTIMIZATION_REUSE_ATTRIBUTES);
  ChafaCanvas *canvas = chafa_canvas_new (config);
  chafa_canvas_config_unref (config);
  chafa_symbol_map_unref (halves);
  return canvas;
}

/* Chafa would blur the pixels in enlarging them itself. */
static guint32 *
enlarge_for_symbols (const guint32 *pixels, TmapSize chars)
{
  gsize width = (gsize) chars.width * SYMBOL_PX, height = (gsize) chars.height * SYMBOL_PX;
  guint32 *large = g_new (guint32, width * height);
  for (gsize y = 0; y < height; y++)
    for (gsize x = 0; x < width; x++)
      large[y * width + x] = pixels[y / (SYMBOL_PX / 2) * chars.width + x / SYMBOL_PX];
  return large;
}

static GString *
print (TmapTerminalFormat format, const guint32 *pixels, TmapSize chars, TmapSize char_px)
{
  ChafaTermInfo *info = new_term_info (), *fallback = chafa_term_db_get_fallback_info (chafa_term_db_get_default ());
  ChafaCanvas *canvas = new_canvas (format, info, chars, char_px);
  chafa_term_info_supplement (info, fallback);
  g_autofree guint32 *large = format == TMAP_TERMINAL_SYMBOLS ? enlarge_for_symbols (pixels, chars) : NULL;
  if (large != NULL)
    char_px = (TmapSize){ SYMBOL_PX, SYMBOL_PX };
  int width = chars.width * char_px.width;
  chafa_canvas_draw_all_pixels (
      canvas, G_BYTE_ORDER == G_LITTLE_ENDIAN ? CHAFA_PIXEL_BGRA8_PREMULTIPLIED : CHAFA_PIXEL_ARGB8_PREMULTIPLIED,
      (const guint8 *) (large != NULL ? large : pixels), width, chars.height * char_px.height, width * 4);
  GString *text = chafa_canvas_print (canvas, info);
  chafa_canvas_unref (canvas);
  chafa_term_info_unref (fallback);
  chafa_term_info_unref (info);
  return text;
}

const TmapTerminalModule tmap_module_terminal = { detect, print };
