/* The parts that every window has. Each adds itself to a window that has no scene yet, and lasts as long as it does. */
#pragma once

#include "viewer/window/shell/shell.h"

void tmap_animation_attach (TmapWindow *window);
void tmap_bar_attach (TmapWindow *window);
void tmap_grid_fit_attach (TmapWindow *window);
void tmap_grid_lines_attach (TmapWindow *window);
void tmap_highlight_attach (TmapWindow *window);
void tmap_menu_attach (TmapWindow *window);
void tmap_obstacles_attach (TmapWindow *window);
void tmap_panel_attach (TmapWindow *window);
void tmap_picture_attach (TmapWindow *window);
void tmap_rulers_attach (TmapWindow *window);
void tmap_search_attach (TmapWindow *window);
void tmap_status_attach (TmapWindow *window);
void tmap_walker_attach (TmapWindow *window);
void tmap_zoom_attach (TmapWindow *window);
