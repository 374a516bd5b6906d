/* Turns an arriving tag into a stored map, and finds the map that the user means. */
#pragma once

#include "plugin/core/state.h"

/* Checks that all that @tag names is a link or a built-in set, as it must be in chat. */
gboolean tmap_maps_check_locations (const TmapTag *tag, GError **error);

/* As TmapJoinerHandlers.take_tag(): stores the map, adds its label, and lets its window and preview follow. */
gboolean tmap_maps_take_tag (TmapCore *core, const TmapLine *line, const char *text, gsize length, TmapSpans *shown,
                             GError **error);

/* The map with the id or, in @place, the name @typed; for NULL, the latest in @place. */
TmapRecord *tmap_maps_choose (TmapCore *core, TmapPlace place, const char *typed, GError **error);
