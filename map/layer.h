/* A layer of tiles, of objects or of one image. Groups are flattened: each layer holds its effective look. Every
 * pointer is owned, and may be NULL unless its comment says otherwise. */
#pragma once

#include "map/cells.h"
#include "map/tileset.h"

typedef enum
{
  TMAP_OBJECT_TILE,
  TMAP_OBJECT_RECTANGLE,
  TMAP_OBJECT_ELLIPSE,
  TMAP_OBJECT_CAPSULE,
  TMAP_OBJECT_POLYGON,
  TMAP_OBJECT_POLYLINE,
  TMAP_OBJECT_POINT,
  TMAP_OBJECT_TEXT,
  TMAP_OBJECT_DOT,  /* a plain disc of its .color and .width, centred on its position */
  TMAP_OBJECT_FILL, /* its box, filled with its .color to the nearest pixels */
} TmapObjectKind;

typedef enum
{
  TMAP_TEXT_START,
  TMAP_TEXT_CENTER,
  TMAP_TEXT_END,
  TMAP_TEXT_JUSTIFY,
} TmapTextAlign;

typedef struct
{
  char *text, *font_family;
  int size_px;
  gboolean bold, italic, underline, strikeout, wrap;
  TmapTextAlign horizontal, vertical;
} TmapText;

typedef struct
{
  TmapObjectKind kind;
  char *name, *type;
  GPtrArray *properties; /* of TmapFact */
  gboolean visible;
  TmapPoint position; /* in object space: see tmap_grid_project() */
  double width, height;
  double rotation_deg, opacity;
  TmapColor color;
  guint32 tile;   /* an id with flips */
  GArray *points; /* of TmapPoint, relative to .position */
  TmapText *text;
} TmapObject;

typedef enum
{
  TMAP_LAYER_TILES,
  TMAP_LAYER_OBJECTS,
  TMAP_LAYER_IMAGE,
} TmapLayerKind;

typedef enum
{
  TMAP_BLEND_NORMAL,
  TMAP_BLEND_ADD,
  TMAP_BLEND_MULTIPLY,
  TMAP_BLEND_SCREEN,
  TMAP_BLEND_OVERLAY,
  TMAP_BLEND_DARKEN,
  TMAP_BLEND_LIGHTEN,
  TMAP_BLEND_COLOR_DODGE,
  TMAP_BLEND_COLOR_BURN,
  TMAP_BLEND_HARD_LIGHT,
  TMAP_BLEND_SOFT_LIGHT,
  TMAP_BLEND_DIFFERENCE,
  TMAP_BLEND_EXCLUSION,
} TmapBlend;

typedef enum
{
  TMAP_ROLE_TURF,   /* its tiles join those of the same layer */
  TMAP_ROLE_OBJECT, /* its tiles join those of every OBJECT and OVER layer */
  TMAP_ROLE_OVER,   /* likewise, and it is drawn above a walking figure */
} TmapLayerRole;

typedef struct
{
  TmapLayerKind kind;
  char *name;            /* with its groups, as "group/layer" */
  GPtrArray *properties; /* of TmapFact */
  gboolean visible;
  gboolean is_for_windows; /* a window makes it visible */
  double opacity;
  TmapColor tint;
  TmapBlend blend;
  TmapPoint offset_px;
  TmapBox clip_px; /* the part of the picture that it draws in; all of it if this is empty */

  /* TMAP_LAYER_TILES */
  TmapCells *cells;
  TmapLayerRole role;

  /* TMAP_LAYER_OBJECTS */
  GPtrArray *objects; /* of TmapObject, in drawing order; never NULL */

  /* TMAP_LAYER_IMAGE */
  int sheet;
  gboolean repeat_x, repeat_y;
} TmapLayer;

/* Visible and opaque. */
TmapObject *tmap_object_new (TmapObjectKind kind);
void tmap_object_free (TmapObject *object);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapObject, tmap_object_free)

/* Visible, opaque and untinted. A tile layer needs its .cells set before it is used. */
TmapLayer *tmap_layer_new (TmapLayerKind kind, const char *name);

/* The copy has its own cells and shares the objects and properties. */
TmapLayer *tmap_layer_copy (const TmapLayer *layer);
void tmap_layer_free (TmapLayer *layer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapLayer, tmap_layer_free)

/* How many cells and objects the TmapLayers in @layers hold. */
gsize tmap_layers_count_cells (const GPtrArray *layers);
