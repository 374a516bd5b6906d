#include "render/export/tiled.h"

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "map/formats/tiled/write.h"
#include "render/export/bake.h"
#include "render/export/output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>

#define FILE_MODE 0666

static cairo_status_t
append_bytes (void *array, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (array, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static GBytes *
encode_png (cairo_surface_t *image, GError **error)
{
  g_autoptr (GByteArray) png = g_byte_array_new ();
  cairo_status_t status = cairo_surface_write_to_png_stream (image, append_bytes, png);
  if (status != CAIRO_STATUS_SUCCESS)
    return tmap_fail_null (error, TMAP_ERROR_IO, "the sheet could not be made: %s", cairo_status_to_string (status));
  return g_byte_array_free_to_bytes (g_steal_pointer (&png));
}

static gboolean
holds (const char *path, GBytes *bytes)
{
  g_autoptr (GBytes) content = tmap_files_read (path, NULL);
  return content != NULL && g_bytes_equal (content, bytes);
}

/* A path beside @map_path that holds @png already, or else, as *@is_new says, one that this has made an empty file. */
static char *
claim_sheet_path (const char *map_path, GBytes *png, gboolean *is_new, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (map_path);
  g_autofree char *stem = g_path_get_basename (map_path);
  char *dot = strrchr (stem, '.');
  if (dot != NULL)
    *dot = '\0';
  for (guint n = 1;; n++)
    {
      g_autofree char *ending = n == 1 ? g_strdup ("-tiles.png") : g_strdup_printf ("-tiles-%u.png", n);
      g_autofree char *name = tmap_text_to_file_name (stem, ending);
      g_autofree char *path = g_build_filename (folder, name, NULL);
      int fd = g_open (path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, FILE_MODE);
      if (fd < 0 && errno != EEXIST)
        return tmap_fail_null (error, TMAP_ERROR_IO, "cannot write %s: %s", name, g_strerror (errno));
      *is_new = fd >= 0 && g_close (fd, NULL);
      if (*is_new || holds (path, png))
        return g_steal_pointer (&path);
    }
}

gboolean
tmap_export_tiled (TmapScene *scene, const char *path, GError **error)
{
  g_autoptr (cairo_surface_t) sheet = NULL;
  g_autoptr (TmapMap) map = tmap_bake_map (scene, &sheet, error);
  g_autoptr (GBytes) png = map != NULL ? encode_png (sheet, error) : NULL;
  gboolean is_new = FALSE;
  g_autofree char *sheet_path = png != NULL ? claim_sheet_path (path, png, &is_new, error) : NULL;
  if (sheet_path == NULL)
    return FALSE;

  tmap_map_get_sheet (map, 0)->location = g_path_get_basename (sheet_path);
  g_autofree char *text = tmap_tiled_write (map);
  if ((!is_new || tmap_output_save (sheet_path, g_bytes_get_data (png, NULL), g_bytes_get_size (png), error))
      && tmap_output_save (path, text, strlen (text), error))
    return TRUE;
  if (is_new)
    g_unlink (sheet_path);
  return FALSE;
}
