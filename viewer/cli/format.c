#include "viewer/cli/format.h"

#include "base/error.h"
#include "base/module.h"
#include "base/tty/terminal.h"
#include "viewer/cli/command.h"

#include <unistd.h>

static const char *const names[] = {
  [TMAP_TERMINAL_SYMBOLS] = "symbols", [TMAP_TERMINAL_SIXEL] = "sixel", [TMAP_TERMINAL_KITTY] = "kitty",
  [TMAP_TERMINAL_ITERM] = "iterm",     [TMAP_TERMINAL_PLAN] = "plan",
};

gboolean
tmap_format_parse (const char *name, TmapTerminalFormat *format, GError **error)
{
  for (*format = 0; *format < G_N_ELEMENTS (names); ++*format)
    if (g_str_equal (name, names[*format]))
      return TRUE;
  return tmap_fail (error, TMAP_ERROR_USAGE, "--format is '%s'; expected " TMAP_FORMAT_NAMES, name);
}

static TmapTty known;

/* Only tmux can be given another terminal while `watch` runs. */
static TmapTty
ask (gboolean *has_sixels)
{
  static gboolean is_asked, sixels;
  if (!is_asked || known.in_tmux)
    known = tmap_tty_ask (&sixels);
  is_asked = TRUE;
  *has_sixels = sixels;
  return known;
}

static gboolean
is_multiplexed (TmapTty tty)
{
  return tty.in_tmux || tty.bars_images;
}

static TmapTerminalFormat
choose_nearest (TmapTerminalFormat wanted, TmapTerminalFormat text)
{
  static gboolean is_told;
  gboolean has_sixels = FALSE;
  if (wanted == TMAP_TERMINAL_SYMBOLS || wanted == TMAP_TERMINAL_PLAN || !is_multiplexed (tmap_tty_from_name ("")))
    return wanted;
  TmapTty tty = ask (&has_sixels);
  if (wanted == TMAP_TERMINAL_KITTY && tty.in_tmux && !tty.bars_images)
    return TMAP_TERMINAL_KITTY_IN_TMUX;
  /* Some builds of tmux draw sixels themselves. What goes to a file may be meant for another terminal. */
  if (!is_multiplexed (tty) || (wanted == TMAP_TERMINAL_SIXEL && has_sixels) || !isatty (STDOUT_FILENO))
    return wanted;
  if (!is_told)
    tmap_cli_say ("%s pictures cannot pass through %s, so this is text%s%s", names[wanted],
                  tty.in_tmux ? "tmux" : "screen", tty.advice != NULL ? ": " : "",
                  tty.advice != NULL ? tty.advice : "");
  is_told = TRUE;
  return text;
}

/* Within tmux or screen, the environment is that of whichever terminal they were started from. */
static TmapTerminalFormat
choose_best (TmapTerminalFormat by_environment, TmapTerminalFormat text)
{
  gboolean has_sixels = FALSE;
  if (by_environment != TMAP_TERMINAL_SYMBOLS && !is_multiplexed (tmap_tty_from_name ("")))
    return by_environment;
  TmapTty tty = ask (&has_sixels);
  if (is_multiplexed (tty))
    return tty.shows_images && !tty.is_hidden ? TMAP_TERMINAL_KITTY_IN_TMUX : text;
  return tty.shows_images ? TMAP_TERMINAL_KITTY : has_sixels ? TMAP_TERMINAL_SIXEL : text;
}

gboolean
tmap_format_choose (TmapTerminalOptions *options, gboolean is_named, TmapTerminalFormat text, GError **error)
{
  const TmapTerminalModule *module = tmap_module_load ("terminal", error);
  if (module == NULL)
    return FALSE;
  options->format = is_named ? choose_nearest (options->format, text) : choose_best (module->detect (), text);
  options->tty = known;
  return TRUE;
}
