#include "viewer/serve/tasks.h"

#include "base/error.h"
#include "base/files.h"
#include "base/job.h"
#include "base/location.h"
#include "map/formats/tag-map.h"
#include "map/formats/tag-secrets.h"
#include "map/survey.h"
#include "render/export/export.h"
#include "render/frame.h"
#include "render/plan/plan.h"
#include "render/preview.h"
#include "table/keep.h"
#include "table/lay.h"
#include "viewer/compose.h"
#include "viewer/players-view.h"

#include <string.h>

#define MAX_PREVIEW_SIDE_PX 2048
#define MAX_CHARACTER_PX 64
#define MAX_PLAN_SIDE_CHARS 250
#define GRACE_MS 2000

typedef struct
{
  TmapMessage *request;
  TmapSendFunc send;
  TmapLoad *load;
  TmapPlayersView view;
  gboolean is_working;

  /* What the work gives. */
  GError *error;
  GBytes *pixels;
  TmapSize size_px;
  gboolean is_plan;
  char *tag, *whole;
} Task;

/* A long save must not hold up the previews. */
static TmapWorkers previewers = { .max_threads = 1 }, savers = { .max_threads = 1 };
static guint n_saves, n_saves_writing;
static int ending;

/* The work */

static const TmapChatMap *
get_map (const TmapMessage *request)
{
  return request->kind == TMAP_MESSAGE_PREVIEW ? &request->preview.map
         : request->kind == TMAP_MESSAGE_SAVE  ? &request->save.map
                                               : NULL;
}

static TmapSize
limit_size (TmapSize size, int least, int most)
{
  return (TmapSize){ CLAMP (size.width, least, most), CLAMP (size.height, least, most) };
}

static cairo_surface_t *
draw_image (TmapScene *scene, TmapRect crop, const TmapPreviewRequest *request)
{
  TmapSize most_px = tmap_frame_get_inside (scene, crop, limit_size (request->room_px, 1, MAX_PREVIEW_SIDE_PX));
  g_autoptr (cairo_surface_t) image =
      tmap_preview_draw (scene, crop, tmap_preview_fit (scene, crop, request->fill_px, most_px));
  return tmap_frame_draw (scene, crop, image, TRUE, limit_size (request->unit_px, 1, MAX_CHARACTER_PX));
}

static void
draw_preview (gpointer data)
{
  Task *task = data;
  const TmapPreviewRequest *request = &task->request->preview;
  TmapScene *scene = tmap_load_get_scene (task->load);
  TmapSize plan_room = limit_size (request->plan_room, 0, MAX_PLAN_SIDE_CHARS);
  TmapRect crop = task->view.crop;
  tmap_players_view_lay (&task->view, scene);
  task->is_plan = plan_room.width > 0 && tmap_plan_suits (scene, plan_room);
  if (task->is_plan)
    {
      g_autoptr (TmapBlocks) plan = tmap_plan_draw (scene, (TmapRect){ 0 }, plan_room);
      task->size_px = plan->size;
      task->pixels = tmap_blocks_pack (plan);
      return;
    }
  g_autoptr (cairo_surface_t) image =
      request->png ? draw_image (scene, crop, request)
                   : tmap_preview_draw (scene, crop, limit_size (request->room_px, 1, MAX_PREVIEW_SIDE_PX));
  task->size_px = (TmapSize){ cairo_image_surface_get_width (image), cairo_image_surface_get_height (image) };
  task->pixels = request->png ? tmap_preview_to_png (image) : tmap_preview_to_rgba (image);
}

static gboolean
should_go_on (double fraction, gpointer data)
{
  return !g_atomic_int_get (&ending);
}

static void
save_picture (gpointer data)
{
  Task *task = data;
  g_autofree char *lower = g_ascii_strdown (task->request->save.path, -1);
  TmapExport export = { .format = g_str_has_suffix (lower, ".webp") ? TMAP_EXPORT_WEBP : TMAP_EXPORT_PNG,
                        .rulers = task->request->save.rulers,
                        .progress = should_go_on };
  tmap_players_view_lay (&task->view, tmap_load_get_scene (task->load));
  tmap_export_to_file (tmap_load_get_scene (task->load), &export, task->request->save.path, &task->error);
}

static TmapTag *
make_tag (const TmapLoad *load, gboolean for_fog, GError **error)
{
  const TmapMap *map = tmap_scene_get_map (tmap_load_get_scene (load));
  g_autoptr (TmapTag) tag = tmap_compose_tag (load, for_fog, error);
  if (tag == NULL || !tmap_tag_check_postable (tag, error))
    return NULL;
  tmap_compose_add_prepared (load, tag);
  if (for_fog)
    tmap_tag_restore_secrets (tag, map);
  return g_steal_pointer (&tag);
}

