#include "plugin/core/host/client.h"

#include "chat/place.h"

gint64
tmap_client_get_time (const TmapClient *client)
{
  return client->host->get_time_ms != NULL ? client->host->get_time_ms (client->data) : g_get_monotonic_time () / 1000;
}

void
tmap_client_print (TmapClient *client, TmapPlace place, const TmapSpans *spans)
{
  client->host->print (client->data, place, tmap_spans_get (spans));
}

G_GNUC_PRINTF (4, 0)
static void
say (TmapClient *client, TmapPlace place, const char *prefix, const char *format, va_list arguments)
{
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  g_autoptr (TmapSpans) spans = tmap_spans_new ();
  tmap_spans_add_note (spans, "%s%s", prefix, text);
  tmap_client_print (client, place, spans);
}

void
tmap_client_say (TmapClient *client, TmapPlace place, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  say (client, place, "tilemap: ", format, arguments);
  va_end (arguments);
}

void
tmap_client_say_row (TmapClient *client, TmapPlace place, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  say (client, place, "  ", format, arguments);
  va_end (arguments);
}

void
tmap_client_set_last_place (TmapClient *client, TmapPlace place)
{
  TmapPlace copy = tmap_place_copy (place);
  tmap_place_clear (&client->last_place);
  client->last_place = copy;
}
