#include "map/figure.h"
#include "map/role.h"
#include "tests/unit/suite.h"

static const struct
{
  const char *name, *figure;
} rows[] = {
  { "Goblin 3", "goblin" },
  { "goblin2", "goblin" },
  { "Goblin archers", "goblin" },
  { "Giant spider", "spider" },
  { "Hill giant", "giant" },
  { "RedDragon", "dragon" },
  { "Dire wolves", "wolf" },
  { "Elf wizard", "wizard" },
  { "Rat king", "rat" },
  { "Aria", NULL },
  { "Pirat", NULL },
  { "Orcé", NULL },
  { "兵士", NULL },
  { "s", NULL },
  { "", NULL },
};

START_TEST (test_a_name_suggests_a_figure)
{
  const TmapDataFigure *figure = tmap_figure_guess (rows[_i].name);
  ck_assert_pstr_eq (figure != NULL ? figure->name : NULL, rows[_i].figure);
}
END_TEST

START_TEST (test_every_name_finds_its_own)
{
  g_auto (GStrv) figures = tmap_figure_list (), conditions = tmap_condition_list ();
  ck_assert_uint_ge (g_strv_length (figures), 40);
  for (char **name = figures; *name != NULL; name++)
    ck_assert_str_eq (tmap_figure_find (*name)->name, *name);
  for (char **name = conditions; *name != NULL; name++)
    ck_assert_str_eq (tmap_condition_find (*name)->name, *name);
  ck_assert_str_eq (tmap_condition_find ("Asleep")->name, "unconscious");
  ck_assert_ptr_null (tmap_figure_find ("goblin gob"));
  ck_assert_ptr_null (tmap_figure_find (""));
}
END_TEST

START_TEST (test_every_figure_of_a_tileset_can_be_a_token)
{
  for (const TmapDataSet *set = tmap_data_sets; set->location != NULL; set++)
    for (guint number = 0; number < set->n_tiles; number++)
      if (tmap_role_of_builtin (set, number) == TMAP_TILE_FIGURE)
        ck_assert_ptr_nonnull (tmap_figure_find (set->tiles[number].name));
}
END_TEST

TMAP_SUITE (figure, tests)
{
  tcase_add_loop_test (tests, test_a_name_suggests_a_figure, 0, G_N_ELEMENTS (rows));
  tcase_add_test (tests, test_every_name_finds_its_own);
  tcase_add_test (tests, test_every_figure_of_a_tileset_can_be_a_token);
}
