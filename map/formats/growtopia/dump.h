/* The tile records of a Growtopia world as JSON. */
#pragma once

#include "map/formats/growtopia/world.h"

/* An array of objects, in ASCII. In a label each character from U+0000 to U+00FF stands for one byte; bytes of no known
 * meaning are hexadecimal. */
char *tmap_world_dump (const TmapWorld *world);
