/* Who plays, and what comes of it. */
#pragma once

#include "map/site.h"
#include "table/table.h"

/* Everything is lent. */
typedef struct
{
  const char *nick;  /* of the user, whose client sends the lines */
  const char *owner; /* the owner's nick, or NULL if that is the user */
  const char
      *guest; /* if set, the user's client plays for this person, who has a player's rights and is told no secret */

  const TmapTag *secret;   /* the map with its covered cells, or NULL */
  const TmapSite *site;    /* of a map that is posted as a link, if it is known; or NULL */
  const TmapTable *source; /* where arriving tokens come from */
  gsize line_bytes;
  gboolean has_window; /* which shows what is hidden, so that it need not be told */
} TmapPlayer;

typedef struct
{
  GPtrArray *lines; /* to send, in order. There may be none */
  GPtrArray *notes; /* for the player alone. One that starts with a space is a row under the one before it */
  TmapTable *table; /* once the lines have come back. Its private part holds at once: see tmap_table_copy_private() */
  guint n_fog_lines;
} TmapPlayed;

static inline void
tmap_played_clear (TmapPlayed *played)
{
  g_clear_pointer (&played->lines, g_ptr_array_unref);
  g_clear_pointer (&played->notes, g_ptr_array_unref);
  g_clear_pointer (&played->table, tmap_table_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TmapPlayed, tmap_played_clear)
