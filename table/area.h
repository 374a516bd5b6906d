/* A rectangle of cells as people write it. */
#pragma once

#include "base/shapes.h"

/* "b2" or "a1:d4", with the corners in either order and either letter case; and the reverse. */
gboolean tmap_area_parse (const char *text, TmapRect *area);
char *tmap_area_dup_name (TmapRect area);

/* Fails, naming both, unless @area lies within @bounds. */
gboolean tmap_area_check (TmapRect area, TmapRect bounds, GError **error);
