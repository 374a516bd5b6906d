/* Pictures in a terminal: kitty, sixel or iTerm graphics, coloured symbols, or a plan. */
#pragma once

#include "base/tty/terminal.h"
#include "render/modules/terminal.h"
#include "render/scene.h"

typedef struct
{
  TmapTerminalFormat format;
  TmapSize room; /* in characters; a side of 0 is taken from the terminal on standard output */
  TmapRect crop; /* as in TmapExport */
  gint64 time_ms;
  TmapTty tty; /* if the terminal has been asked */
} TmapTerminalOptions;

/* The text that shows @scene, ending in a newline. */
GString *tmap_terminal_draw (TmapScene *scene, const TmapTerminalOptions *options, GError **error);
