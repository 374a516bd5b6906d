#include "render/terminal.h"

#include "base/error.h"
#include "base/module.h"
#include "render/box.h"
#include "render/export/export.h"
#include "render/modules/terminal.h"
#include "render/pixels.h"
#include "render/preview.h"

#include <sys/ioctl.h>
#include <unistd.h>

#define MAX_SIDE_CHARS 500
#define MAX_CHAR_PX 64
#define SIXEL_PX 6
/* xterm cuts off a larger picture. */
#define MAX_SIXEL_SIDE_PX 996

/* Rows that are left for the map's name and the next prompt. */
#define SPARE_ROWS 2

/* A small map is enlarged only until a cell is this large. */
#define MAX_CELL_PX 32
#define MAX_CELL_HALF_BLOCKS 16

static const char *const format_names[] = {
  [TMAP_TERMINAL_SYMBOLS] = "symbols",
  [TMAP_TERMINAL_SIXEL] = "sixel",
  [TMAP_TERMINAL_KITTY] = "kitty",
  [TMAP_TERMINAL_ITERM] = "iterm",
};

typedef struct
{
  TmapTerminalFormat format;
  TmapSize room, char_px;
} Screen;

static gboolean
choose_format (const TmapTerminalModule *module, const TmapTerminalOptions *options, TmapTerminalFormat *format,
               GError **error)
{
  const char *name = options->format;
  if (name == NULL)
    {
      *format = module->detect ();
      if (*format == TMAP_TERMINAL_SYMBOLS && options->has_sixels != NULL && options->has_sixels ())
        *format = TMAP_TERMINAL_SIXEL;
      return TRUE;
    }
  for (*format = 0; *format < G_N_ELEMENTS (format_names); ++*format)
    if (g_ascii_strcasecmp (name, format_names[*format]) == 0)
      return TRUE;
  return tmap_fail (error, TMAP_ERROR_USAGE, "the format is '%s', but must be kitty, sixel, iterm or symbols", name);
}

static void
measure_screen (TmapSize room, Screen *screen)
{
  struct winsize window = { 0 };
  if (ioctl (STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0 || window.ws_row == 0)
    window = (struct winsize){ .ws_col = 80, .ws_row = 24 };
  screen->room.width = CLAMP (room.width > 0 ? room.width : window.ws_col, 1, MAX_SIDE_CHARS);
  screen->room.height = CLAMP (room.height > 0 ? room.height : window.ws_row - SPARE_ROWS, 1, MAX_SIDE_CHARS);
  screen->char_px = (TmapSize){ MIN (window.ws_xpixel / window.ws_col, MAX_CHAR_PX),
                                MIN (window.ws_ypixel / window.ws_row, MAX_CHAR_PX) };
  if (screen->format == TMAP_TERMINAL_SYMBOLS)
    screen->char_px = (TmapSize){ 1, 2 };
  else if (screen->char_px.width == 0 || screen->char_px.height == 0)
    screen->char_px = (TmapSize){ 8, 16 };
}

/* Pixel art is enlarged by whole numbers, and in symbols a cell takes a whole number of half blocks if it can. */
static TmapSize
choose_size (const Screen *screen, const TmapGrid *grid, TmapRect cells)
{
  TmapBox box = tmap_rect_is_empty (cells) ? tmap_grid_get_picture (grid) : tmap_grid_get_box (grid, cells);
  TmapSize room_px = { screen->room.width * screen->char_px.width, screen->room.height * screen->char_px.height };
  if (screen->format == TMAP_TERMINAL_SIXEL)
    room_px = (TmapSize){ MIN (room_px.width, MAX_SIXEL_SIDE_PX), MIN (room_px.height, MAX_SIXEL_SIDE_PX) };
  if (tmap_box_is_empty (box))
    return room_px;
  gboolean symbols = screen->format == TMAP_TERMINAL_SYMBOLS;
  double tile_px = MAX (grid->tile_px.width, 1), scale = MIN (room_px.width / box.width, room_px.height / box.height);
  if (scale >= 1)
    scale = floor (MIN (scale, MAX ((symbols ? MAX_CELL_HALF_BLOCKS : MAX_CELL_PX) / tile_px, 1)));
  else if (symbols && scale * tile_px >= 1)
    scale = floor (scale * tile_px) / tile_px;
  return (TmapSize){ (int) MIN (ceil (box.width * scale), room_px.width),
                     (int) MIN (ceil (box.height * scale), room_px.height) };
}

GString *
tmap_terminal_draw (TmapScene *scene, const TmapTerminalOptions *options, GError **error)
{
  const TmapGrid *grid = &tmap_scene_get_map (scene)->grid;
  const TmapTerminalModule *module = tmap_module_load ("terminal", error);
  Screen screen;
  TmapRect cells;
  if (module == NULL || !choose_format (module, options, &screen.format, error)
      || !tmap_crop_resolve (grid, options->crop, &cells, error))
    return NULL;
  measure_screen (options->room, &screen);
  g_autoptr (cairo_surface_t) image =
      tmap_preview_draw_at (scene, cells, choose_size (&screen, grid, cells), options->time_ms);
  TmapPixels picture = tmap_pixels_from_surface (image);

  /* Padded to whole characters, or to whole bands of sixels, so that nothing scales it again. */
  TmapSize char_px = screen.format == TMAP_TERMINAL_SIXEL ? (TmapSize){ SIXEL_PX, SIXEL_PX } : screen.char_px;
  TmapSize chars = { (picture.width - 1) / char_px.width + 1, (picture.height - 1) / char_px.height + 1 };
  TmapPixels padded = tmap_pixels_new ((TmapSize){ chars.width * char_px.width, chars.height * char_px.height });
  tmap_pixels_fill (padded, 0);
  tmap_pixels_copy (tmap_pixels_crop (padded, tmap_pixels_get_rect (picture)), picture);
  GString *text = module->print (screen.format, padded.data, chars, char_px);
  g_free (padded.data);
  return g_str_has_suffix (text->str, "\n") ? text : g_string_append_c (text, '\n');
}
