/* The tilesets and sheets that a Town map announces, and the tiles that its cells use. A tile gets its id when a cell
 * first uses it and its meaning only at the end, because resources may follow the map. */
#pragma once

#include "map/formats/json.h"
#include "map/reader.h"

typedef struct TmapTownLibrary TmapTownLibrary;

/* @map, @reader and every @base below must outlive it. */
TmapTownLibrary *tmap_town_library_new (TmapMap *map, const TmapReader *reader);
void tmap_town_library_free (TmapTownLibrary *library);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapTownLibrary, tmap_town_library_free)

/* The bodies of RSC, IMG and TSD messages in the file at @base; the last may be emptied. What is malformed gives a
 * warning; only a limit fails.
 */
gboolean tmap_town_library_add_resources (TmapTownLibrary *library, const TmapJson *body, const char *base,
                                          GError **error);
gboolean tmap_town_library_add_image (TmapTownLibrary *library, const TmapJson *body, const char *base, GError **error);
gboolean tmap_town_library_add_tileset (TmapTownLibrary *library, const TmapJson *body, const char *base,
                                        GError **error);

/* The id of @tile, which is a name or a definition; equal ones share it. Anything else gets 0. */
gboolean tmap_town_library_identify (TmapTownLibrary *library, const TmapJson *tile, guint32 *id, GError **error);

/* Gives the tile @id its definition in @tileset, unless it has one. @base is the location of the map. */
const TmapTile *tmap_town_library_define (TmapTownLibrary *library, guint32 id, const char *base, TmapTileset *tileset);

/* Call last. If no tile uses sheet 0, the user's own sheet stands in for the first that is used instead. Fails if the
 * tiles name too many sheets. */
gboolean tmap_town_library_finish (TmapTownLibrary *library, GError **error);
