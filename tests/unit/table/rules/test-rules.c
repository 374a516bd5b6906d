#include "map/fixtures.h"
#include "table/lay.h"
#include "table/rules/prepared.h"
#include "table/typing/typing.h"
#include "tests/unit/suite.h"
#include "tests/unit/table/game.h"

/* clang-format off */
static const struct
{
  gboolean has_fog;
  const char *script;
} games[] = {
  /* Placing and moving */
  { FALSE,
    "ann token Aria to b2 blue --art wizard\n"
    "  token Aria at b2, blue\n"
    "  art Aria: wizard\n"
    "ann token Aria, c3\n"
    "  token Aria at c3, blue\n"
    "ann move 2e 1n\n"
    "  token Aria at e2, blue\n"
    "ann move to b4\n"
    "  token Aria at b4, blue\n"
    "ann move 5w\n"
    "  ! 5w would take Aria off the map\n"
    "gm token Goblin h2:n4 --count 3\n"
    "  token Goblin 1 at *\n"
    "  token Goblin 2 at *\n"
    "  token Goblin 3 at *\n"
    "gm token G1 h6, g2 at i6, goblin3 j6, red\n"
    "  token Goblin 1 at h6\n"
    "  token Goblin 2 at i6\n"
    "  token Goblin 3 at j6, red\n"
    "gm move G3, k6\n"
    "  token Goblin 3 at k6, red\n"
    "gm move Goblins 1e\n"
    "  token Goblin 1 at i6\n"
    "  token Goblin 2 at j6\n"
    "  token Goblin 3 at l6, red\n"
    "gm move gob h2\n"
    "  ! 'gob' could be Goblin 1, Goblin 2 or Goblin 3\n"
    "gm move Arai b2\n"
    "  ! there is no token 'Arai'; did you mean Aria?\n"
    "gm token Ariaa b2\n"
    "  token Ariaa at b2\n"
    "  > Ariaa is a new token. If you meant Aria, *\n"
    "gm token Goblin b2 c2 --count 3\n"
    "  ! b2:c2 has free floor for 1, and not for 3\n"
    "gm token Goblin d2-e2 --count 1\n"
    "  token Goblin 4 at ?2\n"
    "ann move G1 b3\n"
    "  ! only the table's owner can move Goblin 1\n"
    "bob move b3\n"
    "  ! you have no token here*\n"
    "gm token G1, G2 off\n"
    "  token Goblin 1 off\n"
    "  token Goblin 2 off\n"
    "gm distance Aria Goblin 3\n"
    "  > from b4 to l6 is 10 cells (50 ft)\n"
    "gm distance g3 to G3\n"
    "  > from g3 to l6 is 5 cells (25 ft)\n"
    "ann token Aria --art unicycle\n"
    "  ! there is no figure 'unicycle'; expected disc or one of *\n" },
  /* Conditions and health */
  { FALSE,
    "ann token Aria b2\n"
    "  token Aria at b2\n"
    "ann mark +Prone, +poisoned\n"
    "  mark Aria: prone, poisoned\n"
    "ann mark ar -prone +blessed\n"
    "  mark Aria: poisoned, blessed\n"
    "ann hp -7\n"
    "  ! Aria has no health yet*\n"
    "ann hp 40 / 59\n"
    "  hp Aria: 40/59\n"
    "ann hp Aria −7\n"
    "  hp Aria: 33/59\n"
    "ann hp +100\n"
    "  hp Aria: 59/59\n"
    "bob hp Aria -1\n"
    "  ! only ann and the table's owner can move Aria\n"
    "gm token Rat 1 h2, Rat 2 h3, Ogre k2 2\n"
    "  token Rat 1 at h2\n"
    "  token Rat 2 at h3\n"
    "  token Ogre at k2, size 2\n"
    "gm hp Rats 4\n"
    "  hp Rat 1: 4/4\n"
    "  hp Rat 2: 4/4\n"
    "gm hp Rat 1, Rat 2 -9\n"
    "  hp Rat 1: 0/4\n"
    "  hp Rat 2: 0/4\n"
    "gm mark R1, R2 +dead\n"
    "  mark Rat 1: dead\n"
    "  mark Rat 2: dead\n"
    "gm move Rats 1e\n"
    "  > nothing changes\n"
    "gm hp Ogre 59/59 --hidden\n"
    "  > Ogre at k2, size 2, 59/59 health (kept from the players)*\n"
    "gm hp Ogre -20\n"
    "  > * 39/59 health (kept from the players)*\n"
    "gm hp Ogre --bar\n"
    "  hp Ogre: 70%\n"
    "  > * 39/59 health *\n"
    "gm hp Ogre -1\n"
    "  > * 38/59 health *\n"
    "bob tokens\n"
    "  > has 4 tokens:\n"
    "  >  Aria at b2, 59/59 health, poisoned, blessed (placed by ann)\n"
    "  >  Ogre at k2, size 2, 70% health (placed by gm)\n"
    "  >  Rat 1 at h2, 0/4 health, dead (placed by gm)\n"
    "  >  Rat 2 *\n"
    "gm hp Ogre --shown\n"
    "  hp Ogre: 38/59\n"
    "gm token Rat 1 off\n"
    "  token Rat 1 off\n"
    "gm token Rat 1 h2\n"
    "  token Rat 1 at h2\n"
    "  hp Rat 1 off\n"
    "  mark Rat 1 off\n"
    "gm give Ogre to bob\n"
    "  token Ogre at k2, size 2\n"
    "  token Ogre off\n"
    "  hp Ogre: 38/59\n"
    "  player Ogre: bob\n"
    "gm sync\n"
    "bob move 1e\n"
    "  token Ogre at l2, size 2\n"
    "bob hp -8\n"
    "  hp Ogre: 30/59\n" },
  /* Hidden tokens */
  { TRUE,
    "gm reveal room b2\n"
    "  reveal a1:g5\n"
    "gm token Orc k3 --hidden --art troll\n"
    "  > Orc at k3, troll (hidden)\n"
    "gm token Spy c3 —hidden\n"
    "  > Spy at c3 (hidden)\n"
    "gm token Spy c3 --hiden\n"
    "  ! there is no option '--hiden'; expected --art, --count, --hidden, --shown\n"
    "gm move Orc l3\n"
    "  > Orc at l3, troll (hidden)\n"
    "gm hp Orc 9/9\n"
    "  > Orc at l3, troll, 9/9 health (hidden)\n"
    "gm label d3 Pit, 10 ft deep -hidden\n"
    "  > your note at d3 says: Pit, 10 ft deep\n"
    "ann token Ann b2 --hidden\n"
    "  ! only the table's owner, gm, can hide and show tokens\n"
    "gm/cy move Orc b2\n"
    "  ! there is no token 'Orc'; !tokens lists them\n"
    "gm/cy tokens\n"
    "  > has no tokens*\n"
    "gm token Spy --shown\n"
    "  token Spy at c3\n"
    "gm token Spy --hidden\n"
    "  token Spy off\n"
    "  > Spy at c3 (hidden)\n"
    "gm sync\n"
    "gm reveal h2 n4\n"
    "  reveal h2:n4\n"
    "  token Orc at l3\n"
    "  art Orc: troll\n"
    "gm undo\n"
    "  token Orc off\n"
    "  hide h2:n4\n"
    "  > * the players have already seen it*\n"
    "gm tokens\n"
    "  > has 2 tokens:\n"
    "  >  Orc at l3, troll, 9/9 health (hidden)\n"
    "  >  Spy at c3 (hidden)\n"
    "  >  the label at d3 says: Pit, 10 ft deep (hidden)\n"
    "gm token Bat m6\n"
    "  token Bat at m6\n"
    "  > everyone is told where Bat is, *\n"
    "gm token Owl l6\n"
    "  token Owl at l6\n"
    "gm token Rat h2:n4 --count 2\n"
    "  ! h2:n4 has free floor for 0, and not for 2; only --hidden uses covered cells\n" },
  /* Areas and labels */
  { FALSE,
    "gm token Orc c3, Elf f3, Imp k3\n"
    "  token Orc at c3\n"
    "  token Elf at f3\n"
    "  token Imp at k3\n"
    "gm token Spy d3 --hidden\n"
    "  > *\n"
    "ann area circle 10ft d3 red\n"
    "  area 1: circle 2 at d3, red; covers Elf, Orc\n"
    "gm area line 15 ft from Orc to Imp\n"
    "  area 2: line 3 from c3 to k3, orange; covers Elf\n"
    "  > it also covers the hidden Spy\n"
    "gm area cone 3 Imp Spy\n"
    "  ! that would tell the players where a hidden token is*\n"
    "bob area square 2 m5\n"
    "  area 3: square 2 at m5, orange; covers nobody\n"
    "bob area cone 3 c3 c3\n"
    "  ! a cone points from one cell to another\n"
    "bob area circle 65 c3\n"
    "  ! * limit of 64 cells*\n"
    "bob area off 1\n"
    "  ! there is no such area of yours\n"
    "bob area off\n"
    "  area 3 off\n"
    "gm area off c3\n"
    "  area 1 off\n"
    "ann label c2 Altar: <b>100%s</b> (change 9)\n"
    "  label c2: Altar: <b>100%s</b> (change 9)\n"
    "bob label c2 off\n"
    "  ! the label at c2 is someone else's\n"
    "gm label c2 off\n"
    "  label c2 off\n"
    "gm label z9 Far\n"
    "  ! z9 is off the map*\n" },
  /* Turns */
  { FALSE,
    "ann token Aria b2\n"
    "  token Aria at b2\n"
    "gm token Rat 1 h2, Rat 2 h3\n"
    "  token Rat 1 at h2\n"
    "  token Rat 2 at h3\n"
    "gm token Ogre k2 --hidden\n"
    "  > *\n"
    "gm turn Aria 19, Orge 9\n"
    "  ! there is no token 'Orge'; did you mean Ogre?\n"
    "gm turn Rats 12, ogre 15, ar 19\n"
    "  turn order: Aria 19, Rats 12\n"
    "  next turn: Aria in round 1, ann\n"
    "  > Ogre joins the players' order once it is shown\n"
    "bob next\n"
    "  ! Aria is up, and only its player *\n"
    "ann next\n"
    "  next turn: Rats in round 1, gm\n"
    "gm token Ogre --shown\n"
    "  token Ogre at k2\n"
    "  turn order: Aria 19, Ogre 15, Rats 12\n"
    "gm next\n"
    "  next turn: Aria in round 2, ann\n"
    "gm mark Ogre +dead\n"
    "  mark Ogre: dead\n"
    "gm sync\n"
    "gm next\n"
    "  next turn: Rats in round 2\n"
    "gm undo\n"
    "  next turn: Aria in round 2, ann\n"
    "gm turn Aria off\n"
    "  turn order: Ogre 15, Rats 12\n"
    "  next turn: Rats in round 2\n"
    "gm turn off\n"
    "  turn order off\n"
    "gm turn Rat 1 3 Aria: 2\n"
    "  turn order: Rat 1 3, Aria 2\n"
    "  next turn: Rat 1 in round 1\n" },
  /* Doors and sight */
  { TRUE,
    "gm reveal from c3\n"
    "  reveal a1:g5\n"
    "gm sight on\n"
    "  > sight is on*\n"
    "ann token Aria f3\n"
    "  token Aria at f3\n"
    "gm token Orc n3 --hidden\n"
    "  > *\n"
    "bob open l5\n"
    "  ! l5 is under fog\n"
    "bob open d5\n"
    "  ! there is no door at d5\n"
    "gm open d5\n"
    "  ! the players see a wall at d5*\n"
    "ann open g3\n"
    "  door g3: open\n"
    "  reveal *\n"
    "  token Orc at n3\n"
    "ann open g3\n"
    "  ! the door at g3 is open already\n"
    "ann move h3\n"
    "  token Aria at h3\n"
    "  reveal *\n"
    "ann move l6\n"
    "  token Aria at l6\n"
    "  > Aria went into fog or through a wall*\n"
    "gm open l5\n"
    "  door l5: open\n"
    "gm reveal secret d5\n"
    "  reveal d5\n"
    "gm sync\n"
    "gm open d5\n"
    "  door d5: open\n"
    "gm reveal from Aria\n"
    "  reveal *\n"
    "gm close g3\n"
    "  door g3: closed\n"
    "gm undo\n"
    "  door g3: open\n"
    "gm sight off\n"
    "  > sight is off*\n"
    "ann move d5\n"
    "  token Aria at d5\n" },
  /* Undo */
  { FALSE,
    "ann token Aria b2\n"
    "  token Aria at b2\n"
    "ann move c2\n"
    "  token Aria at c2\n"
    "ann hp 5\n"
    "  hp Aria: 5/5\n"
    "gm token Orc h2, Elf h3\n"
    "  token Orc at h2\n"
    "  token Elf at h3\n"
    "gm sync\n"
    "ann undo\n"
    "  hp Aria off\n"
    "ann undo\n"
    "  token Aria at b2\n"
    "gm undo\n"
    "  token Elf off\n"
    "  token Orc off\n"
    "gm undo\n"
    "  ! there is nothing of yours to take back\n"
    "gm move Aria d4\n"
    "  token Aria at d4\n"
    "ann undo\n"
    "  > the table's owner has changed Aria since, so it stays as it is\n" },
  /* Guests */
  { FALSE,
    "ann token Aria b2\n"
    "  token Aria at b2\n"
    "ann/cy token Cyd b3\n"
    "  token Cyd at b3\n"
    "  player Cyd: cy\n"
    "gm/dee token Dot b4\n"
    "  token Dot at b4\n"
    "  player Dot: dee\n"
    "ann/cy move c3\n"
    "  token Cyd at c3\n"
    "ann move c2\n"
    "  token Aria at c2\n"
    "ann/cy move Aria d2\n"
    "  ! only ann and the table's owner can move Aria\n"
    "gm/dee move Cyd d2\n"
    "  ! only cy and the table's owner can move Cyd\n"
    "gm/dee hide a1\n"
    "  ! only the table's owner, gm, can change the fog\n"
    "gm/dee hp 7\n"
    "  hp Dot: 7/7\n"
    "ann/cy undo\n"
    "  token Cyd at b3\n"
    "gm undo\n"
    "  ! there is nothing of yours to take back\n"
    "gm turn Cyd 3\n"
    "  turn order: Cyd 3\n"
    "  next turn: Cyd in round 1, cy\n" },
};
/* clang-format on */

