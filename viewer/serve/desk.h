/* The windows that a plugin has opened: its requests about them, and its answers to their own. */
#pragma once

#include "viewer/serve/request.h"

void tmap_desk_handle (const TmapMessage *message, TmapSendFunc send);
void tmap_desk_close_all (void);
