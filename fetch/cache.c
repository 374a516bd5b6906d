#include "fetch/cache.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/location.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <zlib.h>

/* A file is one line, "tilemap-download 1 TIME CRC URL", and then the bytes. */
#define FORMAT "tilemap-download"
#define FORMAT_VERSION "1"
#define BLOCK_BYTES 4096
#define HEAD_BYTES 512

typedef struct
{
  char *path, *origin;
  gint64 time_ns, size;
} Entry;

static char *
dup_folder (void)
{
  g_autofree char *cache = tmap_files_dup_cache_folder ();
  return g_build_filename (cache, "downloads", NULL);
}

static char *
dup_path (const char *url)
{
  g_autofree char *folder = dup_folder ();
  g_autofree char *name = g_compute_checksum_for_string (G_CHECKSUM_SHA256, url, -1);
  return g_build_filename (folder, name, NULL);
}

static char *
dup_checksum (GBytes *bytes)
{
  return g_strdup_printf ("%08lx", crc32_z (0, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes)));
}

GBytes *
tmap_cache_read (const char *url, char **final_url, gint64 *time_us)
{
  g_autofree char *path = dup_path (url);
  char *contents = NULL;
  gsize size = 0;
  if (!g_file_get_contents (path, &contents, &size, NULL))
    return NULL;
  g_autoptr (GBytes) whole = g_bytes_new_take (contents, size);
  gsize line_length = strcspn (contents, "\n");
  g_autofree char *line = g_strndup (contents, line_length);
  g_auto (GStrv) words = g_strsplit (line, " ", 5);
  if (line_length == size || g_strv_length (words) != 5 || !g_str_equal (words[0], FORMAT)
      || !g_str_equal (words[1], FORMAT_VERSION) || !tmap_location_is_url (words[4]))
    return NULL;

  g_autoptr (GBytes) bytes = g_bytes_new_from_bytes (whole, line_length + 1, size - line_length - 1);
  g_autofree char *checksum = dup_checksum (bytes);
  if (!g_str_equal (checksum, words[3]))
    return NULL;
  *time_us = g_ascii_strtoll (words[2], NULL, 10);
  *final_url = g_strdup (words[4]);
  return g_steal_pointer (&bytes);
}

static void
clear_entry (gpointer data)
{
  Entry *entry = data;
  g_free (entry->path);
  g_free (entry->origin);
}

static int
compare_oldest_first (gconstpointer a, gconstpointer b)
{
  const Entry *first = a, *second = b;
  return (first->time_ns > second->time_ns) - (first->time_ns < second->time_ns);
}

static GArray *
list_entries (gint64 *total_bytes)
{
  g_autofree char *folder = dup_folder ();
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_array_set_clear_func (entries, clear_entry);
  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      struct stat status;
      if (stat (path, &status) != 0 || !S_ISREG (status.st_mode))
        continue;
      Entry entry = { .path = g_steal_pointer (&path),
                      .time_ns = status.st_mtim.tv_sec * G_GINT64_CONSTANT (1000000000) + status.st_mtim.tv_nsec,
                      .size = MAX (status.st_size, BLOCK_BYTES) };
      *total_bytes += entry.size;
      g_array_append_val (entries, entry);
    }
  g_array_sort (entries, compare_oldest_first);
  return entries;
}

/* Where the file at @path came from, or NULL. */
static char *
read_origin (const char *path)
{
  char head[HEAD_BYTES] = "";
  int fd = open (path, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return NULL;
  const char *url = read (fd, head, sizeof head - 1) > 0 ? strstr (head, "://") : NULL;
  close (fd);
  return url != NULL ? g_strndup (url + strlen ("://"), strcspn (url + strlen ("://"), "/?#\n")) : NULL;
}

/* Removes the oldest files that came from @origin (NULL: from anywhere), until @excess_bytes are gone. */
static gint64
remove_oldest (GArray *entries, const char *origin, gint64 excess_bytes)
{
  gint64 removed_bytes = 0;
  for (guint i = 0; i < entries->len && removed_bytes < excess_bytes; i++)
    {
      Entry *entry = &g_array_index (entries, Entry, i);
      if (entry->size > 0 && (origin == NULL || g_strcmp0 (entry->origin, origin) == 0))
        {
          g_unlink (entry->path);
          removed_bytes += entry->size;
          entry->size = 0;
        }
    }
  return removed_bytes;
}

/* A host that holds more than half of the cache makes room for its new file itself. */
static void
evict (const char *new_path)
{
  gint64 total_bytes = 0, host_bytes = 0;
  g_autoptr (GArray) entries = list_entries (&total_bytes);
  if (total_bytes <= TMAP_MAX_CACHE_BYTES)
    return;
  g_autofree char *origin = read_origin (new_path);
  for (guint i = 0; i < entries->len; i++)
    {
      Entry *entry = &g_array_index (entries, Entry, i);
      entry->origin = read_origin (entry->path);
      host_bytes += g_strcmp0 (entry->origin, origin) == 0 ? entry->size : 0;
    }
  gint64 excess_bytes = total_bytes - TMAP_MAX_CACHE_BYTES;
  excess_bytes -= remove_oldest (entries, origin, MIN (excess_bytes, host_bytes - TMAP_MAX_CACHE_BYTES / 2));
  remove_oldest (entries, NULL, excess_bytes);
}

gboolean
tmap_cache_write (const char *url, const char *final_url, GBytes *bytes, GError **error)
{
  g_autofree char *path = dup_path (url);
  g_autofree char *checksum = dup_checksum (bytes);
  g_autoptr (GString) contents = g_string_new (NULL);
  g_string_printf (contents, FORMAT " " FORMAT_VERSION " %" G_GINT64_FORMAT " %s %s\n", g_get_real_time (), checksum,
                   final_url);
  g_string_append_len (contents, g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));
  if (!tmap_files_write_private (path, contents->str, contents->len, error))
    return FALSE;
  evict (path);
  return TRUE;
}

void
tmap_cache_remove (const char *url)
{
  g_autofree char *path = dup_path (url);
  g_unlink (path);
}