START_TEST (test_a_game)
{
  g_autoptr (Game) game = game_new (game_read_sketch (GAME_SKETCH), games[_i].has_fog);
  game_run (game, games[_i].script);
}
END_TEST

START_TEST (test_what_is_hidden_changes_no_byte)
{
  static const char *const secrets[] = {
    "gm token Lich h6:n6 --count 3 --hidden --art ghost",
    "gm token Spy c3 --hidden",
    "gm move Spy 1e",
    "gm mark Spy +sly",
    "gm hp Orc 30/30 --hidden",
    "gm hp Orc -9",
    "gm label c2 Gold --hidden",
    "gm turn Spy 25, Liches 1",
    "gm token L2 off",
    "gm token Rat h2:n4 --count 2 --hidden",
    "gm token Wisp b4 --hidden",
    "gm undo",
  };
  static const char *const plays[] = {
    "gm reveal room b2",
    "gm token Orc e2",
    "ann token Aria b2",
    "gm sight on",
    "gm turn Aria 9, Orc 4",
    "ann area circle 3 c3",
    "gm token Rat b2:f4 --count 9",
    "ann move d4",
    "gm sync",
    "gm next",
    "ann open d5",
    "gm reveal a6:c7",
    "gm reveal d6",
    "gm sync",
  };
  g_autoptr (GString) plain = g_string_new (GAME_SKETCH);
  g_string_replace (plain, "S", "#", 1);
  g_string_replace (plain, "^", ".", 1);
  g_autoptr (Game) open = game_new (game_read_sketch (plain->str), TRUE);
  TmapTag *map = game_read_sketch (GAME_SKETCH);
  tmap_tag_set_extra (map, "boss", "a lich at k6");
  g_autoptr (Game) secretive = game_new (map, TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS (plays); i++)
    {
      game_do (open, plays[i]);
      game_do (secretive, plays[i]);
      for (gsize j = 0; i == 2 && j < G_N_ELEMENTS (secrets); j++)
        ck_assert_msg (*game_do (secretive, secrets[j]) == '>', "%s gave %s", secrets[j], secretive->said->str);
    }
  ck_assert_str_eq (secretive->wire->str, open->wire->str);
  game_run (secretive, "gm reveal secret d6\n  reveal d6\ngm sync\n");
  ck_assert (tmap_fixtures_is_secret (secretive->tables[GAME_ANN]->tag, (TmapCell){ 3, 5 }));
  ck_assert (!tmap_fixtures_is_secret (secretive->tables[GAME_ANN]->tag, (TmapCell){ 3, 4 }));
}
END_TEST

