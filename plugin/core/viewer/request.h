/* Tells the viewer all about a map. */
#pragma once

#include "base/message.h"
#include "plugin/core/host/client.h"
#include "plugin/core/store/record.h"

/* A map for a message. Its names are lent by the record and the place, and it owns the rest. */
typedef TmapChatMap TmapDescription;

/* @record, which needs its body, with the proxy and consent that apply to it; for NULL, those of @place alone. Only
 * what the owner alone will see is made @with_secret. */
TmapDescription tmap_request_describe (TmapClient *client, const TmapRecord *record, TmapPlace place,
                                       gboolean with_secret);
void tmap_description_clear (TmapDescription *map);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TmapDescription, tmap_description_clear)
