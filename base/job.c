#include "base/job.h"

typedef struct
{
  TmapJobFunc work, done;
  gpointer data;
} Job;

static gboolean
finish_job (gpointer data)
{
  Job *job = data;
  job->done (job->data);
  return G_SOURCE_REMOVE;
}

static void
run_job (gpointer data, gpointer unused)
{
  Job *job = data;
  job->work (job->data);
  g_idle_add_full (G_PRIORITY_DEFAULT, finish_job, job, g_free);
}

void
tmap_job_start (TmapWorkers *workers, TmapJobFunc work, TmapJobFunc done, gpointer data)
{
  if (workers->pool == NULL)
    {
      int n_threads = workers->max_threads > 0 ? workers->max_threads : (int) g_get_num_processors ();
      workers->pool = g_thread_pool_new (run_job, NULL, n_threads, FALSE, NULL);
    }
  g_thread_pool_push (workers->pool, g_memdup2 (&(Job){ work, done, data }, sizeof (Job)), NULL);
}
