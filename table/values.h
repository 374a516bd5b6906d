/* The words in which details hold a token's health, an area and the turns. A parser returns FALSE for other words. */
#pragma once

#include "map/overlay.h"

typedef struct
{
  int now, most;
  gboolean is_share; /* .now of 100, because the numbers are kept back */
} TmapHealth;

/* "40/59" or "70%". */
gboolean tmap_health_parse (const char *value, TmapHealth *health);
char *tmap_health_write (TmapHealth health);

/* "circle", "cone", "line" or "square"; and the reverse. */
const char *tmap_shape_get_noun (TmapShapeKind kind);
gboolean tmap_shape_find_kind (const char *noun, TmapShapeKind *kind);

/* Whether it has a .to. */
static inline gboolean
tmap_shape_is_aimed (TmapShapeKind kind)
{
  return kind == TMAP_SHAPE_CONE || kind == TMAP_SHAPE_LINE;
}

/* "circle 4 at e5, red" or "cone 2.4 from c3 to f5, blue". What follows a semicolon is for people. */
gboolean tmap_shape_parse (const char *value, TmapShape *shape);
char *tmap_shape_write (const TmapShape *shape, const char *color);

/* "Aria 19, Ogre 9", as TmapTurns. What does not read as one is left out. */
GArray *tmap_order_parse (const char *value);
char *tmap_order_write (const GArray *turns);

/* "Aria in round 2, ann". @nick may be NULL. The parser sets the .name of @turn. */
gboolean tmap_next_parse (const char *value, TmapTurn *turn, int *round);
char *tmap_next_write (const char *name, int round, const char *nick);
