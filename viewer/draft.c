#include "viewer/draft.h"

#include "base/error.h"
#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>

#define VERSION 1
#define GROUP "Draft"
#define SUFFIX ".draft"
#define LOCK_SUFFIX ".lock"
/* It holds any cell, and costs a stroke no time for compression. */
#define ENCODING "base64_16"

struct TmapDraftFile
{
  char *file, *lock_file;
  int lock_fd;
  struct timespec written;
  TmapDraftContent content;
};

static char *
dup_folder (void)
{
  g_autofree char *state = tmap_files_dup_state_folder ();
  return g_build_filename (state, "drafts", NULL);
}

static TmapDraftFile *
make_draft (const char *file_name)
{
  g_autofree char *folder = dup_folder ();
  TmapDraftFile *draft = g_new0 (TmapDraftFile, 1);
  draft->file = g_build_filename (folder, file_name, NULL);
  draft->lock_file = g_strconcat (draft->file, LOCK_SUFFIX, NULL);
  draft->lock_fd = -1;
  return draft;
}

TmapDraftFile *
tmap_draft_file_new (void)
{
  g_autofree char *id = g_uuid_string_random ();
  g_autofree char *file_name = g_strconcat (id, SUFFIX, NULL);
  return make_draft (file_name);
}

void
tmap_draft_content_clear (TmapDraftContent *content)
{
  g_clear_pointer (&content->tag, tmap_tag_free);
  g_clear_pointer (&content->origin, g_free);
  g_clear_pointer (&content->path, g_free);
}

void
tmap_draft_file_free (TmapDraftFile *draft)
{
  if (draft == NULL)
    return;
  if (draft->lock_fd >= 0)
    close (draft->lock_fd);
  tmap_draft_content_clear (&draft->content);
  g_free (draft->lock_file);
  g_free (draft->file);
  g_free (draft);
}

/* The lock has a file of its own, because the draft's is replaced at every stroke. */
static gboolean
take_lock (TmapDraftFile *draft, GError **error)
{
  if (draft->lock_fd >= 0)
    return TRUE;
  g_autofree char *folder = dup_folder ();
  int fd = g_mkdir_with_parents (folder, 0700) == 0 ? open (draft->lock_file, O_RDWR | O_CREAT | O_CLOEXEC, 0600) : -1;
  if (fd >= 0 && flock (fd, LOCK_EX | LOCK_NB) == 0)
    {
      draft->lock_fd = fd;
      return TRUE;
    }
  tmap_fail (error, TMAP_ERROR_IO, "cannot write in %s: %s", folder, g_strerror (errno));
  if (fd >= 0)
    close (fd);
  return FALSE;
}

/* A path need not be UTF-8, as a key file's values must be. */
static void
set_escaped (GKeyFile *keys, const char *key, const char *value)
{
  g_autofree char *escaped = value != NULL ? g_uri_escape_string (value, "/:", TRUE) : NULL;
  if (escaped != NULL)
    g_key_file_set_string (keys, GROUP, key, escaped);
}

static char *
dup_unescaped (GKeyFile *keys, const char *key)
{
  g_autofree char *escaped = g_key_file_get_string (keys, GROUP, key, NULL);
  return g_uri_unescape_string (escaped, NULL);
}

gboolean
tmap_draft_file_write (TmapDraftFile *draft, const TmapTag *tag, const char *origin, const char *path, GError **error)
{
  g_autofree char *line = tmap_tag_write (tag, ENCODING, error);
  if (line == NULL || !take_lock (draft, error))
    return FALSE;
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_key_file_set_integer (keys, GROUP, "Version", VERSION);
  set_escaped (keys, "Origin", origin);
  set_escaped (keys, "Path", path);
  g_key_file_set_value (keys, GROUP, "Tag", line);
  gsize size = 0;
  g_autofree char *text = g_key_file_to_data (keys, &size, NULL);
  return tmap_files_write_private (draft->file, text, size, error);
}

void
tmap_draft_file_remove (TmapDraftFile *draft)
{
  if (draft->lock_fd < 0)
    return;
  g_unlink (draft->file);
  g_unlink (draft->lock_file);
  close (draft->lock_fd);
  draft->lock_fd = -1;
}

gboolean
tmap_draft_file_parse (GBytes *bytes, TmapDraftContent *content, GError **error)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  gboolean is_key_file = g_bytes_get_size (bytes) > 0 && g_key_file_load_from_bytes (keys, bytes, 0, NULL);
  int version = is_key_file ? g_key_file_get_integer (keys, GROUP, "Version", NULL) : 0;
  if (version > VERSION)
    return tmap_fail (error, TMAP_ERROR_INVALID, "it is from a newer release (version %d; this one reads %d)", version,
                      VERSION);
  g_autofree char *text = version == VERSION ? g_key_file_get_value (keys, GROUP, "Tag", NULL) : NULL;
  if (text == NULL)
    return tmap_fail (error, TMAP_ERROR_INVALID, "it is damaged");
  g_autoptr (TmapTag) tag = tmap_tag_parse (text, strlen (text), NULL, NULL, error);
  if (tag == NULL)
    {
      g_prefix_error (error, "it is damaged: ");
      return FALSE;
    }
  if (tag->cells == NULL)
    return tmap_fail (error, TMAP_ERROR_INVALID, "it is damaged: its tag has no cells");
  *content = (TmapDraftContent){ g_steal_pointer (&tag), dup_unescaped (keys, "Origin"), dup_unescaped (keys, "Path") };
  return TRUE;
}

static void
free_draft (gpointer draft)
{
  tmap_draft_file_free (draft);
}

static int
compare_ages (gconstpointer a, gconstpointer b)
{
  struct timespec first = (*(TmapDraftFile *const *) a)->written, second = (*(TmapDraftFile *const *) b)->written;
  if (first.tv_sec != second.tv_sec)
    return first.tv_sec > second.tv_sec ? -1 : 1;
  return (first.tv_nsec < second.tv_nsec) - (first.tv_nsec > second.tv_nsec);
}

GPtrArray *
tmap_draft_file_list_left (GPtrArray *problems)
{
  GPtrArray *drafts = g_ptr_array_new_with_free_func (free_draft);
  g_autofree char *folder = dup_folder ();
  g_autoptr (GDir) files = g_dir_open (folder, 0, NULL);
  for (const char *name; files != NULL && (name = g_dir_read_name (files)) != NULL;)
    {
      g_autoptr (TmapDraftFile) draft = g_str_has_suffix (name, SUFFIX) ? make_draft (name) : NULL;
      struct stat status;
      if (draft == NULL || !take_lock (draft, NULL) || stat (draft->file, &status) != 0)
        continue;
      draft->written = status.st_mtim;
      g_autoptr (GError) error = NULL;
      g_autoptr (GBytes) bytes = tmap_files_read (draft->file, &error);
      if (bytes != NULL && tmap_draft_file_parse (bytes, &draft->content, &error))
        g_ptr_array_add (drafts, g_steal_pointer (&draft));
      else
        g_ptr_array_add (problems, g_strdup_printf ("The draft %s was left alone: %s.", draft->file, error->message));
    }
  g_ptr_array_sort (drafts, compare_ages);
  return drafts;
}

const TmapDraftContent *
tmap_draft_file_get_content (const TmapDraftFile *draft)
{
  return &draft->content;
}
