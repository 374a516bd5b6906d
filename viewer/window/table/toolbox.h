/* All of the table's tools, with the bars that show them. */
#pragma once

#include "viewer/window/table/part.h"

/* Adds a part with every tool to @window. */
TmapTablePart *tmap_toolbox_attach (TmapWindow *window, TmapKeeperFunc keeper, gpointer data);

/* The keys work without the bars. */
void tmap_toolbox_show_bars (TmapTablePart *part, gboolean are_shown);
