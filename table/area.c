#include "table/area.h"

#include "base/error.h"
#include "map/cell-name.h"

gboolean
tmap_area_parse (const char *text, TmapRect *area)
{
  g_auto (GStrv) corners = g_strsplit (text, ":", 2);
  TmapCell a, b;
  if (corners[0] == NULL || !tmap_cell_parse (corners[0], &a) || !tmap_cell_parse (corners[corners[1] != NULL], &b))
    return FALSE;
  *area = tmap_rect_union ((TmapRect){ a.x, a.y, 1, 1 }, (TmapRect){ b.x, b.y, 1, 1 });
  return TRUE;
}

char *
tmap_area_dup_name (TmapRect area)
{
  g_autofree char *first = tmap_cell_dup_name ((TmapCell){ area.x, area.y });
  g_autofree char *last = tmap_cell_dup_name ((TmapCell){ area.x + area.width - 1, area.y + area.height - 1 });
  return g_str_equal (first, last) ? g_strdup (first) : g_strconcat (first, ":", last, NULL);
}

gboolean
tmap_area_check (TmapRect area, TmapRect bounds, GError **error)
{
  TmapRect inside = tmap_rect_intersect (area, bounds);
  if (!tmap_rect_is_empty (inside) && inside.width == area.width && inside.height == area.height)
    return TRUE;
  g_autofree char *name = tmap_area_dup_name (area), *all = tmap_area_dup_name (bounds);
  return tmap_fail (error, TMAP_ERROR_INVALID, "%s %s off the map, whose cells are %s", name,
                    tmap_rect_is_empty (inside) ? "is" : "reaches", all);
}
