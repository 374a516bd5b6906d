/* Notes that are only words: facts about the whole map, and about runs of its cells. A map that has these has no other
 * notes. */
#pragma once

#include "map/map.h"

/* Where to add the facts that `info` and the inspector give for @map, with tmap_facts_add(). */
GPtrArray **tmap_plain_notes_get_facts (TmapMap *map);

/* Gives the inspector a fact for each of @cells. */
void tmap_plain_notes_add_area (TmapMap *map, TmapRect cells, const char *name, const char *value);
