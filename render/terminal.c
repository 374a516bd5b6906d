#include "render/terminal.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/module.h"
#include "base/tty/kitty.h"
#include "base/tty/palette.h"
#include "render/box.h"
#include "render/export/export.h"
#include "render/frame.h"
#include "render/pixels.h"
#include "render/plan/plan.h"
#include "render/preview.h"

#define MAX_SIDE_CHARS 500
#define SIXEL_PX 6
/* xterm cuts off a larger picture. */
#define MAX_SIXEL_SIDE_PX 996

/* Rows that are left for the map's name and the next prompt. */
#define SPARE_ROWS 2

/* A small map is enlarged only until a cell is this large. */
#define MAX_CELL_PX 32
#define MAX_CELL_HALF_BLOCKS 16

#define N_PLAIN_COLORS 8

typedef struct
{
  TmapTerminalFormat format;
  TmapSize room, char_px;
} Screen;

static Screen
measure_screen (const TmapTerminalOptions *options)
{
  Screen screen = { options->format };
  TmapSize all = tmap_tty_measure (options->tty, &screen.char_px), room = options->room;
  int most = screen.format == TMAP_TERMINAL_KITTY_IN_TMUX ? TMAP_KITTY_MAX_SIDE_CHARS : MAX_SIDE_CHARS;
  screen.room.width = CLAMP (room.width > 0 ? room.width : all.width, 1, most);
  screen.room.height = CLAMP (room.height > 0 ? room.height : all.height - SPARE_ROWS, 1, most);
  if (screen.format == TMAP_TERMINAL_SYMBOLS)
    screen.char_px = (TmapSize){ 1, 2 };
  return screen;
}

/* Pixel art is enlarged by whole numbers, and in symbols a cell takes a whole number of half blocks if it can. */
static TmapSize
choose_size (const Screen *screen, TmapScene *scene, TmapRect cells)
{
  const TmapGrid *grid = &tmap_scene_get_map (scene)->grid;
  TmapBox box = tmap_rect_is_empty (cells) ? tmap_grid_get_picture (grid) : tmap_grid_get_box (grid, cells);
  TmapSize room_px = { screen->room.width * screen->char_px.width, screen->room.height * screen->char_px.height };
  if (screen->format == TMAP_TERMINAL_SIXEL)
    room_px = (TmapSize){ MIN (room_px.width, MAX_SIXEL_SIDE_PX), MIN (room_px.height, MAX_SIXEL_SIDE_PX) };
  if (tmap_box_is_empty (box))
    return room_px;
  gboolean symbols = screen->format == TMAP_TERMINAL_SYMBOLS;
  if (!symbols)
    room_px = tmap_frame_get_inside (scene, cells, room_px);
  double tile_px = MAX (grid->tile_px.width, 1), scale = MIN (room_px.width / box.width, room_px.height / box.height);
  if (scale >= 1)
    scale = floor (MIN (scale, MAX ((symbols ? MAX_CELL_HALF_BLOCKS : MAX_CELL_PX) / tile_px, 1)));
  else if (symbols && scale * tile_px >= 1)
    scale = floor (scale * tile_px) / tile_px;
  return (TmapSize){ (int) MIN (ceil (box.width * scale), room_px.width),
                     (int) MIN (ceil (box.height * scale), room_px.height) };
}

/* tmux knows nothing of an image, but keeps the text that stands for it. */
static GString *
print_placeholders (cairo_surface_t *image, TmapSize chars)
{
  TmapKittyImage kitty = { tmap_kitty_make_id (g_random_int ()), chars };
  g_autoptr (GBytes) png = tmap_preview_to_png (image);
  GString *text = g_string_new (NULL);
  tmap_kitty_append_send (text, kitty, png, TRUE);
  for (int row = 0; row < chars.height; row++)
    {
      g_string_append_printf (text, "\033[38;5;%dm", tmap_kitty_get_color (kitty));
      tmap_kitty_append_row (text, kitty, row);
      g_string_append (text, "\033[39m\n");
    }
  return text;
}

