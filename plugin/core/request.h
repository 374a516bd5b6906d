/* Builds the messages that tell the viewer all about a map. */
#pragma once

#include "base/message.h"
#include "plugin/core/state.h"

/* @base with the map of @record, which needs its body, and the proxy and consent that apply to it. Without a record,
 * those of @place alone. */
TmapMessage *tmap_request_dup_message (TmapCore *core, TmapMessage base, const TmapRecord *record, TmapPlace place);
