/* The menu of the selected tokens. */
#pragma once

#include "viewer/window/table/part.h"

/* Adds its items to @menu. Some piece is selected. */
void tmap_token_menu_fill (TmapTablePart *part, GtkWidget *menu);