/* Only a window can ask for it. */
START_TEST (test_a_renamed_token_keeps_its_turn)
{
  g_autoptr (Game) game = game_new (game_read_sketch (GAME_SKETCH), FALSE);
  game_do (game, "ann token Aria b2");
  game_do (game, "gm token Orc c2");
  game_do (game, "gm turn Orc 9, Aria 4");
  g_autoptr (TmapPlays) plays = tmap_plays_new ();
  tmap_plays_add (plays, (TmapPlay){ TMAP_PLAY_RENAME, .name = _i == 0 ? "Orc" : "Aria", .text = "Grak" });
  TmapPlayer player = { _i == 0 ? "gm" : "ann", _i == 0 ? NULL : "gm", .line_bytes = 368 };
  g_auto (TmapPlayed) played = { 0 };
  g_autoptr (GError) error = NULL;
  if (tmap_rules_play (game->tables[_i], plays, &player, &played, &error))
    g_ptr_array_add (played.lines, NULL);
  g_autofree char *said = error != NULL ? g_strdup (error->message) : g_strjoinv ("\n", (GStrv) played.lines->pdata);
  ck_assert_msg (g_pattern_match_simple (_i == 0 ? "*turn order: Grak 9, Aria 4*next turn: Grak in round 1*"
                                                 : "only the table's owner*",
                                         said),
                 "%s", said);
}
END_TEST

