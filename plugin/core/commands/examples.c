#include "plugin/core/commands/examples.h"

#include "base/error.h"
#include "chat/place.h"
#include "data/data.h"

#include <string.h>

#define PAUSE_MS 1500
#define UPDATING_EXAMPLE "tilemap3"

struct TmapExamples
{
  TmapClient *client;
  const TmapArrivals *arrivals;
  const TmapPreviews *previews;
  TmapJoiner *joiner; /* its own, because these lines have no event of the client's */
  TmapPlace place;
  const char *rest;     /* the lines still to be played, or NULL */
  gboolean is_updating; /* it pauses after each map; the others wait only for its picture */
  gint64 next_ms;
};

static gboolean
take_tag (gpointer data, const TmapLine *line, const char *tag, gsize length, TmapSpans *shown, GError **error)
{
  TmapExamples *examples = data;
  if (!tmap_arrivals_take_tag (examples->arrivals, line, tag, length, shown, error))
    return FALSE;
  examples->next_ms = tmap_client_get_time (examples->client) + PAUSE_MS;
  return TRUE;
}

static void
show_held (gpointer data, TmapPlace place, gconstpointer kept, TmapShown line)
{
  TmapClient *client = ((TmapExamples *) data)->client;
  client->host->print (client->data, place, line);
}

TmapExamples *
tmap_examples_new (const TmapArrivals *arrivals, const TmapPreviews *previews)
{
  TmapExamples *examples = g_new0 (TmapExamples, 1);
  examples->client = arrivals->client;
  examples->arrivals = arrivals;
  examples->previews = previews;
  examples->joiner = tmap_joiner_new (&(TmapJoinerHandlers){ .take_tag = take_tag, .show_held = show_held }, examples);
  return examples;
}

void
tmap_examples_free (TmapExamples *examples)
{
  tmap_joiner_free (examples->joiner);
  tmap_place_clear (&examples->place);
  g_free (examples);
}

GStrv
tmap_examples_list (void)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  for (const TmapDataFile *file = tmap_data_examples; file->name != NULL; file++)
    g_strv_builder_add (names, file->name);
  return g_strv_builder_end (names);
}

static void
play_line (TmapExamples *examples)
{
  gsize length = strcspn (examples->rest, "\n");
  g_autofree char *text = g_strndup (examples->rest, length);
  examples->rest += length + strspn (examples->rest + length, "\n");
  if (*examples->rest == '\0')
    examples->rest = NULL;

  TmapLine line = { examples->place, TMAP_EXAMPLE_SENDER, text };
  TmapShown shown = { &(TmapSpan){ TMAP_SPAN_TALK, text }, 1 };
  if (tmap_joiner_feed (examples->joiner, &line, 0, &shown) != TMAP_VERDICT_HIDE)
    show_held (examples, examples->place, NULL, shown);
}

gint64
tmap_examples_get_deadline (const TmapExamples *examples)
{
  if (examples->rest == NULL)
    return TMAP_NEVER;
  return examples->is_updating || tmap_previews_is_busy (examples->previews) ? examples->next_ms : 0;
}

void
tmap_examples_tick (TmapExamples *examples)
{
  while (examples->rest != NULL && tmap_examples_get_deadline (examples) <= tmap_client_get_time (examples->client))
    play_line (examples);
}

gboolean
tmap_examples_play (TmapExamples *examples, TmapPlace place, const char *name, GError **error)
{
  const TmapDataFile *file = tmap_data_examples;
  while (file->name != NULL && g_ascii_strcasecmp (file->name, name) != 0)
    file++;
  if (file->name == NULL)
    {
      g_auto (GStrv) names = tmap_examples_list ();
      g_autofree char *known = g_strjoinv (", ", names);
      return tmap_fail (error, TMAP_ERROR_USAGE, "there is no example '%s'; expected one of %s", name, known);
    }
  while (examples->rest != NULL && !examples->is_updating)
    play_line (examples);
  tmap_place_clear (&examples->place);
  examples->place = tmap_place_copy (place);
  examples->rest = (const char *) file->bytes;
  examples->is_updating = g_str_equal (file->name, UPDATING_EXAMPLE);
  examples->next_ms = 0;
  tmap_examples_tick (examples);
  return TRUE;
}
