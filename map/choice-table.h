/* The table from a neighbour mask to a sprite, which serves autotile layouts and rules alike. Masks that give the same
 * sprite share a choice, so that the sprite is made once. */
#pragma once

#include "map/directions.h"
#include "map/transform.h"

typedef struct
{
  const TmapRule *rule; /* NULL in a layout's table, and where no rule fits */
  const TmapOrientation *orientation;
  guint8 mask; /* in a layout's table: one of the masks that lead here */
} TmapChoice;

typedef struct
{
  guint8 index[TMAP_N_MASKS];
  TmapChoice choices[];
} TmapChoiceTable;

/* Free both with g_free(). The second points into @rules, an array of TmapRule. */
TmapChoiceTable *tmap_choice_table_new_for_layout (int layout);
TmapChoiceTable *tmap_choice_table_new_for_rules (const GArray *rules);

/* Takes @rules and returns those of them that some mask chooses, which are at most TMAP_N_MASKS. */
GArray *tmap_rules_keep_reachable (GArray *rules);
