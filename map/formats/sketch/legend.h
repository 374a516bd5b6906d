/* What each character of a sketch stands for in a built-in tileset. */
#pragma once

#include "map/formats/sketch/legends.h"
#include "map/tileset.h"

typedef struct
{
  guint16 lower, upper;    /* the tiles of the two layers; .upper is 0 if there is none */
  gboolean has_own_ground; /* .lower stays, whatever floor is round it */
  gboolean is_given;       /* by the user, rather than by the set */
} TmapMeaning;

typedef struct TmapLegend TmapLegend;

/* The legend of @tileset, which must outlive it, with the changes in @text. That is NULL, or the value of --legend: the
 * names of legends and CHARACTERS=TILE pairs, with commas between them. */
TmapLegend *tmap_legend_new (const TmapTileset *tileset, const char *text, GError **error);
void tmap_legend_free (TmapLegend *legend);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapLegend, tmap_legend_free)

/* Gives @c the tile @name, unless the user has given it one. */
void tmap_legend_suggest (TmapLegend *legend, gunichar c, const char *name);

/* NULL for an unknown character. */
const TmapMeaning *tmap_legend_look_up (const TmapLegend *legend, gunichar c);

/* The meaning of the first of the @names, between bars, that the set has a tile or a synonym for. */
gboolean tmap_legend_find_tile (const TmapLegend *legend, const char *names, TmapMeaning *meaning);

/* Whether it is another game's. */
gboolean tmap_legend_is_named (const TmapLegend *legend);
TmapSpaces tmap_legend_get_spaces (const TmapLegend *legend);
