/* The floors that a sketch does not spell out: those of its spaces, and those beneath its furniture. */
#pragma once

#include "base/shapes.h"
#include "map/formats/sketch/legends.h"

typedef enum
{
  TMAP_FOOTING_SPACE,
  TMAP_FOOTING_WALL,   /* which cannot be told from the void unless something else lies beside it */
  TMAP_FOOTING_SECRET, /* a door that looks like such a wall */
  TMAP_FOOTING_FLOOR,  /* bare */
  TMAP_FOOTING_OBJECT, /* on its usual floor */
  TMAP_FOOTING_OTHER,
} TmapFooting;

/* A sketch's lowest layer, row by row. */
typedef struct
{
  TmapSize size;
  guint16 *tiles;
  guint8 *footings; /* of TmapFooting */
} TmapFloors;

/* Lays @floor on the spaces that are rooms and passages, rather than rock or the outside. */
void tmap_floors_fill_spaces (TmapFloors floors, TmapSpaces spaces, guint16 floor);

/* Gives each object the floor that surrounds it. */
void tmap_floors_spread (TmapFloors floors);
