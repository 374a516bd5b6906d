#include "viewer/load/sheets.h"

#include "base/error.h"
#include "base/job.h"
#include "base/limits.h"
#include "base/link-advice.h"
#include "base/location.h"
#include "map/builtin.h"
#include "render/images/decode.h"
#include "viewer/load/images.h"
#include "viewer/load/inner-map.h"

typedef struct
{
  TmapSheets *sheets; /* NULL once disowned */
  GBytes *file;       /* an image, or else NULL for the map of one sheet: */
  TmapScene *scene;
  guint index;
  cairo_surface_t *image;
  GError *error;
  gboolean confined;
} Decode;

typedef struct
{
  TmapSize claimed_px;
  const char *location;     /* the one being tried; NULL for an embedded image */
  GBytes *file;             /* once it has come and has a sound header */
  TmapPictureLoad *picture; /* in its place, if it is a large picture */
  gboolean is_there;        /* its file was found, whether or not it can be read */
  TmapSheets *inner;        /* if it is a map: that map's own sheets, until they are ready */
  gboolean is_drawing;      /* and then */
  gboolean settled;         /* the scene has been told */
  GError *error;
} Sheet;

struct TmapSheets
{
  TmapScene *scene;
  TmapMap *map;
  TmapFetcher *fetcher;
  TmapFineness fineness;
  Sheet *sheets;
  TmapSheets *outer;    /* if the map is itself a sheet, the sheets that it is one of, */
  const char *location; /* and where it is */
  guint n_inner_maps;   /* these four count for all that is within the outermost map, and only there */
  gsize n_inner_cells;
  GHashTable *counted; /* the files whose pixels are in .spent_bytes */
  gsize spent_bytes;
  GPtrArray *running; /* of Decode */
  gboolean confined;
  void (*decoded) (gpointer data);
  gpointer data;
};

static TmapWorkers decoders;

TmapSheets *
tmap_sheets_new (TmapScene *scene, TmapFetcher *fetcher, TmapFineness fineness, void (*decoded) (gpointer data),
                 gpointer data)
{
  TmapMap *map = tmap_scene_get_map (scene);
  TmapSheets *sheets = g_new (TmapSheets, 1);
  *sheets = (TmapSheets){
    .scene = tmap_scene_ref (scene),
    .map = map,
    .fetcher = fetcher,
    .fineness = fineness,
    .sheets = g_new0 (Sheet, map->sheets->len),
    .counted = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) g_bytes_unref, NULL),
    .spent_bytes = tmap_map_estimate_bytes (map),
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
      tmap_picture_load_free (sheets->sheets[i].picture);
      tmap_sheets_free (sheets->sheets[i].inner);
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
  sheet->is_drawing = FALSE;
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

static TmapSheets *
find_outermost (TmapSheets *sheets)
{
  while (sheets->outer != NULL)
    sheets = sheets->outer;
  return sheets;
}

static gsize
count_bytes (TmapSize size_px)
{
  return (gsize) size_px.width * size_px.height * sizeof (guint32);
}

static gboolean
spend (TmapSheets *sheets, gsize n_bytes, GError **error)
{
  TmapSheets *all = find_outermost (sheets);
  all->spent_bytes += n_bytes;
  return all->spent_bytes + tmap_fetcher_count_bytes (sheets->fetcher) <= TMAP_MAX_LOADED_BYTES
         || tmap_fail (error, TMAP_ERROR_LIMIT,
                       "the map and its images need more than the limit of %d MiB, which lets them be drawn in 1 GiB",
                       TMAP_MAX_LOADED_BYTES / TMAP_MEBI);
}

/* Every image is measured before any is decoded, so that a map past the limit is refused at once. */
static gboolean
count_pixels (TmapSheets *sheets, guint index, GBytes *file, TmapImageHeader *header, GError **error)
{
  if (!tmap_link_check_not_page (file, sheets->sheets[index].location, error)
      || !tmap_image_header_read (file, header, error))
    return FALSE;
  /* A large picture has a third more in its smaller copies. */
  gsize n_bytes = count_bytes (header->size_px);
  n_bytes += tmap_pictures_suit (sheets->map, index, *header) ? n_bytes / 3 : 0;
  /* A colour key gives the scene a copy of its own. */
  gboolean is_new = g_hash_table_add (find_outermost (sheets)->counted, g_bytes_ref (file));
  return (!is_new && !tmap_map_get_sheet (sheets->map, index)->has_color_key) || spend (sheets, n_bytes, error);
}

