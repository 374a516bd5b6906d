/* Sheets, tilesets and tile definitions: what a tile id means. Readers fill these in directly. Every pointer in them is
 * owned, and may be NULL unless its comment says otherwise. */
#pragma once

#include "base/shapes.h"

#define TMAP_NO_SHEET (-1)

/* A named value for people to read: a property, or a line of the inspector. It is the map author's text, uncleaned. */
typedef struct
{
  char *name, *value;
} TmapFact;

/* Appends to the array of TmapFact at *@facts, making it if it is NULL. */
void tmap_facts_add (GPtrArray **facts, const char *name, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* An image that the map uses. With neither @location nor @bytes it is missing, and the reader has warned. */
typedef struct
{
  char *location;    /* resolved */
  GStrv fallbacks;   /* other locations, tried in order if @location does not exist; using one gives a warning */
  GBytes *bytes;     /* an image file embedded in the map */
  gboolean required; /* failing to load it is an error, not a warning */
  gboolean has_color_key;
  TmapColor color_key; /* opaque pixels of this colour are transparent */
  TmapSize size_px;    /* what the map claims (0: nothing), until tmap_map_set_sheet_size() gives the real one */
} TmapSheet;

typedef enum
{
  TMAP_PIC_NONE,
  TMAP_PIC_AT,     /* column .x and row .y of the sheet, in the tileset's tiles; outside the sheet is transparent */
  TMAP_PIC_NUMBER, /* tile number .x of the sheet, counted along its rows */
  TMAP_PIC_IMAGE,  /* the tile's .source_px of the sheet, or all of it if that is empty */
} TmapPicKind;

/* A picture in a sheet. */
typedef struct
{
  TmapPicKind kind;
  int sheet; /* an index into the map's sheets */
  int x, y;
} TmapPic;

/* One step of an animation that lists its tiles. */
typedef struct
{
  guint32 number; /* in the same tileset */
  guint32 duration_ms;
} TmapFrame;

/* An animation whose frames lie side by side in the sheet. */
typedef struct
{
  int frames; /* fewer than 2: still */
  int mode;
  gint64 speed, offset; /* in tenths of a second, within 2^53 */
} TmapStrip;

typedef enum
{
  TMAP_TRANSFORM_FIXED,
  TMAP_TRANSFORM_ROTATED,
  TMAP_TRANSFORM_MIRROR_X,
  TMAP_TRANSFORM_MIRROR_Y,
  TMAP_TRANSFORM_MIRROR_XY,
  TMAP_TRANSFORM_ROTATED_MIRROR,
} TmapTransform;

typedef struct
{
  guint8 filled, empty; /* the neighbours that must join and must not, as direction bits */
  TmapTransform transform;
  GArray *pics; /* of TmapPic, at least one */
  TmapStrip strip;
  guint position; /* in the author's list, from 1 */
} TmapRule;

typedef enum
{
  TMAP_STROKE_RECT,
  TMAP_STROKE_ELLIPSE,
  TMAP_STROKE_TRIANGLE, /* apex at the top centre */
  TMAP_STROKE_HATCH,    /* diagonal lines */
} TmapStrokeKind;

/* One filled figure of a tile that is drawn without a sheet. */
typedef struct
{
  TmapStrokeKind kind;
  TmapBox box; /* in fractions of the tile */
  TmapColor color;
} TmapStroke;

typedef struct
{
  char *name;
  GPtrArray *properties; /* of TmapFact */

  /* What it looks like. */
  TmapPic pic;           /* TMAP_PIC_NONE in a tileset with a sheet: the place that its number gives it */
  TmapPic menu_pic;      /* for palettes */
  TmapRect source_px;    /* for TMAP_PIC_IMAGE */
  GArray *frames;        /* of TmapFrame */
  GArray *strokes;       /* of TmapStroke: drawn where there is no @pic, or it is outside its sheet or fully clear */
  TmapColor small_color; /* if not 0, fills the cell in place of @strokes below 8 px a cell */
  TmapColor paint;       /* its alpha says how far the tile's colours move towards it */
  TmapStrip strip;

  /* How it joins its neighbours. */
  int autotile_layout;
  char *autotile_class, *autotile_class_edge;
  GArray *rules; /* of TmapRule; made by tmap_rules_new() */
  gboolean rules_outside_filled;

  /* Walking. */
  gboolean density;
  guint8 walls;
  char *sign; /* its message, if it is a sign */

  /* Editing. */
  gboolean is_object, is_over;
  char *legend; /* the characters that stand for it in a sketch */
  int ground;   /* the number of the tile that a sketch puts beneath it, or -1 */
} TmapTile;

typedef enum
{
  TMAP_ALIGN_UNSPECIFIED,
  TMAP_ALIGN_TOP_LEFT,
  TMAP_ALIGN_TOP,
  TMAP_ALIGN_TOP_RIGHT,
  TMAP_ALIGN_LEFT,
  TMAP_ALIGN_CENTER,
  TMAP_ALIGN_RIGHT,
  TMAP_ALIGN_BOTTOM_LEFT,
  TMAP_ALIGN_BOTTOM,
  TMAP_ALIGN_BOTTOM_RIGHT,
} TmapAlign;

/* A run of tile ids. Tile number N of it has the id .first_id + N. */
typedef struct
{
  char *name;
  GPtrArray *properties; /* of TmapFact */
  guint32 first_id;
  gboolean follows; /* .first_id is kept just past the previous tileset's last tile, as sheet sizes become known */
  gboolean pending; /* its file has not arrived: its ids draw placeholders and give no warning */
  int sheet;        /* numbers with no definition are cut from this sheet; or TMAP_NO_SHEET */
  int n_claimed;    /* how many tiles its file says that it has, or 0 */
  TmapSize tile_px;
  int margin_px, spacing_px;
  TmapPoint offset_px;
  TmapAlign object_align;
  gboolean fit_to_grid, keep_aspect;
  GHashTable *tiles; /* number to TmapTile, never NULL */
} TmapTileset;

void tmap_sheet_free (TmapSheet *sheet);

GArray *tmap_rules_new (void);

TmapTileset *tmap_tileset_new (void);
void tmap_tileset_free (TmapTileset *tileset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapTileset, tmap_tileset_free)

/* The definition of @number, or NULL. */
TmapTile *tmap_tileset_get_tile (const TmapTileset *tileset, guint32 number);

/* The same, made empty if there was none. */
TmapTile *tmap_tileset_ensure_tile (TmapTileset *tileset, guint32 number);

/* How many whole tiles of @tileset fit across and down a sheet of @sheet_px. */
TmapSize tmap_tileset_measure (const TmapTileset *tileset, TmapSize sheet_px);
