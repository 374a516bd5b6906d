/* The plugin's live pages: passes its requests to the web module, and guests' moves back. */
#pragma once

#include "viewer/serve/request.h"

/* Returns FALSE unless @message is about a page. */
gboolean tmap_pages_handle (const TmapMessage *message, TmapSendFunc send);
