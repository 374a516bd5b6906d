#include "tests/bench/bench.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#define N_ROUNDS 9
#define MIN_ROUND_US 10000

typedef struct
{
  const char *name;
  void (*run) (void);
} Bench;

static GArray *benches;

void
tmap_bench_register (const char *name, void (*run) (void))
{
  if (benches == NULL)
    benches = g_array_new (FALSE, FALSE, sizeof (Bench));
  g_array_append_vals (benches, &(Bench){ name, run }, 1);
}

/* Microseconds a call. Quick work is repeated until the clock's grain does not matter. */
static double
time_work (TmapBenchWork work)
{
  for (gint64 n_calls = 1;; n_calls *= 4)
    {
      gint64 start_us = g_get_monotonic_time ();
      for (gint64 i = 0; i < n_calls; i++)
        work.run (work.data);
      gint64 taken_us = g_get_monotonic_time () - start_us;
      if (taken_us >= MIN_ROUND_US)
        return (double) taken_us / (double) n_calls;
    }
}

static int
compare_doubles (const void *a, const void *b)
{
  double first = *(const double *) a, second = *(const double *) b;
  return (first > second) - (first < second);
}

static double
median (double *values)
{
  qsort (values, N_ROUNDS, sizeof *values, compare_doubles);
  return values[N_ROUNDS / 2];
}

static char *
format_time (double time_us)
{
  return time_us >= 1000 ? g_strdup_printf ("%.2f ms", time_us / 1000) : g_strdup_printf ("%.3g µs", time_us);
}

void
tmap_bench_compare (TmapBenchWork ours, TmapBenchWork peer, const char *goal)
{
  double ours_us[N_ROUNDS], peer_us[N_ROUNDS], ratios[N_ROUNDS];
  for (int i = 0; i < N_ROUNDS; i++)
    {
      ours_us[i] = time_work (ours);
      peer_us[i] = time_work (peer);
      ratios[i] = peer_us[i] / ours_us[i];
    }
  g_autofree char *our_time = format_time (median (ours_us));
  g_autofree char *peer_time = format_time (median (peer_us));
  double ratio = median (ratios);
  printf ("%s: %s; %s: %s; %.1fx %s (goal: %s)\n", ours.name, our_time, peer.name, peer_time,
          ratio >= 1 ? ratio : 1 / ratio, ratio >= 1 ? "as fast" : "the time", goal);
  fflush (stdout);
}

int
main (int argc, char **argv)
{
  setlocale (LC_CTYPE, "");
  for (guint i = 0; benches != NULL && i < benches->len; i++)
    {
      const Bench *bench = &g_array_index (benches, Bench, i);
      if (argc < 2 || g_str_equal (argv[1], bench->name))
        bench->run ();
    }
  return 0;
}
