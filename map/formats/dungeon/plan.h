/* A generated dungeon as it is laid out in builtin:dungeon. What is the owner's stays out of the map's layers. */
#pragma once

#include "map/reader.h"

typedef enum
{
  TMAP_FEATURE_ROCK,
  TMAP_FEATURE_FLOOR,
  TMAP_FEATURE_WATER,
  TMAP_FEATURE_DOOR,
  TMAP_FEATURE_BARRED_DOOR,
  TMAP_FEATURE_PORTCULLIS,
  TMAP_FEATURE_STAIRS_UP,
  TMAP_FEATURE_STAIRS_DOWN,
  TMAP_FEATURE_PILLAR,
  TMAP_FEATURE_SECRET_DOOR, /* rock, to the players */
  TMAP_FEATURE_TRAP,        /* whatever the cell held before, to the players */
} TmapFeature;

typedef struct TmapPlan TmapPlan;

/* All rock. The sides are checked against the limit. */
TmapPlan *tmap_plan_new (gint64 width, gint64 height, GError **error);
void tmap_plan_free (TmapPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapPlan, tmap_plan_free)

/* Makes its rock and floor those of a cave. */
void tmap_plan_make_cave (TmapPlan *plan);

/* Outside the plan, nothing is put and all is rock. The players' view is what is got. */
void tmap_plan_put (TmapPlan *plan, TmapCell cell, TmapFeature feature);
TmapFeature tmap_plan_get (const TmapPlan *plan, TmapCell cell);

/* The owner's note on @cell: a short @label for the map and a longer @detail for the inspector. Either may be NULL.
 * A cell keeps its first of each. */
void tmap_plan_note (TmapPlan *plan, TmapCell cell, const char *label, const char *detail);

/* The owner's note on the whole dungeon, unless @text is NULL or empty. */
void tmap_plan_tell (TmapPlan *plan, const char *heading, const char *text);

/* The map, of @format and called @name unless that is NULL. One that came by a tag's link, as a player's does, has no
 * secrets and no notes. */
TmapMap *tmap_plan_make_map (const TmapPlan *plan, const char *format, const char *name, const TmapReader *reader,
                             GError **error);
