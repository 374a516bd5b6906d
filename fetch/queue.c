#include "fetch/queue.h"

#include "base/limits.h"
#include "base/location.h"

typedef struct
{
  const char *url;
  char *origin;
  TmapJobFunc work, done;
  gpointer data;
} Turn;

static TmapWorkers downloaders = { .max_threads = TMAP_MAX_PARALLEL_DOWNLOADS };
static GQueue waiting, running;
static guint most_per_host = TMAP_MAX_PARALLEL_DOWNLOADS;

static void start_next (void);

static void
run_turn (gpointer data)
{
  const Turn *turn = data;
  turn->work (turn->data);
}

static void
end_turn (gpointer data)
{
  g_autofree Turn *turn = data;
  g_queue_remove (&running, turn);
  turn->done (turn->data);
  g_free (turn->origin);
  start_next ();
}

/* How many running downloads are from the same host; G_MAXUINT if one is of the same file. */
static guint
count_rivals (const Turn *turn)
{
  guint n_rivals = 0;
  for (const GList *link = running.head; link != NULL; link = link->next)
    {
      const Turn *other = link->data;
      if (g_str_equal (other->url, turn->url))
        return G_MAXUINT;
      n_rivals += g_strcmp0 (other->origin, turn->origin) == 0;
    }
  return n_rivals;
}

static Turn *
choose_next (void)
{
  Turn *next = NULL;
  guint fewest = most_per_host;
  for (const GList *link = waiting.head; link != NULL; link = link->next)
    {
      guint n_rivals = count_rivals (link->data);
      if (n_rivals < fewest)
        {
          next = link->data;
          fewest = n_rivals;
        }
    }
  return next;
}

static void
start_next (void)
{
  for (Turn *turn; running.length < TMAP_MAX_PARALLEL_DOWNLOADS && (turn = choose_next ()) != NULL;)
    {
      g_queue_remove (&waiting, turn);
      g_queue_push_tail (&running, turn);
      tmap_job_start (&downloaders, run_turn, end_turn, turn);
    }
}

void
tmap_queue_add (const char *url, TmapJobFunc work, TmapJobFunc done, gpointer data)
{
  Turn turn = { url, tmap_location_dup_origin (url, NULL), work, done, data };
  g_queue_push_tail (&waiting, g_memdup2 (&turn, sizeof turn));
  start_next ();
}

void
tmap_queue_share (void)
{
  most_per_host = TMAP_MAX_PARALLEL_DOWNLOADS - 1;
}
