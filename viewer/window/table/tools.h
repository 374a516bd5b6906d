/* The table's tools. Each adds itself to the part's window, and is freed with it. */
#pragma once

#include "viewer/window/table/part.h"

void tmap_table_tokens_attach (TmapTablePart *part);
void tmap_table_palette_attach (TmapTablePart *part);
void tmap_table_areas_attach (TmapTablePart *part);
void tmap_table_fog_attach (TmapTablePart *part);
void tmap_table_pings_attach (TmapTablePart *part);
void tmap_table_turns_attach (TmapTablePart *part);
void tmap_table_cells_attach (TmapTablePart *part);

/* The list from which the next area takes its colour. */
GtkWidget *tmap_table_area_colors_new (TmapTablePart *part);
