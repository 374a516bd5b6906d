/* A game without clients: gm, ann and bob each have a table, and every line reaches all of them at once. A fourth table
 * is given only what the first release understands, and must keep up. */
#pragma once

#include "table/rules/rules.h"

/* Two rooms with a door at g3, a secret door at d5, a trap at d6 and a door at l5. */
#define GAME_SKETCH                                                                                                    \
  "###############\n#.....#.......#\n#.....|.......#\n#.....#.......#\n###S#######D###\n#..^..#.......#\n############" \
  "###\n"

enum
{
  GAME_GM,
  GAME_ANN,
  GAME_BOB,
  GAME_RELEASED,
  GAME_N_TABLES
};

typedef struct
{
  TmapTag *map;
  TmapTable *tables[GAME_N_TABLES];
  GString *wire; /* every line and tag that has been sent */
  GString *said;
} Game;

TmapTag *game_read_sketch (const char *sketch);

/* Takes over @map, and posts it with whatever is prepared on it. */
Game *game_new (TmapTag *map, gboolean has_fog);
void game_free (Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Game, game_free)

/* Plays "NICK COMMAND"; "NICK/GUEST COMMAND" is for a guest. Returns, until the next call, a line for each thing that
 * came of it: what was sent, without its head, its counter and its data; "> " and a note; or "! " and the error. */
const char *game_do (Game *game, const char *command);

void game_sync (Game *game);

/* Plays each line of @script. The indented lines after one are all that must come of it, as glob patterns. */
void game_run (Game *game, const char *script);
