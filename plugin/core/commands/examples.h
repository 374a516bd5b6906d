/* Plays the examples of `\test` as if their lines had been received. */
#pragma once

#include "plugin/core/previews/previews.h"
#include "plugin/core/table/arrivals.h"

typedef struct TmapExamples TmapExamples;

TmapExamples *tmap_examples_new (const TmapArrivals *arrivals, const TmapPreviews *previews);
void tmap_examples_free (TmapExamples *examples);

GStrv tmap_examples_list (void);

/* Shows the example @name in @place, in the stead of any that is playing. It pauses before each update of a map. */
gboolean tmap_examples_play (TmapExamples *examples, TmapPlace place, const char *name, GError **error);

gint64 tmap_examples_get_deadline (const TmapExamples *examples);
void tmap_examples_tick (TmapExamples *examples);
