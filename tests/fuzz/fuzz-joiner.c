/* Each line of the input is a chat line, whose first byte chooses the sender and how much time has passed. If no tag is
 * accepted, every byte must be shown once. */
#include "chat/joiner.h"
#include "map/tag/tag.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct
{
  gsize n_shown;
  gboolean has_label;
} Screen;

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

static gboolean
take_tag (gpointer data, const TmapLine *line, const char *text, gsize length, TmapSpans *shown, GError **error)
{
  g_autoptr (TmapTag) tag = tmap_tag_parse (text, length, NULL, NULL, error);
  if (tag != NULL)
    tmap_spans_add_label (shown, tag->name, "id");
  return tag != NULL;
}

static void
show (gpointer data, TmapPlace place, gconstpointer kept, TmapShown line)
{
  Screen *screen = data;
  for (guint i = 0; i < line.n_spans; i++)
    {
      screen->has_label |= line.spans[i].kind == TMAP_SPAN_LABEL;
      screen->n_shown += line.spans[i].kind == TMAP_SPAN_TALK ? strlen (line.spans[i].text) : 0;
    }
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  static const char *const senders[] = { "ann", "bo", "cy", "ANN" };
  Screen screen = { 0 };
  g_autoptr (TmapJoiner) joiner =
      tmap_joiner_new (&(TmapJoinerHandlers){ .take_tag = take_tag, .show_held = show }, &screen);
  g_autofree char *input = g_strndup (size > 0 ? (const char *) data : "", size);
  g_auto (GStrv) lines = g_strsplit (input, "\n", -1);
  gsize n_said = 0;
  gint64 now_ms = 0;
  for (GStrv text = lines; *text != NULL && **text != '\0'; text++)
    {
      guchar choice = **text;
      now_ms += choice >= 0x80 ? 8000 : 1;
      tmap_joiner_expire (joiner, now_ms);
      if (choice == '!')
        tmap_joiner_rename (joiner, "net", "ann", "bo");
      TmapLine line = { { "net", choice & 4 ? "ann" : "#maps" }, senders[choice & 3], *text + 1 };
      TmapShown shown = { &(TmapSpan){ TMAP_SPAN_TALK, line.text }, 1 };
      if (tmap_joiner_feed (joiner, &line, now_ms, &shown) != TMAP_VERDICT_HIDE)
        show (&screen, line.place, NULL, shown);
      n_said += strlen (line.text);
    }
  tmap_joiner_expire (joiner, TMAP_NEVER);
  if (screen.has_label ? screen.n_shown >= n_said : screen.n_shown != n_said)
    abort ();
  return 0;
}
