/* Which format `show` and `watch` draw in. */
#pragma once

#include "render/terminal.h"

#define TMAP_FORMAT_NAMES "kitty, sixel, iterm, symbols or plan"

gboolean tmap_format_parse (const char *name, TmapTerminalFormat *format, GError **error);

/* Fits @options to the terminal on standard output. The format becomes its best, or if it @is_named, the nearest
 * that gets through tmux or screen, saying once if that is another. @text is for where no picture can be shown. */
gboolean tmap_format_choose (TmapTerminalOptions *options, gboolean is_named, TmapTerminalFormat text, GError **error);
