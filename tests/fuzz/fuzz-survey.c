/* What the plugin reads of a link from its viewer, and then looks round in. */
#include "map/sight.h"
#include "map/survey.h"

#define MOST_CELLS 4096

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) survey = g_bytes_new_static (data, size);
  g_autoptr (TmapSite) site = tmap_survey_dup_site (survey);
  if (site == NULL || tmap_site_count_cells (site) > MOST_CELLS)
    return 0;
  g_autofree guint8 *mask = g_malloc0 (tmap_site_count_cells (site));
  tmap_sight_add_view (site, (TmapRect){ 0, 0, 1, 1 }, mask);
  tmap_sight_add_room (site, (TmapCell){ 0, 0 }, mask);
  tmap_site_find_door (site, (TmapCell){ 0, 0 });
  return 0;
}