/* A post without --fog keeps the fog of a map that has some, which only the plugin can tell. */
static void
compose_tag (gpointer data)
{
  Task *task = data;
  g_autoptr (TmapTag) tag = make_tag (task->load, task->request->compose.fog, &task->error);
  if (tag == NULL)
    return;
  task->tag = tmap_tag_write (tag, NULL, &task->error);
  g_autoptr (TmapTag) whole =
      !task->request->compose.fog && tag->src == NULL ? make_tag (task->load, TRUE, NULL) : NULL;
  if (whole != NULL && !tmap_tag_equal (whole, tag))
    task->whole = tmap_tag_write_quickly (whole, NULL, NULL);
}

/* The task */

/* The URL of the map's sheet, if it names just one. */
static const char *
find_only_sheet (const TmapLoad *load)
{
  const TmapScene *scene = tmap_load_get_scene (load);
  const TmapMap *map = scene != NULL ? tmap_scene_get_map (scene) : NULL;
  const char *only = NULL;
  for (guint i = 0; map != NULL && i < map->sheets->len; i++)
    {
      const char *location = tmap_map_get_sheet (map, (int) i)->location;
      const char *url = location != NULL ? tmap_source_find_original (tmap_load_get_source (load), location) : NULL;
      if (!tmap_location_is_url (url))
        continue;
      if (only != NULL && g_strcmp0 (only, url) != 0)
        return NULL;
      only = url;
    }
  return only;
}

static void
end_task (Task *task, TmapMessage reply)
{
  tmap_request_reply (task->request, reply, task->send);
  n_saves -= task->request->kind == TMAP_MESSAGE_SAVE;
  tmap_load_free (task->load);
  tmap_players_view_clear (&task->view);
  tmap_message_free (task->request);
  g_clear_error (&task->error);
  g_bytes_unref (task->pixels);
  g_free (task->tag);
  g_free (task->whole);
  g_free (task);
}

static void
end_work (gpointer data)
{
  Task *task = data;
  n_saves_writing -= task->request->kind == TMAP_MESSAGE_SAVE;
  if (task->error != NULL)
    {
      end_task (task, (TmapMessage){ TMAP_MESSAGE_FAILED, .failed = { .reason = task->error->message,
                                                                      .sheet = find_only_sheet (task->load) } });
      return;
    }
  const TmapMap *map = tmap_scene_get_map (tmap_load_get_scene (task->load));
  guint n_warnings = map->warnings->len;
  const char *first = n_warnings > 0 ? g_ptr_array_index (map->warnings, 0) : NULL;
  g_autofree char *warnings =
      n_warnings > 1 ? g_strdup_printf ("%s (and %u more)", first, n_warnings - 1) : g_strdup (first);
  g_autoptr (GBytes) survey =
      task->request->kind == TMAP_MESSAGE_PREVIEW ? tmap_survey_pack (map, task->request->preview.with_site) : NULL;
  TmapPictureAnswer picture = { task->pixels, task->size_px, survey, find_only_sheet (task->load), task->is_plan };
  if (task->request->kind == TMAP_MESSAGE_PREVIEW)
    end_task (task, (TmapMessage){ TMAP_MESSAGE_PICTURE, .picture = picture });
  else if (task->request->kind == TMAP_MESSAGE_COMPOSE)
    end_task (task, (TmapMessage){ TMAP_MESSAGE_COMPOSED,
                                   .composed = { task->tag, !map->traits->names_itself, warnings, task->whole } });
  else
    end_task (task, (TmapMessage){ TMAP_MESSAGE_DONE, .done.warning = warnings });
}

static void
end_unloaded (Task *task, TmapLoadStatus status)
{
  g_autofree char *text = tmap_load_status_dup_message (status);
  TmapMessage reply = tmap_request_explain (status, text);
  reply.failed.sheet = find_only_sheet (task->load);
  end_task (task, reply);
}

