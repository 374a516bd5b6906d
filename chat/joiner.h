/* Finds tags in chat lines and joins those that were split, for each network, channel and sender. Every byte that is
 * not part of an accepted tag is shown exactly once. Times are in milliseconds, on any clock that never goes back. */
#pragma once

#include "chat/spans.h"

#define TMAP_NEVER G_MAXINT64

typedef struct
{
  /* A whole tag has arrived, with @line as its last piece. Either adds what stands for it to @shown, or fails. */
  gboolean (*take_tag) (gpointer data, const TmapLine *line, const char *tag, gsize length, TmapSpans *shown,
                        GError **error);

  /* As in TmapHost. The first two may be NULL. */
  gpointer (*keep_event) (gpointer data, gconstpointer event);
  void (*free_event) (gpointer kept);
  void (*show_held) (gpointer data, TmapPlace place, gconstpointer kept, TmapShown line);
} TmapJoinerHandlers;

typedef struct TmapJoiner TmapJoiner;

/* Copies @handlers, which must not call the joiner. */
TmapJoiner *tmap_joiner_new (const TmapJoinerHandlers *handlers, gpointer data);

/* Shows nothing: call tmap_joiner_expire() with TMAP_NEVER first. */
void tmap_joiner_free (TmapJoiner *joiner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapJoiner, tmap_joiner_free)

/* What is wrong with a tag comes as a NOTE span at the end of its last line. *@shown is lent until the next call. A
 * line with no tag allocates nothing. */
TmapVerdict tmap_joiner_feed (TmapJoiner *joiner, const TmapLine *line, gint64 now_ms, TmapShown *shown);

/* When to call tmap_joiner_expire() next, or TMAP_NEVER if nothing is held. */
gint64 tmap_joiner_get_deadline (const TmapJoiner *joiner);

/* Shows what has waited too long by @now_ms. TMAP_NEVER shows everything. */
void tmap_joiner_expire (TmapJoiner *joiner, gint64 now_ms);

/* Shows any talk that is held back in @place: for before a line that is shown without being fed. */
void tmap_joiner_release_words (TmapJoiner *joiner, TmapPlace place);

/* Forgets, unshown, the user's own unfinished tag in @place: for a post that they have been told was stopped. */
void tmap_joiner_drop_own (TmapJoiner *joiner, TmapPlace place);

void tmap_joiner_rename (TmapJoiner *joiner, const char *network, const char *old_nick, const char *new_nick);
