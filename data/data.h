/* The files that are compiled into the program and the plugins. */
#pragma once

#include <stddef.h>

typedef struct
{
  const char *name;
  const unsigned char *bytes; /* followed by a NUL that @size does not count */
  size_t size;
} TmapDataFile;

/* Each list ends with a NULL name. */

/* For each built-in set: "builtin:NAME" (its sheet), "builtin:NAME/parts" (the sheet of joined and moving forms) and
 * "builtin:NAME/defs" (its definitions). */
extern const TmapDataFile tmap_data_tilesets[];

/* The examples of `\test`, each a text of chat lines. */
extern const TmapDataFile tmap_data_examples[];
