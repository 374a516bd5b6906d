/* An owner and five players play at random while lines are lost, late, repeated and refused, and people reconnect,
 * get a bouncer's playback, restart and change their nicks. Then the network is sound, and all must come to one table.
 * TILEMAP_RUNS and TILEMAP_FIRST_RUN choose other seeds, and have the totals printed. */
#include "map/cell-name.h"
#include "table/check.h"
#include "table/fog.h"
#include "table/project.h"
#include "table/whole.h"
#include "tests/unit/plugin/core/healing/world.h"
#include "tests/unit/suite.h"
#include "tests/unit/table/game.h"

#include <stdio.h>

#define USUAL_RUNS 40
#define N_TURNS 24
#define WIDTH 12
#define HEIGHT 8
/* The columns from this one on are never revealed, though heroes jump into them while sight is on. */
#define SECRET_COLUMN 9
#define HEALING_S 30
#define PATIENCE_S 600

typedef struct
{
  World *world;
  GRand *random;
  gboolean is_revealed[WIDTH * HEIGHT]; /* at some time, by the owner's command */
  /* Each player's hero, whom nobody else moves: where they last put it, and how much their screen held by then. */
  char *hero[WORLD_SIZE];
  gsize screen_length[WORLD_SIZE];
  guint n_nicks;
} Run;

typedef struct
{
  guint n_runs, n_equal, n_quick, n_with_sync, n_leaks, n_heroes, n_told, n_undone, n_lines, n_twins;
} Totals;

static int
roll (const Run *run, int n_sides)
{
  return g_rand_int_range (run->random, 0, n_sides);
}

static char *
dup_cell (const Run *run)
{
  int x = roll (run, WIDTH);
  return tmap_cell_dup_name ((TmapCell){ x, roll (run, HEIGHT) });
}

/* Playing */

static void
move_hero (Run *run, guint index)
{
  Person *person = &run->world->people[index];
  g_autofree char *cell = dup_cell (run);
  gsize length = person->screen->len;
  const char *shown = world_type (person, "token Hero%c %s", 'a' + index, cell);
  if (strstr (shown, "tilemap: ") != NULL && strstr (shown, " is at ") == NULL && strstr (shown, "new token") == NULL)
    return;
  g_free (run->hero[index]);
  run->hero[index] = g_strdup_printf ("Hero%c at %s ", 'a' + index, cell);
  run->screen_length[index] = length;
}

static void
change_fog (Run *run, gboolean reveals)
{
  TmapRect area = { 0 };
  int *sides[] = { &area.x, &area.y, &area.width, &area.height };
  for (gsize i = 0; i < G_N_ELEMENTS (sides); i++)
    *sides[i] = roll (run, HEIGHT) + (i >= 2);
  area = tmap_rect_intersect (area, (TmapRect){ 0, 0, SECRET_COLUMN, HEIGHT });
  for (int i = 0; reveals && i < WIDTH * HEIGHT; i++)
    run->is_revealed[i] |= tmap_rect_contains (area, (TmapCell){ i % WIDTH, i / WIDTH });
  g_autofree char *name = tmap_area_dup_name (area);
  world_type (run->world->people, "%s %s", reveals ? "reveal" : "hide", name);
}

static void
play (Run *run, guint index)
{
  /* Each may hold a cell. */
  static const char *const anyones[] = {
    "token Pet %s",
    "token Pet %s red --art wolf",
    "token Pet off",
    "mark Pet +prone",
    "mark Pet off",
    "hp Pet 9/12",
    "hp Pet -2",
    "area circle 2 %s",
    "area cone 3 Pet %s",
    "area off",
    "label %s here",
    "next",
    "open e3",
    "close e3",
    "undo",
  };
  static const char *const owners[] = {
    "token Orc %s",
    "token Orc %s --hidden",
    "token Orc --shown",
    "token Orc off",
    "token Rat b2:h7 --count 2 --hidden",
    "move Lurker 1s",
    "hp Orc 5/7 --hidden",
    "hp Orc 3/7 --bar",
    "turn Pet 9, Orc 5, Lurker 7",
    "give Orc ann",
    "sync",
    "sync",
  };
  int choice = roll (run, 10);
  g_autofree char *cell = dup_cell (run);
  if (index == 0 && choice < 3)
    change_fog (run, choice < 2);
  else if (index > 0 && choice < 5)
    move_hero (run, index);
  else
    {
      g_autoptr (GString) command =
          g_string_new (index == 0 && choice < 7 ? owners[roll (run, G_N_ELEMENTS (owners))]
                                                 : anyones[roll (run, G_N_ELEMENTS (anyones))]);
      g_string_replace (command, "%s", cell, 1);
      /* Once undo has taken the token back, its name would be only a word that the owner chose to send. */
      if (strstr (command->str, ", Lurker") != NULL
          && strstr (world_type (run->world->people, "tokens"), "Lurker at") == NULL)
        g_string_replace (command, ", Lurker 7", "", 1);
      world_type (&run->world->people[index], "%s", command->str);
      if (g_str_equal (command->str, "undo"))
        g_clear_pointer (&run->hero[index], g_free);
    }
}

