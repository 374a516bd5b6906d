/* Which map is pinned in each conversation. A pinned map is not evicted from the store. */
#pragma once

#include "plugin/core/host/client.h"
#include "plugin/core/store/store.h"

typedef struct
{
  TmapPlace place;
  char *id;
} TmapPin;

/* Starts with an empty .list. */
typedef struct
{
  TmapClient *client;
  TmapStore *store;
  GSList *list;
} TmapPins;

/* Whether @id is the map that is pinned in @place. */
gboolean tmap_pins_has (const TmapPins *pins, TmapPlace place, const char *id);

/* The pin in @place, or NULL. */
const TmapPin *tmap_pins_find (const TmapPins *pins, TmapPlace place);

/* In place of any other pin there. It has no picture until tmap_pins_show(). */
void tmap_pins_add (TmapPins *pins, TmapPlace place, TmapRecord *record);
void tmap_pins_show (TmapPins *pins, TmapPlace place, const TmapRecord *record, const TmapPicture *picture);

/* FALSE if there was none. */
gboolean tmap_pins_remove (TmapPins *pins, TmapPlace place);
void tmap_pins_clear (TmapPins *pins);