START_TEST (test_the_overlay_shows_each_side_its_own)
{
  static const char *const plays[] = {
    "gm reveal room b2",
    "ann token Aria b2 --art wizard",
    "ann hp 4/9",
    "ann mark +prone",
    "gm token Goblin 12 c3 --hidden",
    "gm label b3 Note --hidden",
    "gm label b4 Sign",
    "ann area cone 3 b2 e2",
    "gm turn Aria 3, G12 2",
    "ann move d2",
    "gm open g3",
    "gm sync",
  };
  g_autoptr (Game) game = game_new (game_read_sketch (GAME_SKETCH), TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS (plays); i++)
    ck_assert_int_ne (*game_do (game, plays[i]), '!');
  g_autoptr (TmapOverlay) owners = tmap_table_make_owners_overlay (game->tables[GAME_GM], game->map);
  g_autoptr (TmapOverlay) bobs = tmap_table_make_overlay (game->tables[GAME_BOB]);
  const TmapOverlay *players = owners->players;
  ck_assert (owners->pieces->len == 2 && owners->labels->len == 2 && owners->turns->len == 2
             && owners->secrets->len == 2);
  ck_assert (players->pieces->len == 1 && players->labels->len == 1 && players->turns->len == 1
             && players->secrets->len == 0);
  const TmapPiece *aria = tmap_overlay_get_piece (bobs, 0), *goblin = tmap_overlay_get_piece (owners, 1);
  ck_assert_mem_eq (aria, tmap_overlay_get_piece (players, 0), sizeof *aria);
  ck_assert (aria->health == 4 && aria->max_health == 9 && aria->is_up && aria->has_trail && aria->from.x == 1
             && bobs->shapes->len == 1);
  ck_assert_str_eq (aria->figure, "wizard");
  ck_assert_str_eq (aria->conditions[0], "prone");
  ck_assert (goblin->is_hidden && g_str_equal (goblin->figure, "goblin") && g_str_equal (goblin->badge, "12")
             && g_str_equal (goblin->initials, "G12"));
}
END_TEST

