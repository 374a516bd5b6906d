/* How large a picture may be. */
#pragma once

#include "base/settings.h"
#include "plugin/core/host/host.h"

typedef enum
{
  TMAP_ROOM_PREVIEW,
  TMAP_ROOM_LARGE, /* all that is in sight */
  TMAP_ROOM_PIN,
} TmapRoomKind;

/* In pixels; a character of a mosaic has two. */
typedef struct
{
  TmapSize fill_px; /* a small map is enlarged up to this */
  TmapSize most_px; /* a large one is shrunk to this */
  TmapSize plan;    /* in characters */
} TmapRoom;

/* Nothing is taller than @most_rows, unless that is 0. */
TmapRoom tmap_room_measure (const TmapSettings *settings, const TmapDisplay *display, TmapRoomKind kind,
                            gboolean is_image, int most_rows);
