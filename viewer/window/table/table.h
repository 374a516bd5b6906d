/* Shows the table of a map from chat, and sends the user's plays to the plugin. */
#pragma once

#include "viewer/window/shell/shell.h"

void tmap_table_attach (TmapWindow *window);
