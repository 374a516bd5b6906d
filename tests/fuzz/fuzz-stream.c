/* A log, as `tilemap watch` reads it. */
#include "viewer/stream.h"

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

static void
check_map (const TmapTag *tag, const char *sender, gpointer data)
{
  g_assert (g_utf8_validate (tag->name, -1, NULL) && g_utf8_validate (sender, -1, NULL));
}

static void
check_problem (const char *problem, gpointer data)
{
  g_assert (*problem != '\0');
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (TmapStream) stream = tmap_stream_new (&(TmapStreamHandlers){ check_map, check_problem }, NULL);
  tmap_stream_feed (stream, (const char *) data, size);
  tmap_stream_end (stream);
  return 0;
}
