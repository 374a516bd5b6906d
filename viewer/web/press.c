#include "viewer/web/press.h"

#include "base/job.h"
#include "viewer/load/watch.h"
#include "viewer/players-view.h"

typedef struct
{
  TmapPress *press; /* NULL once that is freed */
  TmapScene *scene;
  char *name;
  GHashTable *players;
  gboolean has_guests;
  TmapEdition *edition;
} Job;

struct TmapPress
{
  TmapPressFunc done;
  gpointer data;

  /* The latest revision. */
  TmapSource *source;
  char *name;
  TmapPlayersView view;
  gboolean has_guests;

  TmapLoad *load; /* of that revision, until it is drawn */
  TmapWatch *watch;
  Job *job;
};

static TmapWorkers printers = { .max_threads = 1 };

static void go_on (TmapLoad *load, gpointer data);

static void
print (gpointer data)
{
  Job *job = data;
  job->edition = tmap_edition_new (job->scene, job->name, job->players, job->has_guests);
}

static void
end_job (gpointer data)
{
  g_autofree Job *job = data;
  TmapPress *press = job->press;
  tmap_scene_unref (job->scene);
  g_free (job->name);
  g_clear_pointer (&job->players, g_hash_table_unref);
  if (press == NULL)
    {
      tmap_edition_free (job->edition);
      return;
    }
  press->job = NULL;
  press->done (job->edition, NULL, press->data);
  if (press->load != NULL)
    go_on (press->load, press);
}

static void
go_on (TmapLoad *load, gpointer data)
{
  TmapPress *press = data;
  TmapLoadStatus status = tmap_load_get_status (load);
  if (status.state == TMAP_LOAD_BUSY || press->job != NULL)
    return;
  g_autoptr (TmapLoad) ended = g_steal_pointer (&press->load);
  g_auto (GStrv) paths = tmap_load_list_paths (ended);
  tmap_watch_add (press->watch, (const char *const *) paths);

  if (status.state != TMAP_LOAD_DONE)
    {
      press->done (NULL, &status, press->data);
      return;
    }
  tmap_players_view_lay (&press->view, tmap_load_get_scene (ended));
  Job job = { press, tmap_scene_snapshot (tmap_load_get_scene (ended)), g_strdup (press->name),
              press->view.players != NULL ? g_hash_table_ref (press->view.players) : NULL, press->has_guests };
  press->job = g_memdup2 (&job, sizeof job);
  tmap_job_start (&printers, print, end_job, press->job);
}

static void
load_source (TmapPress *press)
{
  g_clear_pointer (&press->load, tmap_load_free);
  press->load = tmap_load_new (press->source, go_on, press);
  go_on (press->load, press);
}

static void
on_saved (const char *const *paths, gpointer data)
{
  TmapPress *press = data;
  if (press->source->location != NULL && g_strv_contains (paths, press->source->location))
    g_clear_pointer (&press->source->bytes, g_bytes_unref);
  load_source (press);
}

static void
clear_revision (TmapPress *press)
{
  g_clear_pointer (&press->source, tmap_source_free);
  g_free (press->name);
  tmap_players_view_clear (&press->view);
}

void
tmap_press_run (TmapPress *press, const TmapSharedMap *map)
{
  g_autoptr (GError) error = NULL;
  TmapPlayersView view;
  if (!tmap_players_view_read (&view, map->tag, map->table, &error))
    {
      press->done (NULL, &(TmapLoadStatus){ TMAP_LOAD_FAILED, .error = error }, press->data);
      return;
    }
  clear_revision (press);
  press->source = tmap_source_dup (&map->source);
  press->source->fineness =
      (TmapFineness){ .room_px = { TMAP_POSTER_SIDE_PX, TMAP_POSTER_SIDE_PX }, .crop = view.crop };
  press->name = g_strdup (map->name);
  press->view = view;
  press->has_guests = map->guest_secret != NULL;
  load_source (press);
}

TmapPress *
tmap_press_new (TmapPressFunc done, gpointer data)
{
  TmapPress *press = g_new (TmapPress, 1);
  *press = (TmapPress){ done, data, .watch = tmap_watch_new (on_saved, press) };
  return press;
}

void
tmap_press_free (TmapPress *press)
{
  if (press->job != NULL)
    press->job->press = NULL;
  g_clear_pointer (&press->load, tmap_load_free);
  tmap_watch_free (press->watch);
  clear_revision (press);
  g_free (press);
}
