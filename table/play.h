/* Turns what a player wants to do into the lines to send. It changes nothing: that is left to the lines. */
#pragma once

#include "table/update.h"

/* What someone wants to do. Everything is lent. */
typedef struct
{
  TmapUpdateKind kind;
  TmapRect area; /* for a token, its top-left cell; empty takes it off */

  const char *name;
  const char *origin; /* tells tokens of one name apart, or NULL */
  const char *color;  /* NULL keeps it */
  int side;           /* 0 keeps it */

  const guint8 *mask; /* not 0 for each cell of .area that is meant, or NULL for all */
} TmapPlay;

/* Who wants it. */
typedef struct
{
  const char *nick;
  const char *owner;     /* the owner's nick, or NULL if that is this player */
  const TmapTag *secret; /* the map with its covered cells, or NULL */
  TmapRect bounds;       /* the map's cells */
  gsize line_bytes;
} TmapPlayer;

/* At least one line. */
GStrv tmap_play_dup_lines (const TmapTable *table, const TmapPlay *play, const TmapPlayer *player, GError **error);
