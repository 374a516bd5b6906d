/* A plan's cells, by their roles; its thin walls; and its fog. */
#pragma once

#include "render/plan/page.h"
#include "render/scene.h"

void tmap_ground_draw (const TmapPage *page, TmapScene *scene);
