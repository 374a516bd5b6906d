#include "render/export/output.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <poll.h>
#include <unistd.h>

#define MAX_LINKS 40

struct TmapOutput
{
  char *name;      /* as it was given */
  char *target;    /* the file to replace, or NULL if writing goes straight to the name */
  char *temporary; /* NULL while the new file has no name */
  int fd;
  int sweeper_fd; /* or -1 */
};

static gboolean
fail (const TmapOutput *output, GError **error)
{
  const char *reason = g_strerror (errno);
  g_autofree char *name = g_filename_display_name (output->name);
  return tmap_fail (error, TMAP_ERROR_IO, "cannot write %s: %s", name, reason);
}

/* The file at the end of @path's links, which need not exist. NULL if they lead to a file that is already open, as
 * /dev/stdout does: whoever opened it would not see a new file of the same name. */
static char *
follow_links (const char *path)
{
  g_autofree char *current = g_strdup (path);
  for (int i = 0; i < MAX_LINKS; i++)
    {
      g_autofree char *link = g_file_read_link (current, NULL);
      if (link == NULL)
        return g_steal_pointer (&current);
      g_autofree char *folder = g_path_get_dirname (current);
      g_autofree char *real_folder = realpath (folder, NULL);
      if (real_folder == NULL || g_str_has_prefix (real_folder, "/proc/"))
        return NULL;
      g_free (current);
      current = g_path_is_absolute (link) ? g_strdup (link) : g_build_filename (real_folder, link, NULL);
    }
  return NULL;
}

static char *
make_temporary_name (const char *target)
{
  g_autofree char *folder = g_path_get_dirname (target);
  return g_strdup_printf ("%s/.tilemap-%08x%08x", folder, g_random_int (), g_random_int ());
}

static void
leave_session (gpointer data)
{
  setsid ();
}

/* Starts a process that removes @name once the descriptor that this returns is closed, even by SIGKILL. */
static int
start_sweeper (const char *name)
{
  const char *command[] = { "/bin/sh", "-c", "read -r _; rm -f -- \"$0\"", name, NULL };
  int fd = -1;
  g_spawn_async_with_pipes (NULL, (char **) command, NULL,
                            G_SPAWN_CLOEXEC_PIPES | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL,
                            leave_session, NULL, NULL, &fd, NULL, NULL, NULL);
  return fd;
}

/* Where the file system allows, the new file has no name, so that even a killed process leaves nothing. */
static int
open_temporary (TmapOutput *output)
{
  g_autofree char *folder = g_path_get_dirname (output->target);
  int fd =
      g_file_test ("/proc/self/fd", G_FILE_TEST_IS_DIR) ? open (folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666) : -1;
  if (fd >= 0)
    return fd;
  g_autofree char *name = make_temporary_name (output->target);
  output->sweeper_fd = start_sweeper (name);
  fd = open (name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (fd >= 0)
    output->temporary = g_steal_pointer (&name);
  return fd;
}

TmapOutput *
tmap_output_open (const char *path, GError **error)
{
  g_autoptr (TmapOutput) output = g_new (TmapOutput, 1);
  *output = (TmapOutput){ .name = g_strdup (path), .fd = -1, .sweeper_fd = -1 };
  GStatBuf old;
  gboolean exists = g_stat (path, &old) == 0;
  if (!exists || S_ISREG (old.st_mode))
    output->target = follow_links (path);
  if (output->target == NULL)
    output->fd = open (path, O_WRONLY | O_TRUNC | O_CLOEXEC);
  else if (!exists || g_access (path, W_OK) == 0)
    output->fd = open_temporary (output);
  if (output->fd < 0)
    {
      fail (output, error);
      return NULL;
    }
  /* A file system without modes refuses this, which is no reason to fail. */
  if (exists && output->target != NULL)
    fchmod (output->fd, old.st_mode & 0777);
  return g_steal_pointer (&output);
}

int
tmap_output_get_fd (const TmapOutput *output)
{
  return output->fd;
}

gboolean
tmap_output_finish (TmapOutput *output, GError **error)
{
  if (output->target != NULL && output->temporary == NULL)
    {
      g_autofree char *unnamed = g_strdup_printf ("/proc/self/fd/%d", output->fd);
      /* A link cannot replace a file, so only then does the new one need a name of its own for a moment. */
      if (linkat (AT_FDCWD, unnamed, AT_FDCWD, output->target, AT_SYMLINK_FOLLOW) == 0)
        return close (g_steal_fd (&output->fd)) == 0 || fail (output, error);
      g_autofree char *name = make_temporary_name (output->target);
      if (linkat (AT_FDCWD, unnamed, AT_FDCWD, name, AT_SYMLINK_FOLLOW) != 0)
        return fail (output, error);
      output->temporary = g_steal_pointer (&name);
    }
  if (close (g_steal_fd (&output->fd)) != 0
      || (output->target != NULL && g_rename (output->temporary, output->target) != 0))
    return fail (output, error);
  g_clear_pointer (&output->temporary, g_free);
  return TRUE;
}

void
tmap_output_free (TmapOutput *output)
{
  if (output->fd >= 0)
    close (output->fd);
  if (output->temporary != NULL)
    g_unlink (output->temporary);
  if (output->sweeper_fd >= 0)
    close (output->sweeper_fd);
  g_free (output->temporary);
  g_free (output->target);
  g_free (output->name);
  g_free (output);
}

gboolean
tmap_output_save (const char *path, gconstpointer data, gsize size, GError **error)
{
  g_autoptr (TmapOutput) output = tmap_output_open (path, error);
  return output != NULL && tmap_output_write (output->fd, data, size, error) && tmap_output_finish (output, error);
}

gboolean
tmap_output_write (int fd, const guint8 *data, gsize size, GError **error)
{
  for (gsize done = 0; done < size;)
    {
      gssize n_written = write (fd, data + done, size - done);
      if (n_written >= 0)
        done += n_written;
      else if (errno == EAGAIN)
        poll (&(struct pollfd){ fd, POLLOUT }, 1, -1);
      else if (errno != EINTR)
        return tmap_fail (error, TMAP_ERROR_IO, "cannot write the picture: %s", g_strerror (errno));
    }
  return TRUE;
}