static void
take_file (TmapSheets *sheets, guint index, GBytes *file)
{
  g_autoptr (GError) error = NULL;
  TmapImageHeader header;
  if (!count_pixels (sheets, index, file, &header, &error))
    {
      settle (sheets, index, NULL, error);
      return;
    }
  if (tmap_pictures_suit (sheets->map, index, header))
    {
      sheets->sheets[index].picture =
          tmap_picture_load_new (file, header, &sheets->map->grid, sheets->fineness, sheets->decoded, sheets->data);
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

/* A sheet that is a map */

static void start_job (TmapSheets *sheets, Decode decode);

static void
note_wait (const TmapFetch *fetch, TmapSheetsStatus *status)
{
  status->busy |= fetch->state == TMAP_FETCH_BUSY;
  if (fetch->state == TMAP_FETCH_BLOCKED && status->blocked == NULL)
    status->blocked = fetch;
}

static gboolean
count_inner_map (TmapSheets *sheets, const TmapMap *map, const char *location, GError **error)
{
  for (const TmapSheets *outer = sheets; outer != NULL; outer = outer->outer)
    if (g_strcmp0 (outer->location, location) == 0)
      return tmap_fail (error, TMAP_ERROR_INVALID, "the maps are each other's images, in a circle");
  TmapSheets *all = find_outermost (sheets);
  all->n_inner_cells += tmap_layers_count_cells (map->layers);
  if (++all->n_inner_maps > TMAP_MAX_INNER_MAPS || all->n_inner_cells > TMAP_MAX_MAP_CELLS
      || tmap_fetcher_count (sheets->fetcher) > TMAP_MAX_REFERENCED_FILES)
    return tmap_fail (error, TMAP_ERROR_LIMIT,
                      "the maps within this one are past the limit of %d maps, %d cells or %d files",
                      TMAP_MAX_INNER_MAPS, TMAP_MAX_MAP_CELLS, TMAP_MAX_REFERENCED_FILES);
  TmapSize size_px = { 0 };
  return tmap_inner_map_measure (map, &size_px, error)
         && spend (sheets, count_bytes (size_px) + tmap_map_estimate_bytes (map), error);
}

static void
advance_inner (TmapSheets *sheets, guint index, TmapSheetsStatus *status)
{
  Sheet *sheet = &sheets->sheets[index];
  TmapSheetsStatus inner = tmap_sheets_advance (sheet->inner);
  if (!inner.fatal && (inner.busy || inner.blocked != NULL))
    {
      status->busy |= inner.busy;
      status->blocked = status->blocked != NULL ? status->blocked : inner.blocked;
      return;
    }
  g_autoptr (GError) error = inner.fatal ? g_error_copy (inner.error) : NULL;
  g_autofree char *name = tmap_location_dup_name (sheet->location);
  const GPtrArray *warnings = sheet->inner->map->warnings;
  if (error == NULL && tmap_scene_check (sheet->inner->scene, &error))
    {
      tmap_sheets_warn (sheet->inner);
      for (guint i = 0; i < warnings->len; i++)
        tmap_map_warn (sheets->map, "in %s: %s", name, (const char *) g_ptr_array_index (warnings, i));
    }
  g_autoptr (TmapScene) scene = tmap_scene_ref (sheet->inner->scene);
  g_clear_pointer (&sheet->inner, tmap_sheets_free);
  sheet->is_drawing = error == NULL;
  if (error != NULL)
    settle (sheets, index, NULL, error);
  else
    start_job (sheets, (Decode){ .scene = g_steal_pointer (&scene), .index = index });
}

static void
take_map (TmapSheets *sheets, guint index, const TmapFetch *file, TmapSheetsStatus *status)
{
  /* Maps take turns, since they mostly share their images, which the first then decodes for all. */
  if (status->busy || status->blocked != NULL)
    return;
  g_autoptr (GError) error = NULL;
  const TmapFetch *awaited = NULL;
  g_autoptr (TmapMap) map = tmap_inner_map_read (file, sheets->fetcher, &awaited, &error);
  if (awaited != NULL)
    note_wait (awaited, status);
  else if (map == NULL || !count_inner_map (sheets, map, file->location, &error))
    settle (sheets, index, NULL, error);
  else
    {
      g_autoptr (TmapScene) scene = tmap_scene_new (map);
      TmapSheets *inner =
          tmap_sheets_new (scene, sheets->fetcher, (TmapFineness){ .scale = 1 }, sheets->decoded, sheets->data);
      inner->outer = sheets;
      inner->location = file->location;
      sheets->sheets[index].inner = inner;
      advance_inner (sheets, index, status);
    }
}

/* Any sheet */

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
      note_wait (fetch, status);
      if (fetch->state == TMAP_FETCH_BUSY || fetch->state == TMAP_FETCH_BLOCKED)
        return;
      /* A file that another sheet has found useless has failed too, and one that may not be opened is there. */
      sheets->sheets[index].is_there =
          fetch->error == NULL || fetch->error->code == TMAP_ERROR_INVALID
          || (tmap_location_is_path (fetch->location) && g_file_test (fetch->location, G_FILE_TEST_EXISTS));
      if (fetch->bytes != NULL && !source->required && tmap_inner_map_recognises (fetch->bytes))
        {
          take_map (sheets, index, fetch, status);
          return;
        }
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
  decode->image = decode->scene != NULL ? tmap_inner_map_draw (decode->scene, &decode->error)
                                        : tmap_decode_image (decode->file, &decode->confined, &decode->error);
}

static gboolean
is_same_file (GBytes *a, GBytes *b)
{
  return a != NULL && g_bytes_equal (a, b);
}

static void
end_decode (gpointer data)
{
  g_autofree Decode *decode = data;
  TmapSheets *sheets = decode->sheets;
  if (decode->image != NULL && decode->file != NULL)
    tmap_images_remember (decode->file, decode->image);
  if (sheets != NULL)
    {
      g_ptr_array_remove (sheets->running, decode);
      sheets->confined &= decode->confined;
      for (guint i = 0; i < sheets->map->sheets->len; i++)
        if (decode->file != NULL ? is_same_file (sheets->sheets[i].file, decode->file) : i == decode->index)
          settle (sheets, i, decode->image, decode->error);
      sheets->decoded (sheets->data);
    }
  g_bytes_unref (decode->file);
  g_clear_pointer (&decode->scene, tmap_scene_unref);
  g_clear_pointer (&decode->image, cairo_surface_destroy);
  g_clear_error (&decode->error);
}

static void
start_job (TmapSheets *sheets, Decode decode)
{
  decode.sheets = sheets;
  decode.confined = TRUE;
  Decode *job = g_memdup2 (&decode, sizeof decode);
  g_ptr_array_add (sheets->running, job);
  tmap_job_start (&decoders, run_decode, end_decode, job);
}

static void
start_decode (TmapSheets *sheets, GBytes *file)
{
  for (guint i = 0; i < sheets->running->len; i++)
    if (is_same_file (((Decode *) g_ptr_array_index (sheets->running, i))->file, file))
      return;
  start_job (sheets, (Decode){ .file = g_bytes_ref (file) });
}

static void
follow_picture (TmapSheets *sheets, guint index, TmapSheetsStatus *status)
{
  Sheet *sheet = &sheets->sheets[index];
  TmapPictureStatus picture = tmap_picture_load_get_status (sheet->picture);
  status->busy |= picture.busy;
  sheets->confined &= picture.confined;
  sheet->settled = !picture.busy;
  if (picture.picture != NULL)
    tmap_scene_set_picture (sheets->scene, index, picture.picture);
  if (picture.error == NULL)
    return;
  settle (sheets, index, NULL, picture.error);
  g_clear_pointer (&sheet->picture, tmap_picture_load_free);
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
      if (sheet->inner != NULL)
        advance_inner (sheets, i, &status);
      else if (!sheet->settled && sheet->file == NULL && sheet->picture == NULL && !sheet->is_drawing)
        get_file (sheets, i, &status);
      if (!sheet->settled && sheet->picture != NULL)
        follow_picture (sheets, i, &status);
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

/* Tiles are numbered along the rows, so a new column moves all but those of the first. */
static gboolean
has_moved_tiles (const TmapMap *map, guint index, TmapSize claimed, TmapSize real)
{
  for (guint i = 0; i < map->tilesets->len; i++)
    {
      const TmapTileset *tileset = g_ptr_array_index (map->tilesets, i);
      TmapSize before = tileset->sheet == (int) index ? tmap_tileset_measure (tileset, claimed) : (TmapSize){ 0 };
      if (before.height > 1 && before.width != tmap_tileset_measure (tileset, real).width
          && tmap_map_uses_tiles_from (map, tileset, (guint32) before.width))
        return TRUE;
    }
  return FALSE;
}

static void
warn_of_sheet (TmapMap *map, guint index, const Sheet *sheet)
{
  const TmapSheet *source = tmap_map_get_sheet (map, index);
  g_autofree char *name =
      source->location != NULL ? tmap_location_dup_name (source->location) : g_strdup ("(embedded)");
  TmapSize claimed = sheet->claimed_px, real = source->size_px;
  if (sheet->error != NULL)
    {
      tmap_map_warn (map, "the image %s %s: %s", name,
                     sheet->is_there || source->bytes != NULL ? "cannot be read" : "is missing", sheet->error->message);
      tmap_map_blame (map, source->location);
      return;
    }
  if (g_strcmp0 (sheet->location, source->location) != 0)
    tmap_map_warn (map, "the image %s is not at the path that the map gives; using %s", name, sheet->location);
  gboolean has_shrunk = real.width < claimed.width || real.height < claimed.height;
  if (claimed.width > 0 && claimed.height > 0 && (has_shrunk || has_moved_tiles (map, index, claimed, real)))
    {
      tmap_map_warn (map, "the size of the image %s is %dx%d px, not the %dx%d that the map gives%s", name, real.width,
                     real.height, claimed.width, claimed.height,
                     has_shrunk ? "" : "; its new columns renumber the tiles, so let Tiled adjust the map");
      tmap_map_blame (map, sheet->location);
    }
}

void
tmap_sheets_warn (const TmapSheets *sheets)
{
  for (guint i = 0; i < sheets->map->sheets->len; i++)
    warn_of_sheet (sheets->map, i, &sheets->sheets[i]);
  if (!sheets->confined)
    tmap_map_warn (sheets->map, "the images were decoded without confinement, because this kernel has no seccomp");
}
