/* The blank lines that keep room for a picture in the client's list of lines. Each ends in a mark made of formatting
 * codes that cancel out, so it shows nothing and nothing of it is copied. This file knows no toolkit. */
#pragma once

#include <glib.h>
#include <time.h>

#pragma GCC visibility push(hidden)

/* The start of one of the client's lines. */
typedef struct TmapXtextEntry
{
  struct TmapXtextEntry *next, *previous;
  char *text;
  time_t time;
  gint16 width_px, length, selected[2], indent_px, nick_length;
  GSList *styles;
  GSList *wraps; /* one for each line that it takes on the screen */
} TmapXtextEntry;

/* The start of the client's record of one tab's lines. */
typedef struct
{
  gconstpointer widget;
  float scrolled; /* in lines */
  TmapXtextEntry *first, *last;
  gpointer selected[2];
  int selected_offsets[2];
  int drawn_px; /* the scrolling when last drawn; G_MAXINT makes the next drawing a whole one */
  int top_line, top_wrap;
  TmapXtextEntry *top; /* as last drawn; NULL has the client find it again */
  int n_lines;
  int indent_px;
  gpointer marker;
  int marker_state;
  int size_px[2];
  guint shows_times : 1, follows_end : 1;
} TmapXtextBuffer;

#define TMAP_ROWS_MOST 256
#define TMAP_ROWS_MOST_SLOTS (1 << 24)

typedef struct
{
  guint slot; /* the picture's number; 0 for a line that is not a row */
  int index;
} TmapRow;

/* @key is a secret of this run, so that no chat line can pass for a row. */
char *tmap_rows_dup_text (guint32 key, TmapRow row);
TmapRow tmap_rows_read (guint32 key, const TmapXtextEntry *entry);

typedef struct
{
  void (*append) (TmapXtextBuffer *buffer, const char *text, time_t time); /* may remove the first line */
  void (*remove_last) (TmapXtextBuffer *buffer, int n_entries);
} TmapRowsEditor;

typedef struct
{
  int n_rows;        /* 0 removes them, and a negative number leaves them alone */
  const char *label; /* if not NULL, they move up under the nearest line that holds this */
} TmapRowsWish;

typedef TmapRowsWish (*TmapRowsAsk) (guint slot, int n_rows, gpointer data);

/* Calls @ask once for each picture that has rows in @buffer, and makes it so. Text that the user has scrolled to stays
 * in its place. A picture whose top has left the scrollback does not grow. Returns whether anything changed. */
gboolean tmap_rows_arrange (TmapXtextBuffer *buffer, guint32 key, const TmapRowsEditor *editor, TmapRowsAsk ask,
                            gpointer data);

#pragma GCC visibility pop
