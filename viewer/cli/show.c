/* tilemap show */
#include "viewer/cli/show.h"

#include "base/error.h"
#include "map/overlay.h"
#include "map/tag/tag.h"
#include "viewer/cli/format.h"
#include "viewer/cli/input.h"

#include <stdio.h>

#define MAX_ROOM_CHARS 1000

static char *format, *size, *crop, *time_ms;

const GOptionEntry tmap_show_entries[] = {
  { "format", 0, 0, G_OPTION_ARG_FILENAME, &format, TMAP_FORMAT_NAMES ", in place of the terminal's best", "NAME" },
  { "size", 0, 0, G_OPTION_ARG_FILENAME, &size, "The room to use, in place of the terminal's size", "COLUMNSxROWS" },
  { "crop", 0, 0, G_OPTION_ARG_FILENAME, &crop, "Only these cells, counted from 0", "X,Y,W,H" },
  { "time", 0, 0, G_OPTION_ARG_FILENAME, &time_ms, "The moment of the animation to draw", "MS" },
  G_OPTION_ENTRY_NULL,
};

gboolean
tmap_show_parse_options (TmapTerminalOptions *terminal, GError **error)
{
  *terminal = (TmapTerminalOptions){ 0 };
  if (format != NULL && !tmap_format_parse (format, &terminal->format, error))
    return FALSE;
  if (size != NULL && !tmap_tag_parse_size ("--size", size, MAX_ROOM_CHARS, &terminal->room, NULL))
    return tmap_fail (error, TMAP_ERROR_USAGE, "--size is '%s'; expected COLUMNSxROWS, each up to %d", size,
                      MAX_ROOM_CHARS);
  return tmap_option_parse_crop (crop, &terminal->crop, error)
         && tmap_option_parse_integer ("--time", time_ms, 0, TMAP_OPTION_MAX_TIME_MS, &terminal->time_ms, error);
}

gboolean
tmap_show_scene (TmapScene *scene, const TmapTerminalOptions *terminal, GError **error)
{
  g_autoptr (GString) text = tmap_terminal_draw (scene, terminal, error);
  if (text == NULL)
    return FALSE;
  fwrite (text->str, 1, text->len, stdout);
  fflush (stdout);
  return TRUE;
}

gboolean
tmap_show_map (TmapScene *scene, const TmapTerminalOptions *terminal, GError **error)
{
  const TmapOverlay *overlay = tmap_scene_get_map (scene)->overlay;
  TmapTerminalFormat text =
      overlay != NULL && tmap_overlay_is_in_play (overlay) ? TMAP_TERMINAL_PLAN : TMAP_TERMINAL_SYMBOLS;
  TmapTerminalOptions chosen = *terminal;
  return tmap_format_choose (&chosen, format != NULL, text, error) && tmap_show_scene (scene, &chosen, error);
}

static gboolean
run (const char *operand, const TmapMapOptions *options, GError **error)
{
  TmapTerminalOptions terminal;
  g_autoptr (TmapLoad) load = tmap_show_parse_options (&terminal, error)
                                  ? tmap_input_load (operand, options, TMAP_FINENESS_SCREEN (terminal.crop), error)
                                  : NULL;
  return load != NULL && tmap_show_map (tmap_load_get_scene (load), &terminal, error);
}

const TmapCliCommand tmap_cli_show = {
  .name = "show",
  .usage = "INPUT",
  .summary = "Draw the map in the terminal",
  .min_operands = 1,
  .max_operands = 1,
  .takes_map = TRUE,
  .shared_entries = tmap_show_entries,
  .run = run,
};
