#include "viewer/cli/sixel.h"

#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

/* The answer to "primary device attributes" is ESC [ ? MODEL ; FEATURE ; ... c, and feature 4 is sixels. */
#define QUESTION "\033[c"
#define ANSWER_WAIT_MS 500

static gboolean
read_answer (int fd)
{
  char answer[128] = "";
  gsize length = 0;
  while (length + 1 < sizeof answer && strchr (answer, 'c') == NULL)
    if (poll (&(struct pollfd){ fd, POLLIN }, 1, ANSWER_WAIT_MS) != 1 || read (fd, answer + length++, 1) != 1)
      return FALSE;
  return strstr (answer, ";4;") != NULL || strstr (answer, ";4c") != NULL;
}

/* What the user has typed ahead is not ours to read, and a job in the background would be stopped for trying. */
static gboolean
ask (int fd)
{
  struct termios usual;
  if (tcgetpgrp (fd) != getpgrp () || tcgetattr (fd, &usual) != 0)
    return FALSE;
  struct termios raw = usual;
  raw.c_lflag &= ~(tcflag_t) (ICANON | ECHO | ISIG);
  raw.c_cc[VMIN] = 1;
  int n_typed = 0;
  gboolean is_offered = tcsetattr (fd, TCSANOW, &raw) == 0 && ioctl (fd, FIONREAD, &n_typed) == 0 && n_typed == 0
                        && write (fd, QUESTION, strlen (QUESTION)) > 0 && read_answer (fd);
  tcsetattr (fd, TCSANOW, &usual);
  return is_offered;
}

gboolean
tmap_sixel_is_offered (void)
{
  static gboolean is_known, is_offered;
  /* tmux answers for itself, whatever the terminal round it can draw. */
  int fd =
      is_known || !isatty (STDOUT_FILENO) || g_getenv ("TMUX") != NULL ? -1 : open ("/dev/tty", O_RDWR | O_CLOEXEC);
  is_known = TRUE;
  if (fd >= 0)
    {
      is_offered = ask (fd);
      close (fd);
    }
  return is_offered;
}