static void
prepare (TmapTable **table, const TmapTag *map, const char *command)
{
  g_auto (GStrv) words = g_strsplit (command, " ", -1);
  g_autoptr (TmapPlays) plays = tmap_plays_parse (words[0], (const char *const *) words + 1, NULL);
  g_autoptr (GError) error = NULL;
  tmap_prepared_play (table, map, plays, NULL, &error);
  tmap_assert_no_error (error);
}

START_TEST (test_a_prepared_fight_waits_under_the_fog)
{
  g_autoptr (TmapTag) map = game_read_sketch (GAME_SKETCH);
  g_autoptr (TmapTable) table = tmap_prepared_read (map, NULL);
  static const char *const commands[] = { "token Ogre k2 2",           "hp Ogre 59",  "label h2 Throne",
                                          "label h3 Trapped --hidden", "turn Ogre 9", "open l5" };
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    prepare (&table, map, commands[i]);
  tmap_prepared_write (table, map);
  g_autofree char *file = tmap_tag_write (map, NULL, NULL);
  g_autoptr (Game) game = game_new (tmap_tag_parse (file, strlen (file), NULL, NULL, NULL), TRUE);
  g_autoptr (Game) bare = game_new (game_read_sketch (GAME_SKETCH), TRUE);
  ck_assert_str_eq (game->wire->str, bare->wire->str);
  game_run (game,
            "gm reveal room k3\n  reveal g1:o5\n  token Ogre at k2, size 2\n  hp Ogre: 59/59\n  label h2: Throne\n"
            "  turn order: Ogre 9\n  next turn: Ogre in round 1\ngm open l5\n  ! * open already\n");
}
END_TEST

