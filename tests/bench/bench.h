/* Benchmarks within one process. Each file declares one with TMAP_BENCH (name) { ... } and is run by being linked in;
 * `tests/bench-all NAME` runs that one alone. They print figures and assert nothing. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *name;
  void (*run) (gpointer data);
  gpointer data;
} TmapBenchWork;

void tmap_bench_register (const char *name, void (*run) (void));

/* Runs @ours and @peer in turns and prints one row: the median time of each, their ratio and @goal. */
void tmap_bench_compare (TmapBenchWork ours, TmapBenchWork peer, const char *goal);

#define TMAP_BENCH(name)                                                                                               \
  static void run_bench (void);                                                                                        \
  __attribute__ ((constructor)) static void register_bench (void) { tmap_bench_register (#name, run_bench); }          \
  static void run_bench (void)
