/* Compares conversations and nicks. Only ASCII letters are folded: "a[" and "a{" are two people on many networks. */
#pragma once

#include "chat/line.h"

static inline gboolean
tmap_nick_equal (const char *a, const char *b)
{
  return g_ascii_strcasecmp (a, b) == 0;
}

static inline gboolean
tmap_place_equal (TmapPlace a, TmapPlace b)
{
  return tmap_nick_equal (a.channel, b.channel) && tmap_nick_equal (a.network, b.network);
}

/* Mixes @nick into @hash, so that equal nicks give equal results. */
static inline guint
tmap_nick_hash (guint hash, const char *nick)
{
  for (; *nick != '\0'; nick++)
    hash = hash * 33 + (guchar) (*nick | ' ');
  return hash;
}

/* A place that owns its strings, until tmap_place_clear(). */
static inline TmapPlace
tmap_place_copy (TmapPlace place)
{
  return (TmapPlace){ g_strdup (place.network), g_strdup (place.channel) };
}

static inline void
tmap_place_clear (TmapPlace *place)
{
  g_free ((char *) place->network);
  g_free ((char *) place->channel);
  *place = (TmapPlace){ 0 };
}

/* If the owned string *@nick is @old_nick, makes it @new_nick and returns TRUE. */
static inline gboolean
tmap_nick_follow (const char **nick, const char *old_nick, const char *new_nick)
{
  if (!tmap_nick_equal (*nick, old_nick))
    return FALSE;
  g_free ((char *) *nick);
  *nick = g_strdup (new_nick);
  return TRUE;
}
