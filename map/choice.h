/* Which picture each cell shows, given its neighbours and the time: autotiles, rules and animation. */
#pragma once

#include "map/animation.h"
#include "map/autotile.h"
#include "map/map.h"

typedef struct
{
  guint32 id;         /* the tile to draw: another than the cell's own in an animation that lists its tiles */
  TmapPic pic;        /* TMAP_PIC_NONE: that tile's own picture */
  gboolean quartered; /* four parts (top left, top right, bottom left, bottom right) rather than one */
  TmapLookPart parts[4];
  guint32 flips; /* TMAP_FLIP_ bits from a rule's transform */
} TmapLook;

typedef struct TmapChooser TmapChooser;

/* Works out which neighbours join throughout @map, which must outlive it. It costs nothing for a map in which no tile
 * joins. Several threads may use the functions that take a const chooser. */
TmapChooser *tmap_chooser_new (const TmapMap *map);
void tmap_chooser_free (TmapChooser *chooser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapChooser, tmap_chooser_free)

/* Chooses again for @cells of layer @layer, whose values have changed, and for their neighbours. Returns the cells
 * whose look may have changed. After a change to the map's size or its list of layers, make a new chooser. */
TmapRect tmap_chooser_update (TmapChooser *chooser, guint layer, TmapRect cells);

/* Whether @tile (which may be NULL) can look different from cell to cell or from time to time. */
gboolean tmap_tile_varies (const TmapTile *tile);

/* A number that, with @id, decides the look of @id (without flips) in @cell of @layer at @time_ms, so that sprites can
 * be cached under the pair. For a tile object, give any cell of its object layer. */
guint64 tmap_chooser_get_variant (const TmapChooser *chooser, guint layer, TmapCell cell, guint32 id, gint64 time_ms);

/* The variant of @id with no neighbours at time 0, for palettes. */
guint64 tmap_chooser_get_lone_variant (const TmapChooser *chooser, guint32 id);

/* A part's .dx and .dy stay within a few tiles of TMAP_MAX_COORDINATE. */
TmapLook tmap_chooser_get_look (const TmapChooser *chooser, guint32 id, guint64 variant);

/* In words, which layout or rule chose the sprite in @cell and why; NULL for a tile that has neither. It quotes the
 * author's text, uncleaned. */
char *tmap_chooser_explain (const TmapChooser *chooser, guint layer, TmapCell cell);
