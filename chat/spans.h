/* Builds a line to be shown. */
#pragma once

#include "chat/line.h"

typedef struct TmapSpans TmapSpans;

TmapSpans *tmap_spans_new (void);
void tmap_spans_free (TmapSpans *spans);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapSpans, tmap_spans_free)

void tmap_spans_clear (TmapSpans *spans);

/* Empty talk adds nothing. */
void tmap_spans_add_talk (TmapSpans *spans, const char *text, gsize length);
void tmap_spans_add_label (TmapSpans *spans, const char *text, const char *id);

/* The note is cleaned, so it may quote other people's text. */
void tmap_spans_add_note (TmapSpans *spans, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* The note that says what is wrong with the line. */
void tmap_spans_add_problem (TmapSpans *spans, const char *problem);

/* Lent until @spans next changes. */
TmapShown tmap_spans_get (const TmapSpans *spans);