static void
reconnect (Run *run, Person *person)
{
  g_autofree char *nick = g_strdup_printf ("back%u", ++run->n_nicks);
  world_connect (person, roll (run, 4) == 0 ? nick : person->nick);
  if (roll (run, 3) == 0)
    world_play_back (person, roll (run, 20));
}

static void
take_turn (Run *run)
{
  guint index = roll (run, 3) == 0 ? 0 : roll (run, WORLD_SIZE);
  Person *person = &run->world->people[index];
  int choice = roll (run, 100);
  if (!person->is_connected || (person->is_cut_off && choice < 50))
    {
      world_disconnect (person);
      reconnect (run, person);
    }
  else if (person->is_muted && choice < 50)
    person->is_muted = FALSE;
  else if (choice < 78)
    play (run, index);
  else if (choice < 83)
    world_disconnect (person);
  else if (choice < 88)
    person->is_cut_off = TRUE;
  else if (choice < 92)
    person->is_muted = TRUE;
  else if (choice < 95)
    world_restart (person);
  else if (!person->is_cut_off)
    {
      g_autofree char *nick = g_strdup_printf ("nick%u", ++run->n_nicks);
      world_rename (person, nick);
    }
  world_run (run->world, roll (run, 4) == 0 ? roll (run, 15000) : roll (run, 2000));
}

/* Two rooms with a door at e3, and a third that is walled off. Two @variants differ only in that one. */
static TmapTag *
make_map (int variant)
{
  g_autoptr (GString) sketch = g_string_new ("############\n#...#...#??#\n#...+...#??#\n#...#...#??#\n"
                                             "#.^.#.~~#??#\n#...S.~~#??#\n#...#...#??#\n############\n");
  g_string_replace (sketch, "??", variant == 0 ? ".." : "$~", 0);
  return game_read_sketch (sketch->str);
}

static void
start (Run *run, guint32 seed, int variant)
{
  *run = (Run){ world_new (seed), g_rand_new_with_seed (~seed) };
  World *world = run->world;
  g_autoptr (TmapTag) map = make_map (variant);
  world_post (world->people, map, TRUE);
  world_run (world, 1000);
  world_type (world->people, "token Lurker %s --hidden", variant == 0 ? "j1" : "k2");
  world_type (world->people, "reveal b2:e4");
  gboolean has_sight = roll (run, 3) == 0;
  if (has_sight)
    world_type (world->people, "sight on");
  for (int i = 0; i < WIDTH * HEIGHT; i++)
    run->is_revealed[i] =
        tmap_rect_contains (has_sight ? (TmapRect){ 0, 0, SECRET_COLUMN, HEIGHT } : (TmapRect){ 1, 1, 4, 3 },
                            (TmapCell){ i % WIDTH, i / WIDTH });
  world_run (world, 1000);
  world->loss_percent = roll (run, 21);
  world->repeat_percent = roll (run, 11);
  for (guint i = 0; i < WORLD_SIZE; i++)
    {
      world->people[i].has_echo = roll (run, 2);
      world->people[i].lag_ms = roll (run, 4) == 0 ? roll (run, 5000) : roll (run, 300);
      if (i > 0)
        move_hero (run, i);
    }
}

/* The owner's last line is still at risk. */
static void
end_faults (Run *run)
{
  World *world = run->world;
  for (Person *person = world->people; person < world->people + WORLD_SIZE; person++)
    {
      person->is_muted = FALSE;
      if (!person->is_connected || person->is_cut_off)
        world_connect (person, person->nick);
    }
  world_type (world->people, "token Last a1");
  world_run (world, 5000);
  world->loss_percent = world->repeat_percent = 0;
}

