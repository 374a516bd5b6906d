#include "base/tty/terminal.h"

#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

/* The answer is this, the name, and ESC \. */
#define ANSWER_START "\033P>|"
/* Every terminal answers this one, with ESC [ ? MODEL ; FEATURE ; ... c. Feature 4 is sixels. */
#define LAST_QUESTION "\033[c"
#define ANSWER_WAIT_MS 2000
#define MAX_CHARACTER_PX 64

#define FIRST_KITTY_MINOR 28

#define USE_KITTY "pictures need the terminal kitty (0.28 or later) or Ghostty"

/* Judging */

static gboolean
has_placeholders (const char *name)
{
  if (!g_str_has_prefix (name, "kitty("))
    return g_ascii_strncasecmp (name, "ghostty ", strlen ("ghostty ")) == 0;
  char *rest = NULL;
  guint64 major = g_ascii_strtoull (name + strlen ("kitty("), &rest, 10);
  return major > 0 || (*rest == '.' && g_ascii_strtoull (rest + 1, NULL, 10) >= FIRST_KITTY_MINOR);
}

static gboolean
is_term (const char *start)
{
  const char *term = g_getenv ("TERM");
  return term != NULL && g_str_has_prefix (term, start);
}

TmapTty
tmap_tty_from_name (const char *name)
{
  gboolean is_silent = *name == '\0';
  if (is_silent && g_getenv ("TMUX") == NULL && (g_getenv ("STY") != NULL || is_term ("screen")))
    return (TmapTty){ .bars_images = TRUE, .advice = "GNU screen passes no pictures; tmux does, in kitty or Ghostty" };
  if (is_silent ? g_getenv ("TMUX") != NULL || is_term ("tmux") : g_str_has_prefix (name, "tmux "))
    return (TmapTty){ .in_tmux = TRUE,
                      .advice = "tmux cannot be asked from here; if it runs in kitty or Ghostty with "
                                "allow-passthrough on, set preview-style to picture" };
  return has_placeholders (name) ? (TmapTty){ .shows_images = TRUE } : (TmapTty){ .advice = USE_KITTY };
}

GStrv
tmap_tty_dup_tmux_command (void)
{
  const char *pane = g_getenv ("TMUX_PANE");
  if (g_getenv ("TMUX") == NULL || pane == NULL)
    return NULL;
  const char *const words[] = {
    "tmux", "display-message",
    "-p",   "-t",
    pane,   "#{allow-passthrough} #{window_active} #{window_zoomed_flag}#{pane_active}",
    ";",    "list-clients",
    "-t",   pane,
    "-F",   "#{client_pid},#{client_cell_width},#{client_cell_height} #{client_termtype}",
    NULL,
  };
  return g_strdupv ((GStrv) words);
}

static int
read_length (const char *text)
{
  guint64 length = g_ascii_strtoull (text, NULL, 10);
  return (int) MIN (length, MAX_CHARACTER_PX);
}

TmapTty
tmap_tty_from_tmux (const char *report)
{
  g_auto (GStrv) lines = g_strsplit (report, "\n", -1);
  g_auto (GStrv) pane = g_strsplit (lines[0] != NULL ? lines[0] : "", " ", -1);
  if (g_strv_length (pane) != 3)
    return tmap_tty_from_name ("tmux ");

  guint n_clients = 0, n_able = 0, viewers = 0;
  TmapSize character_px = { 0 };
  for (char **line = lines + 1; *line != NULL; line++)
    {
      const char *space = strchr (*line, ' ');
      if (space == NULL)
        continue;
      n_clients++;
      n_able += has_placeholders (space + 1);
      viewers += g_str_hash (*line);
      g_auto (GStrv) numbers = g_strsplit (*line, ",", 3);
      if (g_strv_length (numbers) == 3)
        character_px = (TmapSize){ read_length (numbers[1]), read_length (numbers[2]) };
    }
  /* Before tmux 3.3 there was no such option, and all passed. In 3.3 it is a flag. */
  const char *passthrough = pane[0];
  gboolean is_off = g_str_equal (passthrough, "0") || g_str_equal (passthrough, "off");
  gboolean is_covered = !g_str_equal (pane[1], "1") || g_str_equal (pane[2], "10");
  TmapTty tty = {
    .shows_images = !is_off && n_clients > 0 && n_able == n_clients,
    .bars_images = is_off,
    .in_tmux = TRUE,
    .may_hide = !g_str_equal (passthrough, "all"),
    .is_hidden = n_clients == 0 || (is_covered && !g_str_equal (passthrough, "all")),
    .viewers = viewers,
    .character_px = character_px,
  };
  if (n_clients == 0 || n_able < n_clients)
    tty.advice = is_off ? USE_KITTY ", and tmux's allow-passthrough" : USE_KITTY;
  else if (is_off)
    tty.advice = g_str_equal (passthrough, "0") ? "for pictures, run: tmux set -g allow-passthrough on"
                                                : "for pictures, run: tmux set -g allow-passthrough all";
  else if (g_str_equal (passthrough, "on"))
    tty.advice = "so that pictures arrive while the window is hidden, run: tmux set -g allow-passthrough all";
  return tty;
}

