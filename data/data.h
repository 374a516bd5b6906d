/* The files that are compiled into the program and the plugins. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct
{
  const char *name;
  const unsigned char *bytes; /* followed by a NUL that @size does not count */
  size_t size;
} TmapDataFile;

typedef struct
{
  const char *name;
  const char *role; /* as tmap_role_get_name() gives it */
  bool is_plain;    /* nothing is drawn on top of it */
} TmapDataTile;

/* What play needs to know of a built-in set, for a plugin, which reads no definitions. */
typedef struct
{
  const char *location;
  const TmapDataTile *tiles; /* by number */
  unsigned n_tiles;
  uint16_t open_door, door, side_door; /* numbers. The first is a floor in a set that has no open door */
} TmapDataSet;

/* A token's figure, or the icon of a condition. */
typedef struct
{
  const char *name;
  const char *words; /* all its names, each followed by a space */
  bool is_person;    /* its name can also describe a creature, as in "goblin archer" */
  int side_px;
  const uint32_t *pixels; /* ARGB, each clear or opaque */
  const uint32_t *large;  /* the same at twice the side, or NULL */
} TmapDataFigure;

/* Each list ends with a NULL name. */

/* For each built-in set: "builtin:NAME" (its sheet), "builtin:NAME/parts" (the sheet of joined and moving forms) and
 * "builtin:NAME/defs" (its definitions). */
extern const TmapDataFile tmap_data_tilesets[];

/* The examples of `\test`, each a text of chat lines. */
extern const TmapDataFile tmap_data_examples[];

extern const TmapDataSet tmap_data_sets[];
extern const TmapDataFigure tmap_data_figures[];
extern const TmapDataFigure tmap_data_conditions[];