static GString *
print_picture (const TmapTerminalModule *module, const Screen *screen, TmapScene *scene, TmapRect cells, gint64 time_ms)
{
  g_autoptr (cairo_surface_t) image = tmap_preview_draw_at (scene, cells, choose_size (screen, scene, cells), time_ms);
  TmapSize unit_px = screen->format == TMAP_TERMINAL_SIXEL ? (TmapSize){ SIXEL_PX, SIXEL_PX } : screen->char_px;
  g_autoptr (cairo_surface_t) framed =
      tmap_frame_draw (scene, cells, image, screen->format != TMAP_TERMINAL_SYMBOLS, unit_px);
  TmapPixels pixels = tmap_pixels_from_surface (framed);
  TmapSize units = { pixels.width / unit_px.width, pixels.height / unit_px.height };
  if (screen->format == TMAP_TERMINAL_KITTY_IN_TMUX)
    return print_placeholders (framed, units);
  GString *text = module->print (screen->format, pixels.data, units, unit_px);
  return g_str_has_suffix (text->str, "\n") ? text : g_string_append_c (text, '\n');
}

static void
pen_none (GString *out, gint32 foreground, gint32 background)
{
}

static void
pen_16 (GString *out, gint32 foreground, gint32 background)
{
  g_string_append (out, "\033[0");
  if (foreground != TMAP_BLOCK_CLEAR)
    g_string_append_printf (out, foreground < N_PLAIN_COLORS ? ";3%d" : ";9%d", foreground % N_PLAIN_COLORS);
  if (background != TMAP_BLOCK_CLEAR)
    g_string_append_printf (out, background < N_PLAIN_COLORS ? ";4%d" : ";10%d", background % N_PLAIN_COLORS);
  g_string_append_c (out, 'm');
}

static void
pen_256 (GString *out, gint32 foreground, gint32 background)
{
  g_string_append (out, "\033[0");
  if (foreground != TMAP_BLOCK_CLEAR)
    g_string_append_printf (out, ";38;5;%d", foreground);
  if (background != TMAP_BLOCK_CLEAR)
    g_string_append_printf (out, ";48;5;%d", background);
  g_string_append_c (out, 'm');
}

static const char *
get_variable (const char *name)
{
  return g_getenv (name) != NULL ? g_getenv (name) : "";
}

/* Chafa gives 24-bit colour to terminals that only round it, which can lose a letter in its paper. */
static GString *
print_plan (TmapBlocks *plan)
{
  gboolean is_plain = *get_variable ("NO_COLOR") != '\0' || g_str_equal (get_variable ("TERM"), "dumb");
  gboolean has_many = *get_variable ("COLORTERM") != '\0'
                      || g_regex_match_simple ("256color|direct|kitty|ghostty", get_variable ("TERM"), G_REGEX_RAW, 0);
  TmapPen pen = is_plain ? pen_none : has_many ? pen_256 : pen_16;
  tmap_palette_fit_plan ((TmapPalette){ has_many ? TMAP_PICTURE_BLOCKS_256 : TMAP_PICTURE_BLOCKS_PALETTE,
                                        tmap_ansi_colors, G_N_ELEMENTS (tmap_ansi_colors) },
                         plan);
  GString *text = g_string_new (NULL);
  for (int y = 0; y < plan->size.height; y++)
    {
      tmap_blocks_append_row (text, tmap_blocks_get (plan, 0, y), plan->size.width, pen, " ");
      g_string_append_c (text, '\n');
    }
  return text;
}

GString *
tmap_terminal_draw (TmapScene *scene, const TmapTerminalOptions *options, GError **error)
{
  const TmapGrid *grid = &tmap_scene_get_map (scene)->grid;
  const TmapTerminalModule *module = tmap_module_load ("terminal", error);
  TmapRect cells;
  if (module == NULL || !tmap_crop_resolve (grid, options->crop, &cells, error))
    return NULL;
  Screen screen = measure_screen (options);
  if (screen.format != TMAP_TERMINAL_PLAN)
    return print_picture (module, &screen, scene, cells, options->time_ms);
  g_autoptr (TmapBlocks) plan = tmap_plan_draw (scene, cells, screen.room);
  if (plan == NULL)
    return tmap_fail_null (error, TMAP_ERROR_LIMIT, "the map is %dx%d cells; expected 1 to %d cells for a plan",
                           grid->cells.width, grid->cells.height, TMAP_MAX_MAP_CELLS);
  return print_plan (plan);
}
