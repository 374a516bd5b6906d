/* The windows that a plugin has opened: OPEN, UPDATE, TABLE, EDIT, and the plugin's REPLY to a window's own request. */
#pragma once

#include "viewer/serve/request.h"

void tmap_desk_handle (const TmapMessage *message, TmapSendFunc send);
void tmap_desk_close_all (void);
