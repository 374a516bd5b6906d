/* What a table needs to know of a map that is posted as a link. The viewer, which has downloaded the map, packs it for
 * the plugin, which never does. Both are on one machine. */
#pragma once

#include "map/site.h"

typedef struct
{
  TmapGrid grid; /* with no cells while it is not known */
  gboolean lacks_grid;
} TmapOutline;

/* The outline of @map, and @with_site its walls and the roles of the cells that fog can cover. */
GBytes *tmap_survey_pack (const TmapMap *map, gboolean with_site);

/* @survey may be NULL or damaged, which gives no cells. */
TmapOutline tmap_survey_get_outline (GBytes *survey);

/* Open ground if it was packed without its site. NULL as from tmap_site_new(). */
TmapSite *tmap_survey_dup_site (GBytes *survey);