START_TEST (test_limits)
{
  g_autoptr (Game) game = game_new (game_read_sketch (GAME_SKETCH), FALSE);
  for (int i = 0; i < TMAP_MAX_AREAS; i++)
    ck_assert_int_ne (*game_do (game, "ann area circle 1 b2"), '!');
  game_run (game, "bob area circle 1 b2\n  ! * limit of 64 areas\nann token Aria b2\n  token *\n"
                  "ann mark +a +b +c +d +e +f +g +h +i\n  ! * at most 8 conditions\nann mark +abcdefghijklmnopqrstu\n  "
                  "! * limit of 20 *\n"
                  "ann hp 100000\n  ! * the limit is 99999\nann token Rat b2:c3 --count 257\n  ! * limit is 256 *\n"
                  "ann label b2 1234567890123456789012345678901234567890123456789012345678901\n  ! * limit of 60 *\n");
}
END_TEST

/* A name is text in any script, whatever bytes it is made of. */
START_TEST (test_names_from_every_script)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  g_autoptr (Game) game = game_new (game_read_sketch (GAME_SKETCH), FALSE);
  static const char *const known[] = { "Åsa", "兵士", "Михаил", "محمد", "Sir:: Ka: y:" };
  for (guint i = 0; i < 100; i++)
    {
      g_autoptr (GString) name = g_string_new (i < G_N_ELEMENTS (known) ? known[i] : "");
      while (i >= G_N_ELEMENTS (known) && g_utf8_strlen (name->str, -1) < 5)
        {
          gunichar c = (gunichar) g_rand_int_range (random, 0x80, i % 2 == 0 ? 0x3000 : 0x20000);
          if (g_unichar_isalpha (c))
            g_string_append_unichar (name, c);
        }
      g_autoptr (GString) script = g_string_new (
          "ann token $ b2\n  token $ at b2\nann mark $ +ö\n  mark *: ö\nann token $ off\n  token $ off\n");
      g_string_replace (script, "$", name->str, 0);
      game_run (game, script->str);
      if (i % 10 == 0)
        game_sync (game);
    }
}
END_TEST

TMAP_SUITE (table_rules, tests)
{
  tcase_add_loop_test (tests, test_a_game, 0, G_N_ELEMENTS (games));
  tcase_add_test (tests, test_what_is_hidden_changes_no_byte);
  tcase_add_loop_test (tests, test_a_renamed_token_keeps_its_turn, 0, 2);
  tcase_add_test (tests, test_the_overlay_shows_each_side_its_own);
  tcase_add_test (tests, test_a_prepared_fight_waits_under_the_fog);
  tcase_add_test (tests, test_limits);
  tcase_add_test (tests, test_names_from_every_script);
}
