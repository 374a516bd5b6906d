/* Runs and completes "/tilemap @arguments", by the rows of all the commands. @rooms is a call without its place and
 * words. */
#pragma once

#include "plugin/core/commands/call.h"

void tmap_commands_run (const TmapCall *rooms, TmapPlace place, const char *arguments);
GStrv tmap_commands_complete (const TmapCall *rooms, TmapPlace place, const char *arguments);

/* The commands, one a line. */
char *tmap_commands_dup_help (void);
