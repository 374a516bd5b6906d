/* What someone wants to do at a table, whether they have typed it or done it in a window. */
#pragma once

#include "map/shape.h"

/* Each says which fields it reads. All that act on a token read .name and .origin. */
typedef enum
{
  TMAP_PLAY_TOKEN,  /* places or changes one: any of .area, .color, .side, .figure and .secrecy; .number of them */
  TMAP_PLAY_MOVE,   /* to .area, or by the steps in .text: "3e 2n" */
  TMAP_PLAY_REMOVE, /* a token */
  TMAP_PLAY_RENAME, /* to .text */
  TMAP_PLAY_GIVE,   /* to the nick in .text */
  TMAP_PLAY_MARK,   /* .text is "+prone -poisoned", or "off" */
  TMAP_PLAY_HEALTH, /* .text is "40/59", "40", "-7", "+5", "off" or NULL; .secrecy */

  TMAP_PLAY_AREA,     /* .shape and .color. If .text is set, it names the cells or tokens that the shape runs between */
  TMAP_PLAY_AREA_OFF, /* the one with .number, those that cover .area, or else all that the player may remove */
  TMAP_PLAY_LABEL,    /* .text at .area, or NULL to remove it; .secrecy */
  TMAP_PLAY_PING,     /* .area */

  TMAP_PLAY_TURN,     /* puts .name in the order, with the initiative .number */
  TMAP_PLAY_TURN_OFF, /* takes .name out of it, or with NULL ends it */
  TMAP_PLAY_NEXT,

  TMAP_PLAY_REVEAL,        /* .area and .mask; an empty area is the whole map */
  TMAP_PLAY_HIDE,          /* likewise */
  TMAP_PLAY_REVEAL_ROOM,   /* the one at .area, or at the cell or token in .text */
  TMAP_PLAY_REVEAL_FROM,   /* what is seen from there */
  TMAP_PLAY_REVEAL_SECRET, /* the secret door or the trap at .area */
  TMAP_PLAY_SIGHT,         /* on if .number is not 0 */
  TMAP_PLAY_OPEN,          /* the door at .area */
  TMAP_PLAY_CLOSE,

  TMAP_PLAY_BRING, /* to the map .name, or with NULL from the map in play to this one, round .area */
  TMAP_PLAY_UNDO,
  TMAP_PLAY_DISTANCE, /* tells that between the two cells or tokens in .text */
  TMAP_PLAY_LIST,     /* tells what is on the table */

  /* The owner's client makes these itself. A BRING becomes the last two. */
  TMAP_PLAY_LOOK,   /* with sight on: a player has moved a token from .area to .shape.to, or with no .name a door has
                       opened */
  TMAP_PLAY_LEAVE,  /* the players' tokens go to another table */
  TMAP_PLAY_ARRIVE, /* and come to this one, round .area */
} TmapPlayKind;

#define TMAP_N_PLAY_KINDS (TMAP_PLAY_ARRIVE + 1)

typedef enum
{
  TMAP_SECRECY_AS_IT_IS,
  TMAP_SECRECY_HIDDEN,
  TMAP_SECRECY_SHOWN,
  TMAP_SECRECY_BAR, /* of health: the players get the bar, to the next tenth, and no numbers */
} TmapSecrecy;

/* Everything is lent. What is 0, empty or NULL is left as it is. */
typedef struct
{
  TmapPlayKind kind;
  const char *name;   /* a token's name, its label, or where that is safe the start of it; NULL for one's only token */
  const char *origin; /* if set, these two are exactly those of a TmapToken */
  TmapRect area;      /* where one cell is meant, its top-left one */
  const guint8 *mask; /* not 0 for each cell of .area that is meant, or NULL for all */
  const char *color, *figure, *text;
  int side, number;
  TmapSecrecy secrecy;
  TmapShape shape;
} TmapPlay;

/* Plays that are made, and taken back, as one. */
typedef struct
{
  GArray *list; /* of TmapPlay */
  GStringChunk *texts;
} TmapPlays;

TmapPlays *tmap_plays_new (void);
void tmap_plays_free (TmapPlays *plays);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapPlays, tmap_plays_free)

/* Copies @play and all that it points to. */
void tmap_plays_add (TmapPlays *plays, TmapPlay play);

static inline const TmapPlay *
tmap_plays_get (const TmapPlays *plays, guint index)
{
  return &g_array_index (plays->list, TmapPlay, index);
}

/* For a message. Unpacking gives NULL for bytes that are not plays that a window can make. */
GBytes *tmap_plays_pack (const TmapPlays *plays);
TmapPlays *tmap_plays_unpack (GBytes *bytes);
