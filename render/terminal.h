/* Pictures in a terminal: kitty, sixel or iTerm graphics where it has them, symbols otherwise. */
#pragma once

#include "render/scene.h"

typedef struct
{
  const char *format; /* "kitty", "sixel", "iterm" or "symbols"; NULL chooses by the environment */
  TmapSize room;      /* in characters; a side of 0 is taken from the terminal on standard output */
  TmapRect crop;      /* as in TmapExport */
  gint64 time_ms;
  gboolean (*has_sixels) (void); /* if not NULL, asked where the environment shows no graphics */
} TmapTerminalOptions;

/* The text that shows @scene, ending in a newline. */
GString *tmap_terminal_draw (TmapScene *scene, const TmapTerminalOptions *options, GError **error);