/* A client without a token never speaks unasked. Its user does as it says, and nobody else types. */
static guint
follow_advice (Run *run, gsize *n_read)
{
  guint n_typed = 0;
  for (guint i = 1; i < WORLD_SIZE; i++)
    {
      Person *person = &run->world->people[i];
      g_autofree char *table = world_describe (person);
      gboolean is_told = strstr (person->screen->str + n_read[i], "\\tilemap sync asks") != NULL;
      if (is_told && !g_str_has_prefix (table, "round"))
        {
          world_type (person, "sync");
          n_read[i] = person->screen->len;
          n_typed++;
        }
    }
  return n_typed;
}

/* Judging */

static gboolean
is_revealed_only (const Run *run, const TmapTable *table)
{
  for (int i = 0; i < WIDTH * HEIGHT; i++)
    if (!run->is_revealed[i] && (table->tag->cells[i] != 0 || !table->covered[i]))
      return FALSE;
  g_autoptr (GArray) secrets = tmap_table_list_secrets (NULL, table->tag);
  if (secrets->len > 0)
    return FALSE;
  for (guint i = 0; i < table->tokens->len; i++)
    if (g_str_equal (tmap_table_get_token (table, i)->name, "Lurker"))
      return FALSE;
  return TRUE;
}

/* Reads all that was sent as a spy would, onto the table of the first tag. */
static gboolean
leaks (const Run *run)
{
  g_autoptr (TmapTable) spied = NULL;
  g_autoptr (GString) tag_text = g_string_new (NULL);
  for (guint i = 0; i < run->world->sent->len; i++)
    {
      const char *text = g_array_index (run->world->sent, Sent, i).text;
      g_auto (TmapUpdate) update = { 0 };
      if (!tmap_update_parse (text, &update, NULL))
        {
          g_string_append (*text == '<' && text[1] == 't' ? g_string_truncate (tag_text, 0) : tag_text, text);
          g_autoptr (TmapTag) tag = tmap_tag_parse (tag_text->str, tag_text->len, NULL, NULL, NULL);
          g_autoptr (TmapTable) whole = tag != NULL ? tmap_whole_read (tag, NULL) : NULL;
          if (whole != NULL && !is_revealed_only (run, whole))
            return TRUE;
          spied = spied != NULL ? spied : g_steal_pointer (&whole);
          continue;
        }
      ck_assert_ptr_nonnull (spied);
      g_auto (GStrv) entries = update.kind == TMAP_UPDATE_CHECK ? tmap_check_read (&update, &(TmapDigest){ "" }) : NULL;
      for (GStrv entry = entries; entry != NULL && *entry != NULL; entry++)
        {
          g_autofree char *sender = NULL;
          g_auto (TmapUpdate) inner = { 0 };
          if (strstr (*entry, "Lurker") != NULL)
            return TRUE;
          if (tmap_entry_parse (*entry, &sender, &inner) && inner.kind == TMAP_UPDATE_REVEAL)
            tmap_fog_apply (spied, &inner, NULL);
        }
      if (update.kind == TMAP_UPDATE_REVEAL)
        tmap_fog_apply (spied, &update, NULL);
      if (strstr (text, "Lurker") != NULL || !is_revealed_only (run, spied))
        return TRUE;
    }
  return FALSE;
}

static void
count_heroes (const Run *run, guint32 seed, Totals *totals)
{
  g_autofree char *table = world_describe (run->world->people);
  for (guint i = 1; i < WORLD_SIZE; i++)
    {
      const char *since = run->world->people[i].screen->str + run->screen_length[i];
      totals->n_heroes += run->hero[i] != NULL;
      if (run->hero[i] == NULL || strstr (table, run->hero[i]) != NULL)
        continue;
      g_autofree char *note = g_strdup_printf ("the last move of Hero%c", 'a' + i);
      gboolean is_told = strstr (since, "refused") != NULL || strstr (since, "not sent") != NULL
                         || strstr (since, note) != NULL || strstr (since, "lacks a move of yours") != NULL;
      /* Or it crossed the owner's making an earlier one again, which is shown like any move. */
      g_autofree char *move = g_strdup_printf ("] Hero%c is at ", 'a' + i),
                      *own = g_strconcat (move, run->hero[i] + strlen ("Heroa at "), NULL);
      const char *last_shown = g_strrstr (since, move);
      is_told |= last_shown != NULL && !g_str_has_prefix (last_shown, g_strchomp (own));
      is_told |= last_shown != NULL && g_regex_match_simple ("^.*crossed this one", last_shown, 0, 0);
      totals->n_told += is_told;
      totals->n_undone += !is_told;
      if (!is_told && g_getenv ("TILEMAP_RUNS") != NULL)
        printf ("run %u: %swas undone unsaid\n", seed, run->hero[i]);
    }
}

