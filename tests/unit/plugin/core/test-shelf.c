#include "base/limits.h"
#include "plugin/core/shelf.h"
#include "tests/unit/suite.h"

#define QUARTER (TMAP_MAX_PICTURE_BYTES / 4)

typedef struct
{
  TmapShelved shelved;
  int n_drops;
} Item;

static void
drop (gpointer item)
{
  ((Item *) item)->n_drops++;
}

START_TEST (test_the_longest_unseen_is_dropped)
{
  TmapShelf shelf = { drop };
  Item items[6] = { 0 };
  static const int seen[] = { 0, 1, 2, 3, 0, 4 };
  for (gsize i = 0; i < G_N_ELEMENTS (seen); i++)
    tmap_shelf_put (&shelf, &items[seen[i]].shelved, &items[seen[i]], QUARTER);
  for (int i = 0; i < 5; i++)
    ck_assert_int_eq (items[i].n_drops, i == 1);

  tmap_shelf_remove (&items[1].shelved);
  tmap_shelf_remove (&items[2].shelved);
  ck_assert_uint_eq (shelf.n_bytes, (gsize) 3 * QUARTER);

  tmap_shelf_put (&shelf, &items[5].shelved, &items[5], (gsize) 5 * QUARTER);
  for (int i = 0; i < 6; i++)
    ck_assert_int_eq (items[i].n_drops, i != 2 && i != 5);
}
END_TEST

TMAP_SUITE (core_shelf, tests) { tcase_add_test (tests, test_the_longest_unseen_is_dropped); }
