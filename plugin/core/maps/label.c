#include "plugin/core/maps/label.h"

#include "base/location.h"
#include "base/text.h"
#include "plugin/core/maps/consent.h"

#include <string.h>

#define NAME_CHARS 48

static void
append_size (GString *text, const TmapRecord *record)
{
  if (record->size.width > 0)
    g_string_append_printf (text, " %dx%d", record->size.width, record->size.height);
}

static void
append_source (GString *text, const char *reference, const char *noun)
{
  g_autofree char *location = tmap_location_resolve (NULL, reference, NULL);
  g_autofree char *origin = tmap_location_is_url (location) ? tmap_location_dup_origin (location, NULL) : NULL;
  g_autofree char *host = origin != NULL ? tmap_origin_dup_label (origin) : NULL;
  if (tmap_location_is_builtin (location))
    g_string_append_printf (text, "%s %s", location + strlen (TMAP_BUILTIN_PREFIX), noun);
  else
    g_string_append_printf (text, "%s from %s", noun, host != NULL ? host : "elsewhere");
}

/* For those who hear the label rather than see a picture. */
static void
append_description (GString *text, const TmapTag *tag)
{
  if (tag->src != NULL)
    {
      append_source (g_string_append (text, ", "), tag->src, "a map file");
      return;
    }
  g_string_append_printf (text, ", %d %s by %d %s of ", tag->size.width, tag->size.width == 1 ? "column" : "columns",
                          tag->size.height, tag->size.height == 1 ? "row" : "rows");
  append_source (text, tag->tiles != NULL ? tag->tiles : "", "tiles");
  if (tag->n_layers > 1)
    g_string_append_printf (text, " in %d layers", tag->n_layers);
}

static void
add_label (const TmapRecord *record, gboolean describes, TmapSpans *spans)
{
  g_autofree char *name = tmap_text_clean (record->key.name, NAME_CHARS);
  g_autoptr (GString) text = g_string_new (NULL);
  g_string_printf (text, "[map %s: %s", record->id, name);
  append_size (text, record);
  if (describes)
    append_description (text, record->tag);
  tmap_spans_add_label (spans, g_string_append_c (text, ']')->str, record->id);
}

void
tmap_label_add_short (const TmapRecord *record, TmapSpans *spans)
{
  add_label (record, FALSE, spans);
}

void
tmap_label_add (TmapClient *client, TmapPlace place, const TmapRecord *record, TmapSpans *spans)
{
  add_label (record, !tmap_settings_get_int (client->settings, TMAP_SETTING_PREVIEWS), spans);
  if (!tmap_client_get_display (client, place).clickable)
    tmap_spans_add_note (spans, " (\\tilemap view %s)", record->id);
  g_autofree char *hosts = tmap_consent_dup_missing (client->settings, record);
  if (hosts != NULL)
    tmap_spans_add_note (spans, " (to download from %s: \\tilemap allow %s)", hosts, record->id);
}

void
tmap_label_say (TmapClient *client, TmapPlace place, const TmapRecord *record, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *note = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_autoptr (TmapSpans) spans = tmap_spans_new ();
  tmap_spans_add_note (spans, "tilemap: ");
  tmap_label_add_short (record, spans);
  if (*note != '\0')
    tmap_spans_add_note (spans, " %s", note);
  tmap_client_print (client, place, spans);
}
