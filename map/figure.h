/* The built-in figures that a piece can wear, and the conditions that have icons. */
#pragma once

#include "data/data.h"

#include <glib.h>

/* The figure that has @word as its name or as one of its other names, in any letter case; or NULL. */
const TmapDataFigure *tmap_figure_find (const char *word);

/* The figure that a piece's name suggests, or NULL: the goblin for "Goblin 3", "goblin2" or "Goblin archers", and the
 * spider for "Giant spider". */
const TmapDataFigure *tmap_figure_guess (const char *name);

/* The icon of the condition @word, or NULL. */
const TmapDataFigure *tmap_condition_find (const char *word);

/* Their names, in the order of a palette. */
GStrv tmap_figure_list (void);
GStrv tmap_condition_list (void);
