/* The characters that other games and chats draw maps with, as names of built-in tiles. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *characters; /* UTF-8 */
  const char *tiles;      /* names between bars: the first that the set has is meant */
} TmapLegendRow;

typedef enum
{
  TMAP_SPACES_GUESSED, /* floor or outside, as the walls round them show */
  TMAP_SPACES_OUTSIDE,
  TMAP_SPACES_FLOOR, /* wherever walls enclose them */
} TmapSpaces;

typedef struct
{
  const char *name;
  const TmapLegendRow *rows;
  TmapSpaces spaces;
} TmapNamedLegend;

/* Each list ends with a row of NULLs. */
extern const TmapNamedLegend tmap_named_legends[];

/* Symbols and emoji, which mean the same under every legend. */
extern const TmapLegendRow tmap_legend_symbols[];

/* Names that not every set has, in .characters, with the tiles that do in their place. */
extern const TmapLegendRow tmap_legend_synonyms[];

/* The emoji that show a map to be out of doors. */
#define TMAP_LEGEND_OUTDOORS "🟩🌲🌳🌴🌵🌿🌱🌾⛰🏔🗻🏠🏡🏰⛺"
