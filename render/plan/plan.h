/* A map as text that one can play from: two characters a cell, coloured by their role, with rulers and a legend. It
 * shows the overlay's view for the players, if it has one. It is never shrunk: where it does not fit, it is cropped
 * round the action and says so. */
#pragma once

#include "base/tty/blocks.h"
#include "render/scene.h"

/* Whether a plan in @room characters says more of @scene than a mosaic would. It does once there are tokens or fog, and
 * otherwise if tiles have known roles and a fair part of the map fits. */
gboolean tmap_plan_suits (TmapScene *scene, TmapSize room);

/* A plan of @cells (empty: all), in no more than @room unless that has no space for one cell. NULL if the map has no
 * cells, or too many. */
TmapBlocks *tmap_plan_draw (TmapScene *scene, TmapRect cells, TmapSize room);
