/* Keeps one shared map's edition up to date. It draws one revision at a time, and skips those that were overtaken. */
#pragma once

#include "viewer/web-module.h"
#include "viewer/web/edition.h"

typedef struct TmapPress TmapPress;

/* Called from the main loop with a new @edition to keep, or else with a @failure. */
typedef void (*TmapPressFunc) (TmapEdition *edition, const TmapLoadStatus *failure, gpointer data);

TmapPress *tmap_press_new (TmapPressFunc done, gpointer data);
void tmap_press_free (TmapPress *press);

void tmap_press_run (TmapPress *press, const TmapSharedMap *map);
