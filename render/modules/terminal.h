/* The module "terminal": turns pixels into a terminal's text with Chafa. */
#pragma once

#include "base/shapes.h"

typedef enum
{
  TMAP_TERMINAL_SYMBOLS,
  TMAP_TERMINAL_SIXEL,
  TMAP_TERMINAL_KITTY,
  TMAP_TERMINAL_ITERM,
  /* The module does not print these two. */
  TMAP_TERMINAL_PLAN,
  TMAP_TERMINAL_KITTY_IN_TMUX,
} TmapTerminalFormat;

typedef struct
{
  /* The best that the environment says the terminal has. */
  TmapTerminalFormat (*detect) (void);
  /* @pixels is premultiplied ARGB, for exactly @chars characters of @char_px each. Symbols take 1 by 2. */
  GString *(*print) (TmapTerminalFormat format, const guint32 *pixels, TmapSize chars, TmapSize char_px);
} TmapTerminalModule;
