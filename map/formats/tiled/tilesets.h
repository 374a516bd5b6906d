/* A Tiled map's tilesets, embedded or in files of their own. */
#pragma once

#include "map/formats/tiled/build.h"

/* Adds those that the map lists. */
gboolean tmap_build_read_tilesets (TmapBuild *build, GError **error);

/* Turns *@gid of a template, whose tileset is @reference, into an id of the map. The tileset is added if the map does
 * not list it. The template's file is the one in hand. */
gboolean tmap_build_adopt_gid (TmapBuild *build, const TmapNode *reference, guint32 *gid, GError **error);
