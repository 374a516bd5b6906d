#include "plugin/core/viewer/child.h"

#include "base/error.h"
#include "base/link.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define PROGRAM "tilemap"
#define END_PATIENCE_MS 300

static char *
dup_sibling_program (void)
{
  static const char anchor = 0;
  Dl_info info;
  g_autofree char *plugin = dladdr (&anchor, &info) != 0 ? realpath (info.dli_fname, NULL) : NULL;
  char *lib = plugin != NULL ? g_strrstr (plugin, "/lib/") : NULL;
  if (lib == NULL)
    return NULL;
  *lib = '\0';
  return g_strconcat (plugin, "/bin/" PROGRAM, NULL);
}

static char *
find_program (void)
{
  g_autofree char *sibling = dup_sibling_program ();
  if (sibling != NULL && access (sibling, X_OK) == 0)
    return g_steal_pointer (&sibling);
  if (access (BINDIR "/" PROGRAM, X_OK) == 0)
    return g_strdup (BINDIR "/" PROGRAM);
  return g_find_program_in_path (PROGRAM);
}

/* Returns 0 or an error number. */
static int
spawn (const char *program, int socket_fd, GPid *pid)
{
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init (&actions);
  posix_spawn_file_actions_adddup2 (&actions, socket_fd, TMAP_LINK_VIEWER_FD);
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
    posix_spawn_file_actions_addopen (&actions, fd, "/dev/null", O_RDWR, 0);
  posix_spawn_file_actions_addclosefrom_np (&actions, TMAP_LINK_VIEWER_FD + 1);

  sigset_t all, none;
  sigfillset (&all);
  sigemptyset (&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init (&attributes);
  posix_spawnattr_setsigdefault (&attributes, &all);
  posix_spawnattr_setsigmask (&attributes, &none);
  posix_spawnattr_setflags (&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSID);

  char *arguments[] = { (char *) program, "serve", NULL };
  int failure = posix_spawn (pid, program, &actions, &attributes, arguments, environ);
  posix_spawnattr_destroy (&attributes);
  posix_spawn_file_actions_destroy (&actions);
  return failure;
}

int
tmap_child_start (const char *program, GPid *pid, GError **error)
{
  g_autofree char *found = program == NULL ? find_program () : NULL;
  if (program == NULL && (program = found) == NULL)
    {
      tmap_fail (error, TMAP_ERROR_IO, "cannot find the program 'tilemap' beside the plugin, in %s or on the PATH",
                 BINDIR);
      return -1;
    }
  int ends[2] = { -1, -1 };
  int failure = socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends) == 0 ? 0 : errno;
  if (failure == 0)
    {
      failure = spawn (program, ends[1], pid);
      close (ends[1]);
      if (failure == 0)
        return ends[0];
      close (ends[0]);
    }
  tmap_fail (error, TMAP_ERROR_IO, "cannot start %s: %s", program, g_strerror (failure));
  return -1;
}

static gboolean
has_ended (int fd, int patience_ms)
{
  return poll (&(struct pollfd){ .fd = fd, .events = POLLRDHUP }, 1, patience_ms) > 0;
}

void
tmap_child_kill (GPid pid, int fd)
{
  if (!has_ended (fd, 0))
    kill (pid, SIGKILL);
}

void
tmap_child_end (GPid pid, int fd)
{
  shutdown (fd, SHUT_WR);
  if (!has_ended (fd, END_PATIENCE_MS))
    tmap_child_kill (pid, fd);
}

gboolean
tmap_child_reap (GPid pid, int patience_ms)
{
  while (waitpid (pid, NULL, WNOHANG) == 0)
    {
      if (patience_ms-- <= 0)
        return FALSE;
      g_usleep (1000);
    }
  return TRUE;
}
