#include "viewer/web/press.h"

#include "base/job.h"
#include "viewer/players-view.h"
#include "viewer/window/shell/watch.h"

typedef struct
{
  TmapPress *press; /* NULL once that is freed */
  TmapScene *scene;
  char *name;
  GHashTable *players; /* NULL if guests may not move */
  TmapEdition *edition;
} Job;

struct TmapPress
{
  TmapPressFunc done;
  gpointer data;

  /* The latest revision. */
  TmapSource *source;
  char *name, *tag, *table;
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
  job->edition = tmap_edition_new (job->scene, job->name, job->players);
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

  g_autoptr (GError) error = NULL;
  g_autoptr (GHashTable) players =
      press->has_guests ? g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) : NULL;
  TmapScene *scene = status.state == TMAP_LOAD_DONE ? tmap_players_view_new (tmap_load_get_scene (ended), press->tag,
                                                                             press->table, players, &error)
                                                    : NULL;
  if (scene == NULL)
    {
      press->done (NULL, error != NULL ? &(TmapLoadStatus){ TMAP_LOAD_FAILED, .error = error } : &status, press->data);
      return;
    }
  press->job = g_memdup2 (&(Job){ press, scene, g_strdup (press->name), g_steal_pointer (&players) }, sizeof (Job));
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
  g_free (press->tag);
  g_free (press->table);
}

void
tmap_press_run (TmapPress *press, const TmapSharedMap *map)
{
  clear_revision (press);
  press->source = tmap_source_dup (&map->source);
  press->source->fineness = (TmapFineness){ .room_px = { TMAP_POSTER_SIDE_PX, TMAP_POSTER_SIDE_PX } };
  press->name = g_strdup (map->name);
  press->tag = g_strdup (map->tag);
  press->table = g_strdup (map->table);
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
