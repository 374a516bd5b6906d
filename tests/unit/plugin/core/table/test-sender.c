/* Random play, with lines that cross, replays, restarts, changes of nick, a late joiner and a bad connection. */
#include "plugin/core/commands/call.h"
#include "table/update.h"
#include "tests/unit/plugin/core/party.h"
#include "tests/unit/suite.h"

#define N_SEEDS 8
#define N_TURNS 500
#define OWNER 0
#define LATE 3
#define LOSSY 4

static const TmapSize size = { 26, 18 };

typedef struct
{
  Party *party;
  GRand *random;
  TmapTag *map;
  guint joined_at; /* the first of the channel's lines that the late joiner saw */
} Game;

static int
roll (const Game *game, int n_sides)
{
  return g_rand_int_range (game->random, 0, n_sides);
}

static char *
dup_area (const Game *game, int most)
{
  TmapRect area = { roll (game, size.width), roll (game, size.height), 1 + roll (game, most), 1 + roll (game, most) };
  return tmap_area_dup_name (tmap_rect_intersect (area, (TmapRect){ 0, 0, size.width, size.height }));
}

static void
act (Game *game, guint index)
{
  static const char *const names[] = { "Bob", "bob", "Orc 1", "Élan", "Cat" };
  static const char *const looks[] = { "", "", "red", "2", "blue 1" };
  Member *member = &game->party->members[index];
  g_autofree char *cell = dup_area (game, 1), *area = dup_area (game, 24);
  int choice = roll (game, index == OWNER ? 24 : 10);
  const char *name = names[roll (game, G_N_ELEMENTS (names))], *look = looks[roll (game, G_N_ELEMENTS (looks))];
  if (choice < 9)
    fake_type (member->fake, "\\tilemap token %s %s %s", name, choice < 2 ? "off" : cell, look);
  else if (choice < 21)
    fake_type (member->fake, "\\tilemap %s %s",
               choice == 9   ? "ping"
               : choice < 17 ? "reveal"
                             : "hide",
               choice == 9 ? cell : area);
  else if (choice < 23)
    fake_type (member->fake, "\\tilemap sync");
  else
    party_post (member, game->map, "/crypt.tilemap", roll (game, 3) == 0 ? "--fog" : "");
  fake_type (member->fake, "\\tilemap confirm");
}

static void
replay (Game *game, guint index)
{
  Member *member = &game->party->members[index];
  guint start = index == LATE ? game->joined_at : 0;
  if (member->n_read <= start)
    return;
  guint first = start + roll (game, (int) (member->n_read - start));
  guint length = 1 + roll (game, 30), end = MIN (first + length, member->n_read);
  for (guint i = first; i < end; i++)
    {
      const Said *said = &g_array_index (game->party->log, Said, i);
      g_autofree char *text = g_strconcat ("[17:39:10] ", said->text, NULL);
      fake_receive (member->fake, said->nick, text);
    }
  tmap_joiner_expire (tmap_core_get_rooms (member->fake->core)->joiner, TMAP_NEVER);
}

static void
take_turn (Game *game, int turn)
{
  Party *party = game->party;
  guint index = roll (game, 3) == 0 ? OWNER : roll (game, PARTY_SIZE);
  Member *member = &party->members[index];
  gboolean is_between_tags = tmap_joiner_get_deadline (tmap_core_get_rooms (member->fake->core)->joiner) == TMAP_NEVER;
  int choice = roll (game, 100);
  if (index == LATE && game->joined_at == G_MAXUINT)
    return;
  if (choice < 35 && index != LOSSY)
    act (game, index);
  else if (choice < 50)
    fake_wait (member->fake, 3 * PARTY_TICK_MS);
  else if (choice < 70)
    for (int i = roll (game, 8); i >= 0; i--)
      party_relay (party, index);
  else if (choice < 90)
    for (int i = roll (game, 12); i >= 0; i--)
      party_read (party, index);
  else if (choice < 94 && is_between_tags && index != LOSSY)
    replay (game, index);
  else if (choice < 97 && is_between_tags)
    party_restart (member);
  else if (choice < 99)
    party->members[LOSSY].n_read += party->members[LOSSY].n_read < party->log->len;
  else
    {
      g_autofree char *nick = g_strdup_printf ("nick%d", turn);
      party_rename (party, index, nick);
    }
}

static void
assert_same (Party *party, guint n_members)
{
  g_autofree char *owners = party_describe (&party->members[OWNER]);
  ck_assert (!g_str_has_prefix (owners, "out of date"));
  for (guint i = 1; i < n_members; i++)
    {
      g_autofree char *players = party_describe (&party->members[i]);
      ck_assert_str_eq (players, owners);
    }
}

START_TEST (test_random_play_ends_in_one_table)
{
  g_autoptr (Party) party = party_new ();
  g_autoptr (GRand) random = g_rand_new_with_seed (_i);
  g_autoptr (TmapTag) map = party_make_map (size, _i);
  Game game = { party, random, map, G_MAXUINT };
  party->members[LATE].n_read = G_MAXUINT;
  party_post (&party->members[OWNER], map, "/crypt.tilemap", _i % 4 == 0 ? "" : "--fog");
  party_do (party, OWNER, "confirm");
  for (int turn = 1; turn <= N_TURNS; turn++)
    {
      take_turn (&game, turn);
      if (turn % (N_TURNS / 4) != 0)
        continue;
      party_settle (party);
      assert_same (party, game.joined_at == G_MAXUINT ? LATE : LOSSY);
      if (turn == N_TURNS / 2)
        {
          game.joined_at = party->members[LATE].n_read = party->log->len;
          party_do (party, OWNER, "sync");
          party_do (party, OWNER, "confirm");
        }
    }
  party_do (party, OWNER, "sync");
  party_do (party, OWNER, "confirm");
  assert_same (party, PARTY_SIZE);

  g_autoptr (TmapTable) table = party_dup_table (&party->members[LATE]);
  ck_assert_uint_gt (party->log->len, 40);
  for (int i = 0; i < size.width * size.height * table->tag->n_layers; i++)
    if (table->tag->cells[i]
        != (tmap_table_is_covered (table, (TmapCell){ i % size.width, i / size.width % size.height }) ? 0
                                                                                                      : map->cells[i]))
      ck_abort_msg ("cell %d is neither the owner's nor erased", i);
}
END_TEST

TMAP_SUITE (table_sender, tests)
{
  tcase_set_timeout (tests, 120);
  tcase_add_loop_test (tests, test_random_play_ends_in_one_table, 0, N_SEEDS);
}
