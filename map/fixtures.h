/* The tiles of a built-in set that play changes: doors, secret doors, traps and drawn figures. Only tiles that every
 * version has are written, so that any receiver draws the result. In a tag with other tiles there are none. */
#pragma once

#include "map/role.h"
#include "map/tag/tag.h"

/* The role of all the layers of @cell together; TMAP_TILE_VOID outside the map. */
TmapTileRole tmap_fixtures_get_role (const TmapTag *tag, TmapCell cell);

/* Opens or shuts the door in @cell, which may add a layer to @tag. A door is shut as it is in @original, if that is
 * given and has it shut. Fails, and changes nothing, if there is no door there or it is that way already. */
gboolean tmap_fixtures_swing_door (TmapTag *tag, TmapCell cell, gboolean opens, const TmapTag *original,
                                   GError **error);

/* Whether @cell holds a secret door or a trap. */
gboolean tmap_fixtures_is_secret (const TmapTag *tag, TmapCell cell);

/* Turns each secret door into the wall beside it and each trap into the floor round it, but for the cells that are set
 * in @shown, which has a byte for each cell or is NULL. */
void tmap_fixtures_disguise (TmapTag *tag, const guint8 *shown);

/* Takes the figure that is drawn in @cell off the map, and returns its name, which tmap_figure_find() knows; or NULL.
 */
const char *tmap_fixtures_lift_figure (TmapTag *tag, TmapCell cell);
