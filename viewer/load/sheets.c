#include "viewer/load/sheets.h"

#include "base/error.h"
#include "base/job.h"
#include "base/limits.h"
#include "base/location.h"
#include "map/builtin.h"
#include "render/images/decode.h"
#include "viewer/load/images.h"

typedef struct
{
  TmapSheets *sheets; /* NULL once disowned */
  GBytes *file;
  cairo_surface_t *image;
  GError *error;
  gboolean confined;
} Decode;

typedef struct
{
  TmapSize claimed_px;
  const char *location; /* the one being tried; NULL for an embedded image */
  GBytes *file;         /* once it has come and has a sound header */
  gboolean settled;     /* the scene has been told */
  GError *error;
} Sheet;

struct TmapSheets
{
  TmapScene *scene;
  TmapMap *map;
  TmapFetcher *fetcher;
  Sheet *sheets;
  GHashTable *counted; /* the files in .decoded_bytes */
  gsize decoded_bytes;
  GPtrArray *running; /* of Decode */
  gboolean confined;
  void (*decoded) (gpointer data);
  gpointer data;
};

static TmapWorkers decoders;

TmapSheets *
tmap_sheets_new (TmapScene *scene, TmapFetcher *fetcher, void (*decoded) (gpointer data), gpointer data)
{
  TmapMap *map = tmap_scene_get_map (scene);
  TmapSheets *sheets = g_new (TmapSheets, 1);
  *sheets = (TmapSheets){
    .scene = tmap_scene_ref (scene),
    .map = map,
    .fetcher = fetcher,
    .sheets = g_new0 (Sheet, map->sheets->len),
    .counted = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) g_bytes_unref, NULL),
    .running = g_ptr_array_new (),
    .confined = TRUE,
    .decoded = decoded,
    .data = data,
  };
  for (guint i = 0; i < map->sheets->len; i++)
    {
      const TmapSheet *source = tmap_map_get_sheet (map, i);
      sheets->sheets[i] = (Sheet){ .claimed_px = source->size_px, .location = source->location };
    }
  return sheets;
}

void
tmap_sheets_free (TmapSheets *sheets)
{
  if (sheets == NULL)
    return;
  for (guint i = 0; i < sheets->running->len; i++)
    ((Decode *) g_ptr_array_index (sheets->running, i))->sheets = NULL;
  for (guint i = 0; i < sheets->map->sheets->len; i++)
    {
      g_bytes_unref (sheets->sheets[i].file);
      g_clear_error (&sheets->sheets[i].error);
    }
  g_ptr_array_unref (sheets->running);
  g_hash_table_unref (sheets->counted);
  g_free (sheets->sheets);
  tmap_scene_unref (sheets->scene);
  g_free (sheets);
}

static void
settle (TmapSheets *sheets, guint index, cairo_surface_t *image, const GError *error)
{
  Sheet *sheet = &sheets->sheets[index];
  sheet->settled = TRUE;
  g_clear_pointer (&sheet->file, g_bytes_unref);
  if (error != NULL)
    sheet->error = g_error_copy (error);
  if (sheet->error != NULL && sheet->location != NULL)
    tmap_fetcher_reject (sheets->fetcher, sheet->location, sheet->error);
  /* Without its one sheet a map would be blank, so that one keeps its placeholders. */
  if (image != NULL || !tmap_map_get_sheet (sheets->map, index)->required)
    tmap_scene_set_sheet (sheets->scene, index, image);
}

/* Getting the file */

