/* What every request from a plugin has in common. */
#pragma once

#include "base/message.h"
#include "viewer/load/load.h"

/* Sends a message to the plugin. */
typedef void (*TmapSendFunc) (const TmapMessage *message);

/* It has no location, so it can name no local file. */
TmapSource *tmap_request_dup_source (const TmapChatMap *map);

/* Sends @reply, unless @request asked for none. */
void tmap_request_reply (const TmapMessage *request, TmapMessage reply, TmapSendFunc send);

/* The answer to a request whose map has not loaded. It borrows @status and @reason. */
TmapMessage tmap_request_explain (TmapLoadStatus status, const char *reason);
