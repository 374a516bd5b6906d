#include "plugin/core/previews/pins.h"

#include "chat/place.h"
#include "plugin/core/maps/label.h"

const TmapPin *
tmap_pins_find (const TmapPins *pins, TmapPlace place)
{
  for (const GSList *item = pins->list; item != NULL; item = item->next)
    if (tmap_place_equal (((const TmapPin *) item->data)->place, place))
      return item->data;
  return NULL;
}

gboolean
tmap_pins_has (const TmapPins *pins, TmapPlace place, const char *id)
{
  const TmapPin *pin = tmap_pins_find (pins, place);
  return pin != NULL && g_str_equal (pin->id, id);
}

void
tmap_pins_add (TmapPins *pins, TmapPlace place, TmapRecord *record)
{
  if (tmap_pins_has (pins, place, record->id))
    return;
  tmap_pins_remove (pins, place);
  TmapPin pin = { tmap_place_copy (place), g_strdup (record->id) };
  pins->list = g_slist_prepend (pins->list, g_memdup2 (&pin, sizeof pin));
  record->session.n_pins++;
}

void
tmap_pins_show (TmapPins *pins, TmapPlace place, const TmapRecord *record, const TmapPicture *picture)
{
  g_autoptr (TmapSpans) label = tmap_spans_new ();
  tmap_label_add_short (record, label);
  pins->client->host->show_pin (pins->client->data, place, tmap_spans_get (label).spans[0].text, picture);
}

gboolean
tmap_pins_remove (TmapPins *pins, TmapPlace place)
{
  g_autofree TmapPin *pin = (TmapPin *) tmap_pins_find (pins, place);
  if (pin == NULL)
    return FALSE;
  pins->list = g_slist_remove (pins->list, pin);
  TmapRecord *record = tmap_store_peek (pins->store, pin->id);
  if (record != NULL && record->session.n_pins > 0)
    record->session.n_pins--;
  pins->client->host->show_pin (pins->client->data, pin->place, NULL, NULL);
  tmap_place_clear (&pin->place);
  g_free (pin->id);
  return TRUE;
}

void
tmap_pins_clear (TmapPins *pins)
{
  while (pins->list != NULL)
    tmap_pins_remove (pins, ((const TmapPin *) pins->list->data)->place);
}
