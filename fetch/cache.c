#include "fetch/cache.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/location.h"

#include <glib/gstdio.h>
#include <string.h>
#include <zlib.h>

/* A file is one line, "tilemap-download 1 TIME CRC URL", and then the bytes. */
#define FORMAT "tilemap-download"
#define FORMAT_VERSION "1"
#define BLOCK_BYTES 4096

typedef struct
{
  gint64 time_ns, size;
  char path[];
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

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  const Entry *first = *(Entry *const *) a, *second = *(Entry *const *) b;
  return (first->time_ns < second->time_ns) - (first->time_ns > second->time_ns);
}

static void
evict (void)
{
  g_autofree char *folder = dup_folder ();
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func (g_free);
  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      struct stat status;
      if (stat (path, &status) != 0)
        continue;
      Entry *entry = g_malloc (sizeof (Entry) + strlen (path) + 1);
      entry->time_ns = status.st_mtim.tv_sec * G_GINT64_CONSTANT (1000000000) + status.st_mtim.tv_nsec;
      entry->size = MAX (status.st_size, BLOCK_BYTES);
      memcpy (entry->path, path, strlen (path) + 1);
      g_ptr_array_add (entries, entry);
    }
  g_ptr_array_sort (entries, compare_newest_first);
  gint64 total = 0;
  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *entry = g_ptr_array_index (entries, i);
      total += entry->size;
      if (total > TMAP_MAX_CACHE_BYTES)
        g_unlink (entry->path);
    }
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
  evict ();
  return TRUE;
}

void
tmap_cache_remove (const char *url)
{
  g_autofree char *path = dup_path (url);
  g_unlink (path);
}
