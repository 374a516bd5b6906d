#include "render/export/bands.h"

#include "base/error.h"
#include "base/limits.h"
#include "render/rulers.h"

#include <sched.h>
#include <sys/resource.h>

/* A small picture has small bands, so that it too takes every core, and touches little fresh memory. */
#define FEWEST_BANDS 8
#define MIN_BAND_PIXELS (1 << 16)
#define MAX_BAND_PIXELS (1 << 18)
#define MIN_BAND_ROWS 4
#define MAX_THREADS 16
#define BANDS_AHEAD 4 /* for each thread */

/* A thread's stack, its malloc arena and its sprites, with room to spare. */
#define THREAD_ADDRESS_SPACE (384 * TMAP_MEBI)

/* cairo takes no wider a surface than 32767. */
#define MAX_PIECE_PX 16384

typedef struct
{
  gboolean done;
  gpointer digested;
  gint64 work_px;
  GError *error;
} Result;

typedef struct
{
  const TmapShot *shot;
  const TmapBandJob *job;
  int band_rows, n_bands, n_results;

  GMutex lock;
  GCond changed;
  int n_started, n_taken;
  gboolean stopped;
  Result results[MAX_THREADS * BANDS_AHEAD]; /* a ring */
} Run;

typedef struct
{
  TmapSprites *sprites;
  TmapPixels pixels;
  gpointer state;
} Worker;

static gboolean
refuse_work (GError **error)
{
  return tmap_fail (error, TMAP_ERROR_LIMIT,
                    "the map overlaps so much that drawing it passes the limit of covering each pixel %d times",
                    TMAP_MAX_OVERDRAW);
}

gboolean
tmap_shot_draw (const TmapShot *shot, TmapSprites *sprites, int y, TmapPixels pixels, GError **error)
{
  gint64 max_work_px = tmap_painter_get_max_work (sprites, (gint64) pixels.width * pixels.height);
  for (int x = 0; x < pixels.width; x += MAX_PIECE_PX)
    {
      TmapView view = shot->view;
      view.x_px += x;
      view.y_px += y;
      TmapRect piece = { x, 0, MIN (MAX_PIECE_PX, pixels.width - x), pixels.height };
      if (!tmap_painter_draw (sprites, &view, tmap_pixels_crop (pixels, piece), max_work_px))
        return refuse_work (error);
    }
  if (shot->options->rulers)
    {
      TmapPoint corner = { (double) shot->view.x_px, (double) shot->view.y_px };
      TmapBox shown = { corner.x + shot->margin.width, corner.y + shot->margin.height,
                        shot->size.width - shot->margin.width, shot->size.height - shot->margin.height };
      tmap_rulers_draw (&shot->stage->map->grid, shot->view.scale, shown, pixels,
                        (TmapPoint){ corner.x, corner.y + y });
    }
  return TRUE;
}

gboolean
tmap_shot_report (const TmapShot *shot, double fraction, GError **error)
{
  if (shot->options->progress == NULL || shot->options->progress (fraction, shot->options->data))
    return TRUE;
  return tmap_fail (error, TMAP_ERROR_CANCELLED, "the export was cancelled");
}

static Worker
make_worker (const Run *run)
{
  TmapSprites *sprites = tmap_sprites_new (run->shot->stage);
  sprites->n_sharers = run->n_results / BANDS_AHEAD;
  return (Worker){ sprites, tmap_pixels_new ((TmapSize){ run->shot->size.width, run->band_rows + 1 }) };
}

static void
clear_worker (const Run *run, Worker *worker)
{
  tmap_sprites_free (worker->sprites);
  g_free (worker->pixels.data);
  if (worker->state != NULL)
    run->job->free_state (worker->state);
}

/* With the lock held: does one band, or waits for a change if there is none to start. */
static void
work_or_wait (Run *run, Worker *worker)
{
  if (run->n_started == run->n_bands || run->n_started == run->n_taken + run->n_results)
    {
      g_cond_wait (&run->changed, &run->lock);
      return;
    }
  int band = run->n_started++, y = MAX (band * run->band_rows - 1, 0);
  g_mutex_unlock (&run->lock);
  Result result = { .done = TRUE, .work_px = -worker->sprites->work_px };
  worker->pixels.height = MIN ((band + 1) * run->band_rows, run->shot->size.height) - y;
  if (tmap_shot_draw (run->shot, worker->sprites, y, worker->pixels, &result.error))
    result.digested = run->job->digest (worker->pixels, band > 0, &worker->state, run->job->data);
  result.work_px += worker->sprites->work_px;
  g_mutex_lock (&run->lock);
  run->results[band % run->n_results] = result;
  g_cond_broadcast (&run->changed);
}

