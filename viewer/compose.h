/* The tag for a map that was loaded from a file. */
#pragma once

#include "map/tag/tag.h"
#include "viewer/load/load.h"

/* @load has a scene, and its source has bytes. A tag that links to a map on the web stays that link, unless
 * it is wanted @for_fog, which takes the whole map. An error says how to post a map that no tag can hold. */
TmapTag *tmap_compose_tag (const TmapLoad *load, gboolean for_fog, GError **error);

/* Adds to @tag the fight that is prepared in that file, and its notes. Only the owner's plugin may be given the result.
 */
void tmap_compose_add_prepared (const TmapLoad *load, TmapTag *tag);
