#include "chat/spans.h"

#include "base/text.h"

#define NOTE_CHARS 1000

struct TmapSpans
{
  GArray *array;
};

static void
clear_span (gpointer data)
{
  TmapSpan *span = data;
  g_free ((char *) span->text);
  g_free ((char *) span->id);
  g_free ((char *) span->problem);
}

TmapSpans *
tmap_spans_new (void)
{
  TmapSpans *spans = g_new (TmapSpans, 1);
  spans->array = g_array_new (FALSE, FALSE, sizeof (TmapSpan));
  g_array_set_clear_func (spans->array, clear_span);
  return spans;
}

void
tmap_spans_free (TmapSpans *spans)
{
  g_array_unref (spans->array);
  g_free (spans);
}

void
tmap_spans_clear (TmapSpans *spans)
{
  g_array_set_size (spans->array, 0);
}

static void
add (TmapSpans *spans, TmapSpan span)
{
  g_array_append_val (spans->array, span);
}

void
tmap_spans_add_talk (TmapSpans *spans, const char *text, gsize length)
{
  if (length > 0)
    add (spans, (TmapSpan){ .kind = TMAP_SPAN_TALK, .text = g_strndup (text, length) });
}

void
tmap_spans_add_label (TmapSpans *spans, const char *text, const char *id)
{
  add (spans, (TmapSpan){ .kind = TMAP_SPAN_LABEL, .text = tmap_text_clean (text, 0), .id = g_strdup (id) });
}

void
tmap_spans_add_note (TmapSpans *spans, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  add (spans, (TmapSpan){ .kind = TMAP_SPAN_NOTE, .text = tmap_text_clean (text, NOTE_CHARS) });
}

void
tmap_spans_add_problem (TmapSpans *spans, const char *problem)
{
  char *clean = tmap_text_clean (problem, NOTE_CHARS);
  add (spans,
       (TmapSpan){ .kind = TMAP_SPAN_NOTE, .text = g_strdup_printf (" [tilemap: %s]", clean), .problem = clean });
}

TmapShown
tmap_spans_get (const TmapSpans *spans)
{
  return (TmapShown){ (const TmapSpan *) (gconstpointer) spans->array->data, spans->array->len };
}