static gpointer
help (gpointer data)
{
  Run *run = data;
  Worker worker = make_worker (run);
  g_mutex_lock (&run->lock);
  while (!run->stopped)
    work_or_wait (run, &worker);
  g_mutex_unlock (&run->lock);
  clear_worker (run, &worker);
  return NULL;
}

static Result
get_next_result (Run *run, Worker *worker)
{
  g_mutex_lock (&run->lock);
  Result *slot = &run->results[run->n_taken % run->n_results];
  while (!slot->done)
    work_or_wait (run, worker);
  Result result = *slot;
  *slot = (Result){ 0 };
  run->n_taken++;
  g_cond_broadcast (&run->changed);
  g_mutex_unlock (&run->lock);
  return result;
}

static void
clear_result (const Run *run, Result *result)
{
  if (result->digested != NULL)
    run->job->free_digested (result->digested);
  g_clear_error (&result->error);
}

/* The calling thread draws bands too, whenever the next one to take is not ready. */
static void
lead (Run *run, GError **error)
{
  const TmapBandJob *job = run->job;
  Worker worker = make_worker (run);
  TmapSize size = run->shot->size;
  gint64 left_px = TMAP_MAX_OVERDRAW * MAX ((gint64) size.width * size.height, TMAP_MIN_EXPORT_WORK_PIXELS);
  gboolean going = TRUE;
  for (int band = 1; going && band <= run->n_bands; band++)
    {
      Result result = get_next_result (run, &worker);
      double fraction = job->first_fraction + (job->last_fraction - job->first_fraction) * band / run->n_bands;
      *error = g_steal_pointer (&result.error);
      left_px -= result.work_px;
      going = *error == NULL && (left_px >= 0 || refuse_work (error)) && job->take (result.digested, job->data, error)
              && tmap_shot_report (run->shot, fraction, error);
      clear_result (run, &result);
    }
  clear_worker (run, &worker);
}

static int
count_threads (int n_bands)
{
  cpu_set_t cores;
  int n_threads = sched_getaffinity (0, sizeof cores, &cores) == 0 ? CPU_COUNT (&cores) : 1;
  struct rlimit space;
  if (getrlimit (RLIMIT_AS, &space) == 0 && space.rlim_cur / THREAD_ADDRESS_SPACE < (rlim_t) n_threads)
    n_threads = (int) (space.rlim_cur / THREAD_ADDRESS_SPACE);
  return CLAMP (MIN (n_threads, n_bands), 1, MAX_THREADS);
}

gboolean
tmap_bands_run (const TmapShot *shot, const TmapBandJob *job, GError **error)
{
  int band_pixels = CLAMP (shot->size.width * shot->size.height / FEWEST_BANDS, MIN_BAND_PIXELS, MAX_BAND_PIXELS);
  Run run = { shot, job, MIN (MAX (band_pixels / shot->size.width, MIN_BAND_ROWS), shot->size.height) };
  run.n_bands = (shot->size.height + run.band_rows - 1) / run.band_rows;
  int n_threads = count_threads (run.n_bands);
  run.n_results = n_threads * BANDS_AHEAD;
  g_mutex_init (&run.lock);
  g_cond_init (&run.changed);
  GThread *helpers[MAX_THREADS] = { NULL };
  for (int i = 1; i < n_threads; i++)
    helpers[i] = g_thread_try_new ("export", help, &run, NULL);

  GError *failure = NULL;
  lead (&run, &failure);

  g_mutex_lock (&run.lock);
  run.stopped = TRUE;
  g_cond_broadcast (&run.changed);
  g_mutex_unlock (&run.lock);
  for (int i = 1; i < n_threads; i++)
    if (helpers[i] != NULL)
      g_thread_join (helpers[i]);
  for (int i = 0; i < run.n_results; i++)
    clear_result (&run, &run.results[i]);
  g_cond_clear (&run.changed);
  g_mutex_clear (&run.lock);
  if (failure != NULL)
    g_propagate_error (error, failure);
  return failure == NULL;
}
