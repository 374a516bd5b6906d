/* The words that stand for a map in chat. */
#pragma once

#include "plugin/core/host/client.h"
#include "plugin/core/store/record.h"

/* The label alone, which needs no body: "[map 7kq2: Old yard 13x7]". */
void tmap_label_add_short (const TmapRecord *record, TmapSpans *spans);

/* The label as it is shown in @place in the tag's stead, with what to type to open the map or allow its download. */
void tmap_label_add (TmapClient *client, TmapPlace place, const TmapRecord *record, TmapSpans *spans);

/* Prints the short label, and then the formatted note. */
void tmap_label_say (TmapClient *client, TmapPlace place, const TmapRecord *record, const char *format, ...)
    G_GNUC_PRINTF (4, 5);
