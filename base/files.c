#include "base/files.h"

#include "base/error.h"
#include "base/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define LOCK_RETRY_US 2000
#define FIRST_READ_BYTES 65536

struct TmapLock
{
  int fd;
};

char *
tmap_files_dup_config_folder (void)
{
  return g_build_filename (g_get_user_config_dir (), "tilemap", NULL);
}

char *
tmap_files_dup_state_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "tilemap", NULL);
}

char *
tmap_files_dup_cache_folder (void)
{
  return g_build_filename (g_get_user_cache_dir (), "tilemap", NULL);
}

static gboolean
make_folder (const char *folder, GError **error)
{
  return g_mkdir_with_parents (folder, 0700) == 0
         || tmap_fail (error, TMAP_ERROR_IO, "cannot make the folder %s: %s", folder, g_strerror (errno));
}

gboolean
tmap_files_write_private (const char *path, gconstpointer data, gsize size, GError **error)
{
  /* People keep their settings behind symbolic links, which a rename would replace. */
  g_autofree char *target = realpath (path, NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GError) failure = NULL;
  if (target == NULL && !make_folder (folder, error))
    return FALSE;
  return g_file_set_contents_full (target != NULL ? target : path, data, (gssize) size,
                                   G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0600, &failure)
         || tmap_fail (error, TMAP_ERROR_IO, "cannot save %s: %s", path, failure->message);
}

gboolean
tmap_files_write_quickly (const char *path, const char *text, gsize length, GError **error)
{
  g_autofree char *draft = g_strconcat (path, ".XXXXXX", NULL);
  int fd = g_mkstemp_full (draft, O_WRONLY | O_CLOEXEC, 0600);
  gssize n_written = 0;
  while (fd >= 0 && length > 0 && (n_written = write (fd, text, length)) > 0)
    {
      text += n_written;
      length -= n_written;
    }
  if (fd >= 0 && close (fd) == 0 && length == 0 && rename (draft, path) == 0)
    return TRUE;
  tmap_fail (error, TMAP_ERROR_IO, "cannot save %s: %s", path, g_strerror (errno));
  if (fd >= 0)
    unlink (draft);
  return FALSE;
}

static gpointer
refuse_size (const char *name, GError **error)
{
  return tmap_fail_null (error, TMAP_ERROR_LIMIT, "%s is larger than the limit of %d MiB, or %d MiB for a picture",
                         name, TMAP_MAX_FILE_BYTES / TMAP_MEBI, TMAP_MAX_PICTURE_FILE_BYTES / TMAP_MEBI);
}

GBytes *
tmap_files_read_fd (int fd, const char *name, GError **error)
{
  struct stat status = { 0 };
  if (fstat (fd, &status) == 0 && S_ISREG (status.st_mode) && status.st_size > TMAP_MAX_PICTURE_FILE_BYTES)
    return refuse_size (name, error);

  gsize size = 0, room = S_ISREG (status.st_mode) && status.st_size > 0 ? (gsize) status.st_size + 1 : FIRST_READ_BYTES;
  g_autofree char *data = g_malloc (room);
  for (;;)
    {
      ssize_t n_read = read (fd, data + size, room - size);
      if (n_read == 0)
        break;
      if (n_read < 0 && errno != EINTR)
        return tmap_fail_null (error, TMAP_ERROR_IO, "cannot read %s: %s", name, g_strerror (errno));
      size += MAX (n_read, 0);
      if (size > TMAP_MAX_PICTURE_FILE_BYTES)
        return refuse_size (name, error);
      if (size == room)
        {
          room = MIN (room * 2, TMAP_MAX_PICTURE_FILE_BYTES + 1);
          data = g_realloc (data, room);
        }
    }
  data[size] = '\0';
  return g_bytes_new_take (g_steal_pointer (&data), size);
}

GBytes *
tmap_files_read (const char *path, GError **error)
{
  /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
  int fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  if (fd < 0)
    return tmap_fail_null (error, TMAP_ERROR_IO, "cannot read %s: %s", path, g_strerror (errno));
  struct stat status;
  GBytes *bytes = fstat (fd, &status) == 0 && S_ISREG (status.st_mode)
                      ? tmap_files_read_fd (fd, path, error)
                      : tmap_fail_null (error, TMAP_ERROR_IO, "cannot read %s: it is not a regular file", path);
  close (fd);
  return bytes;
}

TmapLock *
tmap_lock_new (const char *folder, int patience_ms, GError **error)
{
  if (!make_folder (folder, error))
    return NULL;
  int fd = open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (fd < 0)
    return tmap_fail_null (error, TMAP_ERROR_IO, "cannot open %s: %s", folder, g_strerror (errno));
  g_autoptr (TmapLock) lock = g_memdup2 (&(TmapLock){ fd }, sizeof (TmapLock));
  gint64 deadline_us = g_get_monotonic_time () + patience_ms * (gint64) 1000;
  while (flock (fd, LOCK_EX | LOCK_NB) != 0)
    {
      if (errno != EWOULDBLOCK || g_get_monotonic_time () >= deadline_us)
        return tmap_fail_null (error, errno == EWOULDBLOCK ? TMAP_ERROR_PENDING : TMAP_ERROR_IO, "cannot lock %s: %s",
                               folder, errno == EWOULDBLOCK ? "another program is holding it" : g_strerror (errno));
      g_usleep (LOCK_RETRY_US);
    }
  return g_steal_pointer (&lock);
}

void
tmap_lock_free (TmapLock *lock)
{
  /* Closing alone would leave the lock with a child that the client has forked meanwhile. */
  flock (lock->fd, LOCK_UN);
  close (lock->fd);
  g_free (lock);
}

gboolean
tmap_files_are_same (const char *a, const char *b)
{
  struct stat first, second;
  return stat (a, &first) == 0 && stat (b, &second) == 0 && S_ISREG (first.st_mode) && first.st_dev == second.st_dev
         && first.st_ino == second.st_ino;
}

gboolean
tmap_files_check_spares (const char *path, const char *const *locations, GError **error)
{
  while (*locations != NULL && !(g_path_is_absolute (*locations) && tmap_files_are_same (path, *locations)))
    locations++;
  g_autofree char *name = g_filename_display_basename (path);
  return *locations == NULL
         || tmap_fail (error, TMAP_ERROR_IO,
                       "%s is a file that this map was read from, so it is left alone; choose another name", name);
}
