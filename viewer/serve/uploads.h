/* Uploads a map's poster, or a picture from the user's disk. */
#pragma once

#include "viewer/serve/request.h"

void tmap_uploads_start (const TmapMessage *request, TmapSendFunc send);