/* Every image is measured before any is decoded, so that a map past the limit is refused at once. */
static gboolean
count_pixels (TmapSheets *sheets, guint index, GBytes *file, GError **error)
{
  TmapImageHeader header;
  if (!tmap_image_header_read (file, &header, error))
    return FALSE;
  /* A colour key gives the scene a copy of its own. */
  gboolean is_new = !g_hash_table_contains (sheets->counted, file);
  if (is_new)
    g_hash_table_add (sheets->counted, g_bytes_ref (file));
  if (is_new || tmap_map_get_sheet (sheets->map, index)->has_color_key)
    sheets->decoded_bytes += (gsize) header.size_px.width * header.size_px.height * sizeof (guint32);
  return sheets->decoded_bytes <= TMAP_MAX_DECODED_BYTES
         || tmap_fail (error, TMAP_ERROR_LIMIT, "the map's images together need more than the limit of 1 GiB (%d MiB)",
                       TMAP_MAX_DECODED_BYTES / TMAP_MEBI);
}

static void
take_file (TmapSheets *sheets, guint index, GBytes *file)
{
  g_autoptr (GError) error = NULL;
  if (!count_pixels (sheets, index, file, &error))
    {
      settle (sheets, index, NULL, error);
      return;
    }
  if (tmap_images_find (file) == NULL && tmap_location_is_builtin (sheets->sheets[index].location))
    {
      g_autoptr (cairo_surface_t) image = tmap_decode_builtin (file);
      tmap_images_remember (file, image);
    }
  cairo_surface_t *known = tmap_images_find (file);
  if (known != NULL)
    settle (sheets, index, known, NULL);
  else
    sheets->sheets[index].file = g_bytes_ref (file);
}

/* The first of the sheet's locations that has not failed, or else its own. */
static const TmapFetch *
fetch_sheet (TmapSheets *sheets, guint index)
{
  const TmapSheet *source = tmap_map_get_sheet (sheets->map, index);
  const TmapFetch *own = tmap_fetcher_get (sheets->fetcher, source->location, 0), *fetch = own;
  for (GStrv other = source->fallbacks; other != NULL && *other != NULL; other++)
    if (g_error_matches (fetch->error, TMAP_ERROR, TMAP_ERROR_IO))
      fetch = tmap_fetcher_get (sheets->fetcher, *other, 0);
  if (g_error_matches (fetch->error, TMAP_ERROR, TMAP_ERROR_IO))
    fetch = own;
  sheets->sheets[index].location = fetch->location;
  return fetch;
}

static void
get_file (TmapSheets *sheets, guint index, TmapSheetsStatus *status)
{
  const TmapSheet *source = tmap_map_get_sheet (sheets->map, index);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) file = NULL;
  if (source->bytes != NULL)
    file = g_bytes_ref (source->bytes);
  else if (tmap_location_is_builtin (source->location))
    file = tmap_builtin_read (source->location, &error);
  else if (source->location != NULL)
    {
      const TmapFetch *fetch = fetch_sheet (sheets, index);
      status->busy |= fetch->state == TMAP_FETCH_BUSY;
      if (fetch->state == TMAP_FETCH_BLOCKED && status->blocked == NULL)
        status->blocked = fetch;
      if (fetch->state == TMAP_FETCH_BUSY || fetch->state == TMAP_FETCH_BLOCKED)
        return;
      file = fetch->bytes != NULL ? g_bytes_ref (fetch->bytes) : NULL;
      error = fetch->error != NULL ? g_error_copy (fetch->error) : NULL;
    }
  if (file != NULL)
    take_file (sheets, index, file);
  else
    settle (sheets, index, NULL, error);
}

/* Decoding it */

static void
run_decode (gpointer data)
{
  Decode *decode = data;
  decode->image = tmap_decode_image (decode->file, &decode->confined, &decode->error);
}

static void
end_decode (gpointer data)
{
  g_autofree Decode *decode = data;
  TmapSheets *sheets = decode->sheets;
  if (decode->image != NULL)
    tmap_images_remember (decode->file, decode->image);
  if (sheets != NULL)
    {
      g_ptr_array_remove (sheets->running, decode);
      sheets->confined &= decode->confined;
      for (guint i = 0; i < sheets->map->sheets->len; i++)
        if (sheets->sheets[i].file != NULL && g_bytes_equal (sheets->sheets[i].file, decode->file))
          settle (sheets, i, decode->image, decode->error);
      sheets->decoded (sheets->data);
    }
  g_bytes_unref (decode->file);
  g_clear_pointer (&decode->image, cairo_surface_destroy);
  g_clear_error (&decode->error);
}

