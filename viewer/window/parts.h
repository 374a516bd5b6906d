/* The parts that every window has. Each adds itself to a window that has no scene yet, and lasts as long as it does. */
#pragma once

#include "viewer/window/window.h"

/* Calls the rest, in the order that gives the menu and the overlays theirs. */
void tmap_parts_attach (TmapWindow *window);

void tmap_bar_attach (TmapWindow *window);
void tmap_menu_attach (TmapWindow *window);
void tmap_zoom_attach (TmapWindow *window);
