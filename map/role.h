/* What a tile is to someone who plays on it: a wall, a door, water. */
#pragma once

#include "data/data.h"
#include "map/tileset.h"

typedef enum
{
  TMAP_TILE_NONE,    /* an empty cell */
  TMAP_TILE_UNKNOWN, /* a tile that says nothing of itself. It is played on as floor */
  TMAP_TILE_FLOOR,
  TMAP_TILE_THING, /* lies on the floor and is in nobody's way */
  TMAP_TILE_PLANT, /* likewise */
  TMAP_TILE_WATER,
  TMAP_TILE_HAZARD, /* lava, acid, fire */
  TMAP_TILE_PIT,
  TMAP_TILE_TRAP,
  TMAP_TILE_STAIRS_UP,
  TMAP_TILE_STAIRS_DOWN,
  TMAP_TILE_TREE,
  TMAP_TILE_OBSTACLE, /* furniture or a rock: in the way, but one sees past it */
  TMAP_TILE_FIGURE,
  TMAP_TILE_OPEN_DOOR,
  TMAP_TILE_GATE,   /* a shut door that one sees through */
  TMAP_TILE_WINDOW, /* a wall that one sees through */
  TMAP_TILE_DOOR,
  TMAP_TILE_SECRET_DOOR,
  TMAP_TILE_WALL,
  TMAP_TILE_VOID, /* outside the building */
} TmapTileRole;

#define TMAP_N_TILE_ROLES (TMAP_TILE_VOID + 1)

/* The roles are in order of how much they close a cell off. */

static inline gboolean
tmap_role_is_free (TmapTileRole role)
{
  return role <= TMAP_TILE_PLANT;
}

static inline gboolean
tmap_role_ends_room (TmapTileRole role)
{
  return role >= TMAP_TILE_OPEN_DOOR;
}

/* Water, pits and furniture do not: who can cross them is a matter for the game's rules. */
static inline gboolean
tmap_role_stops_moves (TmapTileRole role)
{
  return role >= TMAP_TILE_GATE;
}

static inline gboolean
tmap_role_stops_sight (TmapTileRole role)
{
  return role >= TMAP_TILE_DOOR;
}

static inline gboolean
tmap_role_is_shut_door (TmapTileRole role)
{
  return role == TMAP_TILE_DOOR || role == TMAP_TILE_GATE || role == TMAP_TILE_SECRET_DOOR;
}

/* "wall", "open door". */
const char *tmap_role_get_name (TmapTileRole role);

/* The role of a cell in which a tile of role @above lies on what is @below. A torch leaves a wall a wall, a bridge
 * makes water floor, and floor laid over a door opens it. */
TmapTileRole tmap_role_stack (TmapTileRole below, TmapTileRole above);

/* From the words of its "role" or "type" property, its class and its name, and then from its density. @tile may be
 * NULL. */
TmapTileRole tmap_role_guess (const TmapTile *tile);

/* The tiles of the built-in set at @location ("builtin:dungeon"), or NULL for any other location and for NULL. */
const TmapDataSet *tmap_role_find_set (const char *location);

/* TMAP_TILE_UNKNOWN if @set is NULL or has no such tile. */
TmapTileRole tmap_role_of_builtin (const TmapDataSet *set, guint32 number);