/* Reading the answer */

gboolean
tmap_tty_reader_feed (TmapTtyReader *reader, char byte)
{
  if (reader->is_done)
    return FALSE;
  if (reader->n_matched < strlen (ANSWER_START))
    {
      reader->n_matched = byte == ANSWER_START[reader->n_matched] ? reader->n_matched + 1 : byte == '\033';
      return reader->n_matched > 0;
    }
  gsize length = strlen (reader->name);
  if (reader->is_ending || byte == '\a')
    reader->is_done = TRUE;
  else if (byte == '\033')
    reader->is_ending = TRUE;
  else if (length + 1 < sizeof reader->name)
    reader->name[length] = byte;
  return TRUE;
}

/* Asking */

static gboolean
read_answers (int fd, TmapTtyReader *reader)
{
  char features[128] = "", byte = 0;
  for (gsize length = 0; length + 1 < sizeof features && strchr (features, 'c') == NULL;)
    {
      if (poll (&(struct pollfd){ fd, POLLIN }, 1, ANSWER_WAIT_MS) != 1 || read (fd, &byte, 1) != 1)
        return FALSE;
      if (!tmap_tty_reader_feed (reader, byte))
        features[length++] = byte;
    }
  return strstr (features, ";4;") != NULL || strstr (features, ";4c") != NULL;
}

/* What the user has typed ahead is not ours to read, and a job in the background would be stopped for trying. */
static gboolean
converse (int fd, TmapTtyReader *reader)
{
  static const char questions[] = TMAP_TTY_QUESTION LAST_QUESTION;
  struct termios usual;
  if (tcgetpgrp (fd) != getpgrp () || tcgetattr (fd, &usual) != 0)
    return FALSE;
  struct termios raw = usual;
  raw.c_lflag &= ~(tcflag_t) (ICANON | ECHO | ISIG);
  raw.c_cc[VMIN] = 1;
  int n_typed = 0;
  gboolean has_sixels = tcsetattr (fd, TCSANOW, &raw) == 0 && ioctl (fd, FIONREAD, &n_typed) == 0 && n_typed == 0
                        && write (fd, questions, strlen (questions)) > 0 && read_answers (fd, reader);
  tcsetattr (fd, TCSANOW, &usual);
  return has_sixels;
}

TmapTty
tmap_tty_ask (gboolean *has_sixels)
{
  TmapTtyReader reader = { 0 };
  int fd = isatty (STDOUT_FILENO) ? open ("/dev/tty", O_RDWR | O_CLOEXEC) : -1;
  gboolean sixels = fd >= 0 && converse (fd, &reader);
  if (fd >= 0)
    close (fd);
  if (has_sixels != NULL)
    *has_sixels = sixels;

  TmapTty tty = tmap_tty_from_name (reader.name);
  g_auto (GStrv) command = tty.in_tmux ? tmap_tty_dup_tmux_command () : NULL;
  g_autofree char *report = NULL;
  if (command != NULL)
    g_spawn_sync (NULL, command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &report, NULL,
                  NULL, NULL);
  return report != NULL ? tmap_tty_from_tmux (report) : tty;
}

TmapSize
tmap_tty_measure (TmapTty tty, TmapSize *character_px)
{
  struct winsize window = { 0 };
  if (ioctl (STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0 || window.ws_row == 0)
    window = (struct winsize){ .ws_col = 80, .ws_row = 24 };
  *character_px = (TmapSize){ MIN (window.ws_xpixel / window.ws_col, MAX_CHARACTER_PX),
                              MIN (window.ws_ypixel / window.ws_row, MAX_CHARACTER_PX) };
  if (tty.character_px.width > 0)
    *character_px = tty.character_px;
  if (character_px->width == 0 || character_px->height == 0)
    *character_px = (TmapSize){ 8, 16 };
  return (TmapSize){ window.ws_col, window.ws_row };
}
