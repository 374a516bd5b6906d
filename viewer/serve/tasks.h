/* The requests that need no window: PREVIEW, SAVE and COMPOSE. */
#pragma once

#include "viewer/serve/request.h"

/* Loads the map, does the work on another thread, and replies. */
void tmap_tasks_start (const TmapMessage *request, TmapSendFunc send);

/* Gives any save a moment to finish, and then stops it in good order. */
void tmap_tasks_end (void);