static void
start_decode (TmapSheets *sheets, GBytes *file)
{
  for (guint i = 0; i < sheets->running->len; i++)
    if (g_bytes_equal (((Decode *) g_ptr_array_index (sheets->running, i))->file, file))
      return;
  Decode *decode = g_new (Decode, 1);
  *decode = (Decode){ .sheets = sheets, .file = g_bytes_ref (file), .confined = TRUE };
  g_ptr_array_add (sheets->running, decode);
  tmap_job_start (&decoders, run_decode, end_decode, decode);
}

static void
note_failure (const TmapSheets *sheets, guint index, TmapSheetsStatus *status)
{
  const Sheet *sheet = &sheets->sheets[index];
  gboolean fatal = tmap_map_get_sheet (sheets->map, index)->required || sheet->error->code == TMAP_ERROR_LIMIT;
  if (status->error != NULL && !fatal)
    return;
  status->error = sheet->error;
  status->location = sheet->location;
  status->fatal = fatal;
}

TmapSheetsStatus
tmap_sheets_advance (TmapSheets *sheets)
{
  TmapSheetsStatus status = { 0 };
  guint n_sheets = sheets->map->sheets->len;
  for (guint i = 0; i < n_sheets && !status.fatal; i++)
    {
      const Sheet *sheet = &sheets->sheets[i];
      if (!sheet->settled && sheet->file == NULL)
        get_file (sheets, i, &status);
      if (sheet->error != NULL)
        note_failure (sheets, i, &status);
    }
  /* Only a few go into the shared queue at a time, so that other maps get their turn. */
  guint most_running = 2 * g_get_num_processors ();
  for (guint i = 0; i < n_sheets && !status.fatal && sheets->running->len < most_running; i++)
    if (sheets->sheets[i].file != NULL)
      start_decode (sheets, sheets->sheets[i].file);
  status.busy |= sheets->running->len > 0;
  return status;
}

void
tmap_sheets_retry (TmapSheets *sheets)
{
  for (Sheet *sheet = sheets->sheets; sheet < sheets->sheets + sheets->map->sheets->len; sheet++)
    if (sheet->error != NULL)
      {
        g_clear_error (&sheet->error);
        sheet->settled = FALSE;
      }
}

static void
warn_of_sheet (TmapMap *map, const TmapSheet *source, const Sheet *sheet)
{
  g_autofree char *name =
      source->location != NULL ? tmap_location_dup_name (source->location) : g_strdup ("(embedded)");
  TmapSize claimed = sheet->claimed_px, real = source->size_px;
  if (sheet->error != NULL)
    {
      tmap_map_warn (map, "the image %s is missing: %s", name, sheet->error->message);
      return;
    }
  if (g_strcmp0 (sheet->location, source->location) != 0)
    tmap_map_warn (map, "the image %s is not at the path that the map gives; using %s", name, sheet->location);
  if (claimed.width > 0 && claimed.height > 0 && (claimed.width != real.width || claimed.height != real.height))
    tmap_map_warn (map, "the size of the image %s is %dx%d px, not the %dx%d that the map gives", name, real.width,
                   real.height, claimed.width, claimed.height);
}

void
tmap_sheets_warn (const TmapSheets *sheets)
{
  for (guint i = 0; i < sheets->map->sheets->len; i++)
    warn_of_sheet (sheets->map, tmap_map_get_sheet (sheets->map, i), &sheets->sheets[i]);
  if (!sheets->confined)
    tmap_map_warn (sheets->map, "the images were decoded without confinement, because this kernel has no seccomp");
}