static void
show_run (const Run *run)
{
  for (guint i = 0; i < run->world->sent->len; i++)
    {
      const Sent *sent = &g_array_index (run->world->sent, Sent, i);
      printf ("%7.1f %-4s %s\n", (double) sent->time_ms / 1000 - 1000, sent->person->address, sent->text);
    }
  for (Person *person = run->world->people; person < run->world->people + WORLD_SIZE; person++)
    {
      g_autofree char *table = world_describe (person);
      printf ("== %s, now %s\n%s%s\n", person->address, person->nick, person->screen->str, table);
    }
}

/* Returns all that was sent. */
static char *
simulate (guint32 seed, int variant, Totals *totals)
{
  Run run;
  start (&run, seed, variant);
  for (int turn = 0; turn < N_TURNS; turn++)
    take_turn (&run);
  end_faults (&run);
  world_run (run.world, HEALING_S * 1000);
  totals->n_quick += world_find_odd (run.world) == NULL;
  gsize n_read[WORLD_SIZE] = { 0 };
  guint n_typed = 0;
  for (guint n_sent = 0, waited_s = 0; n_sent != run.world->sent->len && waited_s < PATIENCE_S; waited_s += 90)
    {
      n_sent = run.world->sent->len;
      world_run (run.world, 90 * 1000);
      n_typed += n_sent == run.world->sent->len ? follow_advice (&run, n_read) : 0;
    }

  gboolean is_equal = world_find_odd (run.world) == NULL, has_leaked = leaks (&run);
  if (!is_equal || has_leaked)
    printf ("run %u: %s\n", seed, has_leaked ? "a secret was sent" : "the tables differ");
  if (g_strcmp0 (g_getenv ("TILEMAP_RUNS"), "1") == 0 && variant == 0)
    show_run (&run);
  totals->n_runs++;
  totals->n_equal += is_equal;
  totals->n_leaks += has_leaked;
  totals->n_with_sync += n_typed > 0;
  totals->n_lines += run.world->sent->len;
  count_heroes (&run, seed, totals);

  GString *wire = g_string_new (NULL);
  for (guint i = 0; i < run.world->sent->len; i++)
    g_string_append (wire, g_array_index (run.world->sent, Sent, i).text);
  for (guint i = 0; i < WORLD_SIZE; i++)
    g_free (run.hero[i]);
  g_rand_free (run.random);
  world_free (run.world);
  return g_string_free (wire, FALSE);
}

static guint
get_number (const char *variable, guint usual)
{
  return g_getenv (variable) != NULL ? (guint) g_ascii_strtoull (g_getenv (variable), NULL, 10) : usual;
}

START_TEST (test_all_end_with_one_table)
{
  guint first = get_number ("TILEMAP_FIRST_RUN", 0), n_runs = get_number ("TILEMAP_RUNS", USUAL_RUNS);
  Totals totals = { 0 };
  for (guint32 seed = first; seed < first + n_runs; seed++)
    {
      g_autofree char *wire = simulate (seed, 0, &totals);
      g_autofree char *twins = seed % 20 == 0 ? simulate (seed, 1, &(Totals){ 0 }) : NULL;
      totals.n_twins += twins != NULL;
      totals.n_leaks += twins != NULL && !g_str_equal (wire, twins);
    }
  if (g_getenv ("TILEMAP_RUNS") != NULL)
    printf (
        "%u of %u runs ended in equal tables, %u of them within %d s; in %u someone without a token had to type sync.\n"
        "%u sent a secret, in %u lines; %u runs were compared with another secret.\n"
        "Of %u last moves, %u were refused, unsent or overtaken, as their players were shown, and %u lost unsaid.\n",
        totals.n_equal, totals.n_runs, totals.n_quick, HEALING_S, totals.n_with_sync, totals.n_leaks, totals.n_lines,
        totals.n_twins, totals.n_heroes, totals.n_told, totals.n_undone);
  fflush (stdout);
  ck_assert_uint_eq (totals.n_equal, n_runs);
  ck_assert_uint_eq (totals.n_leaks, 0);
  /* Several faults at once can still lose a move, though all then agree. */
  ck_assert_uint_lt (totals.n_undone * 200, totals.n_heroes);
}
END_TEST

TMAP_SUITE (simulation, tests)
{
  if (g_getenv ("TILEMAP_RUNS") != NULL)
    tcase_set_timeout (tests, 0);
  tcase_add_test (tests, test_all_end_with_one_table);
}
