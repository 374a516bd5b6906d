/* The maps in a stream of text, such as a chat or MUD client's log: tags, whole or over several lines, and GMCP. */
#pragma once

#include "map/tag/tag.h"

typedef struct
{
  /* Both are lent. @sender is "" unless the log names one. */
  void (*found) (const TmapTag *tag, const char *sender, gpointer data);
  void (*broken) (const char *problem, gpointer data);
} TmapStreamHandlers;

typedef struct TmapStream TmapStream;

TmapStream *tmap_stream_new (const TmapStreamHandlers *handlers, gpointer data);
void tmap_stream_free (TmapStream *stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapStream, tmap_stream_free)

/* @bytes may end anywhere in a line. */
void tmap_stream_feed (TmapStream *stream, const char *bytes, gsize length);

/* Reads a last line that has no newline, and reports any tag that is unfinished. */
void tmap_stream_end (TmapStream *stream);