static void
on_load_changed (TmapLoad *load, gpointer data)
{
  Task *task = data;
  TmapLoadStatus status = tmap_load_get_status (load);
  if (status.state == TMAP_LOAD_BUSY || task->is_working)
    return;
  /* A tag only names its sheet, so composing one needs no download. */
  TmapMessageKind kind = task->request->kind;
  if (status.state != TMAP_LOAD_DONE && (kind != TMAP_MESSAGE_COMPOSE || tmap_load_get_scene (load) == NULL))
    {
      end_unloaded (task, status);
      return;
    }
  g_auto (GStrv) read = kind == TMAP_MESSAGE_SAVE ? tmap_load_list_paths (load) : NULL;
  if (read != NULL && !tmap_files_check_spares (task->request->save.path, (const char *const *) read, &task->error))
    {
      end_task (task, tmap_message_fail (TMAP_FAILURE_OTHER, task->error->message));
      return;
    }
  task->is_working = TRUE;
  n_saves_writing += kind == TMAP_MESSAGE_SAVE;
  if (kind == TMAP_MESSAGE_SAVE)
    tmap_job_start (&savers, save_picture, end_work, task);
  else
    tmap_job_start (&previewers, kind == TMAP_MESSAGE_PREVIEW ? draw_preview : compose_tag, end_work, task);
}

/* The user's stand-ins are left out: they are local files, and the tag has to name what others can download. */
static TmapSource *
dup_file_source (const TmapComposeRequest *file, GError **error)
{
  g_autoptr (GBytes) bytes = tmap_files_read (file->path, error);
  return bytes != NULL
             ? tmap_source_dup (&(TmapSource){ .bytes = bytes, .location = file->path, .options = file->options })
             : NULL;
}

static TmapSource *
dup_source (const TmapMessage *request, GError **error)
{
  const TmapChatMap *map = get_map (request);
  if (map != NULL && map->tag == NULL)
    return tmap_fail_null (error, TMAP_ERROR_INVALID, "the request lacks its map");
  return map != NULL ? tmap_request_dup_source (map) : dup_file_source (&request->compose, error);
}

static TmapFineness
choose_fineness (const TmapMessage *request, TmapRect crop)
{
  if (request->kind != TMAP_MESSAGE_PREVIEW)
    return request->kind == TMAP_MESSAGE_SAVE ? (TmapFineness){ .scale = 1 } : TMAP_FINENESS_LEAST;
  return (TmapFineness){ .room_px = limit_size (request->preview.room_px, 1, MAX_PREVIEW_SIDE_PX), .crop = crop };
}

/* For the owner's own screen, where there can be no window. */
static gboolean
read_owners_view (TmapPlayersView *view, const TmapChatMap *map, GError **error)
{
  g_autoptr (TmapTable) table = tmap_table_decode (map->tag, map->table, error);
  g_autoptr (TmapTag) secret =
      map->secret != NULL ? tmap_tag_parse (map->secret, strlen (map->secret), NULL, NULL, NULL) : NULL;
  if (table == NULL)
    return FALSE;
  view->overlay = tmap_table_make_owners_overlay (table, secret);
  /* Or plans and pictures would show that one. */
  g_clear_pointer (&view->overlay->players, tmap_overlay_unref);
  return TRUE;
}

static gboolean
read_view (const TmapMessage *request, TmapPlayersView *view, GError **error)
{
  const TmapChatMap *map = get_map (request);
  if (request->kind == TMAP_MESSAGE_PREVIEW && request->preview.for_owner && map->table != NULL)
    return read_owners_view (view, map, error);
  return map == NULL || tmap_players_view_read (view, map->tag, map->table, error);
}

static void
start_task (const TmapMessage *request, TmapSendFunc send, GError **error)
{
  g_autoptr (TmapSource) source = dup_source (request, error);
  TmapPlayersView view = { 0 };
  if (source == NULL || !read_view (request, &view, error))
    return;
  Task *task = g_new (Task, 1);
  *task = (Task){ .request = tmap_message_dup (request), .send = send, .view = view };
  source->fineness = choose_fineness (request, view.crop);
  n_saves += request->kind == TMAP_MESSAGE_SAVE;
  task->load = tmap_load_new (source, on_load_changed, task);
  on_load_changed (task->load, task);
}

void
tmap_tasks_start (const TmapMessage *request, TmapSendFunc send)
{
  g_autoptr (GError) error = NULL;
  start_task (request, send, &error);
  if (error != NULL)
    tmap_request_reply (request, tmap_message_fail (TMAP_FAILURE_OTHER, error->message), send);
}

static gboolean
end_grace (gpointer data)
{
  g_atomic_int_set (&ending, TRUE);
  return G_SOURCE_REMOVE;
}

void
tmap_tasks_end (void)
{
  g_timeout_add (GRACE_MS, end_grace, NULL);
  while (n_saves_writing > 0 || (n_saves > 0 && !g_atomic_int_get (&ending)))
    g_main_context_iteration (NULL, TRUE);
}
