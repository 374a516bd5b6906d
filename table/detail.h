/* Anything on a table but its map, its fog and the places of its tokens. Every detail has one form, "hp Aria: 40/59
 * (change 3 @kqzbfm)", so a receiver can keep, count and pass on one whose verb it does not know. */
#pragma once

#include "table/token.h"

/* A token's, by its name and its origin. */
#define TMAP_DETAIL_ART "art"
#define TMAP_DETAIL_MARK "mark"
#define TMAP_DETAIL_HEALTH "hp"
#define TMAP_DETAIL_PLAYER "player"
/* By a number, and by a cell. */
#define TMAP_DETAIL_AREA "area"
#define TMAP_DETAIL_LABEL "label"
#define TMAP_DETAIL_DOOR "door"
#define TMAP_DETAIL_WAITING "waiting" /* hidden: the note at that cell becomes a label when it is revealed */
/* One of each. */
#define TMAP_DETAIL_TURN "turn"
#define TMAP_DETAIL_NEXT "next"
#define TMAP_TURN_SUBJECT "order"
#define TMAP_NEXT_SUBJECT "turn"

/* Values that mean something here. */
#define TMAP_FIGURE_DISC "disc"
#define TMAP_DOOR_OPEN "open"
#define TMAP_DOOR_CLOSED "closed"

#define TMAP_ORIGIN_OWNER ((TmapMark){ "" })
/* No nick has this mark. */
#define TMAP_ORIGIN_ANYONE ((TmapMark){ "anyone" })

typedef struct
{
  /* What makes it the same detail. The origin says who may change it, beside the owner. */
  char verb[16];
  char subject[TMAP_TOKEN_NAME_BYTES];
  TmapMark origin;

  char value[TMAP_MAX_DETAIL_BYTES + 1]; /* "" once it is taken off */
  guint32 change;                        /* the number of its latest change in this round */
  gboolean by_owner;                     /* who made that change */
} TmapDetail;

/* One with no value. @subject is a name that a token could have. */
TmapDetail tmap_detail_make (const char *verb, const char *subject, TmapMark origin);

/* Fails if @value is not clean text, or is past a limit. */
gboolean tmap_detail_set_value (TmapDetail *detail, const char *value, GError **error);

/* Whether its subject is a token's name. */
gboolean tmap_detail_is_of_token (const TmapDetail *detail);

/* All of it but .by_owner. Parsing fails with no error if @text is no detail at all, and sets *@is_newer if it is one
 * that this version cannot show. */
void tmap_detail_append (const TmapDetail *detail, GString *text);
gboolean tmap_detail_parse (const char *text, TmapDetail *detail, gboolean *is_newer, GError **error);

/* "Aria has 40/59 health". */
char *tmap_detail_describe (const TmapDetail *detail);

/* Lists of TmapDetail, by verb, subject and origin */

static inline TmapDetail *
tmap_details_get (const GArray *details, guint index)
{
  return &g_array_index (details, TmapDetail, index);
}

/* The one that is the same as @like, or NULL. */
TmapDetail *tmap_details_find (GArray *details, const TmapDetail *like);

/* Its value; "" if there is none. */
const char *tmap_details_get_value (GArray *details, const char *verb, const char *subject, TmapMark origin);

/* Those with @verb that have a value, lent until the list changes. */
GPtrArray *tmap_details_list (const GArray *details, const char *verb);

/* Fails if the list has no room for @detail. */
gboolean tmap_details_check_room (GArray *details, const TmapDetail *detail, GError **error);
void tmap_details_put (GArray *details, const TmapDetail *detail);

/* As for tokens. */
char *tmap_details_pack (const GArray *details);
gboolean tmap_details_unpack (GArray *details, const char *packed, GError **error);
