/* A chat line as it arrives, and as it is shown. All text is UTF-8 and lent. */
#pragma once

#include "chat/markup.h"

/* A conversation. Both parts are compared as IRC does, without regard to letter case. */
typedef struct
{
  const char *network; /* a name that is the same after a restart; "" in a tab with no server */
  const char *channel; /* the channel, or the other person's nick; "" in a server's own tab */
} TmapPlace;

/* A message, action or notice that the client is about to show: not one from an ignored sender. */
typedef struct
{
  TmapPlace place;
  const char *sender; /* the bare nick */
  const char *text;   /* the words alone, with no markup of the client's; IRC formatting codes may remain */
  gboolean own;
  gconstpointer event; /* the adapter's, for TmapHost.keep_event() */
  /* Its words would lose no highlight by joining the sender's earlier line, as those after a split tag then do. */
  gboolean is_quiet;
  gsize prefix_bytes; /* of .text, up to the words of someone across a bridge; otherwise 0. Adapters leave it 0 */
  gint64 time_s;      /* when the server says that it was said, in seconds since 1970; or 0 */
} TmapLine;

/* Whether a bouncer is playing it back. Clocks differ, so only an age of minutes counts. */
static inline gboolean
tmap_line_is_replay (const TmapLine *line)
{
  return tmap_markup_measure_timestamp (line->text) > 0
         || (line->time_s > 0 && g_get_real_time () / G_USEC_PER_SEC - line->time_s > 120);
}

/* The sender's words, after anything that a bouncer or a bridge put before them. */
static inline const char *
tmap_line_get_words (const TmapLine *line)
{
  return line->text + (line->prefix_bytes > 0 ? line->prefix_bytes : tmap_markup_measure_timestamp (line->text));
}

typedef enum
{
  TMAP_VERDICT_PASS,    /* show it untouched */
  TMAP_VERDICT_HIDE,    /* show nothing: the core has it, and shows it through TmapHost.show_held() if need be */
  TMAP_VERDICT_REWRITE, /* show *@shown in place of its text */
} TmapVerdict;

typedef enum
{
  TMAP_SPAN_TALK,  /* the sender's own words, as the adapter gave them */
  TMAP_SPAN_LABEL, /* a map's label: make it open .id on a click where the client can */
  TMAP_SPAN_NOTE,  /* the core's remark, such as what is wrong with a tag or how to allow a download */
} TmapSpanKind;

typedef struct
{
  TmapSpanKind kind;
  const char *text;
  const char *id;      /* for a label: lower-case letters and digits */
  const char *problem; /* for a note that says what is wrong with the line: the reason alone */
} TmapSpan;

/* One chat line as it should be shown. */
typedef struct
{
  const TmapSpan *spans;
  guint n_spans;
} TmapShown;
