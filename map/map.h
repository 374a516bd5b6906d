/* The one document that every format is read into. Readers fill it in directly; it owns all that it points to. */
#pragma once

#include "map/grid.h"
#include "map/layer.h"
#include "map/overlay.h"
#include "map/secrets.h"

/* What a format knows beyond the picture, worked out only when asked. Any function but @free may be NULL.
 * @with_ids asks for people's user ids too. */
typedef struct
{
  void (*describe_map) (gconstpointer notes, gboolean with_ids, GPtrArray **facts);
  void (*describe_cell) (gconstpointer notes, TmapCell cell, gboolean with_ids, GPtrArray **facts);
  /* Whether Find should stop at @cell for @query, which is case-folded. */
  gboolean (*matches) (gconstpointer notes, TmapCell cell, const char *query);
  /* The TmapCells that @cell controls, or NULL. */
  GArray *(*list_area) (gconstpointer notes, TmapCell cell);
  /* The JSON array that `info --cells` prints. */
  char *(*dump_cells) (gconstpointer notes);
  void (*free) (gpointer notes);
} TmapNotesClass;

/* What a format says of its maps, so that nothing else need know it by name. */
typedef struct
{
  gboolean has_tag_cells;     /* it was made from a tag: it fits one as it is, and its ids are tile numbers plus 1 */
  gboolean names_itself;      /* its name is the author's, and never that of its file */
  const char *misfit;         /* if no tag can hold it, what to call it: "a picture" */
  const char *link_advice;    /* what to say after "use \tilemap post URL" then, or NULL */
  const char *const *options; /* those of map/options.c with .only_for that it reads, or NULL */
} TmapTraits;

typedef struct TmapMap TmapMap;
struct TmapMap
{
  const char *format;       /* static: its name, for people */
  const TmapTraits *traits; /* static; never NULL */
  char *name;               /* the author's text: clean it before showing it. Never NULL once read */
  GPtrArray *properties;    /* of TmapFact, or NULL */

  TmapGrid grid;
  gboolean lacks_grid; /* a picture that was given none, and so is one cell */
  GArray *walls;       /* of TmapWall, or NULL */
  TmapColor background;
  gboolean marks_missing; /* an id with no picture draws a crossed box, rather than nothing */

  GPtrArray *sheets;   /* of TmapSheet */
  GPtrArray *tilesets; /* of TmapTileset, by rising first id */
  GPtrArray *layers;   /* of TmapLayer, lowest first */
  guint32 empty_id;    /* the id that a tag says is meant to draw nothing, or 0 */
  char *defs_location; /* where a tag's definitions came from, or NULL */

  GPtrArray *needs;    /* locations of files, other than images, that had not arrived when it was read */
  GPtrArray *warnings; /* clean one-line strings */
  GHashTable *faults;  /* by the location of a file: the warning about it */

  const TmapNotesClass *notes_class; /* or NULL */
  gpointer notes;

  TmapMapSecrets *secrets; /* or NULL */
  TmapOverlay *overlay;    /* what tmap_map_lay() has put on it, or NULL */
};

TmapMap *tmap_map_new (const char *format);
TmapMap *tmap_map_ref (TmapMap *map);
void tmap_map_unref (TmapMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapMap, tmap_map_unref)

/* A map with its own copy of @map's grid and layers, so that another thread can draw it while @map is edited. It shares
 * the sheets and tilesets, has no notes, and shows any overlay as the players see it. */
TmapMap *tmap_map_snapshot (TmapMap *map);

/* Whether the ground of @overlay is one that the layers of @map can show. */
gboolean tmap_map_can_lay (const TmapMap *map, const TmapOverlay *overlay);

/* Puts @overlay, which can be laid, in place of any other. Sets @changed to the cells of each layer that its ground has
 * changed, and adds the layers that the map lacks. */
void tmap_map_lay (TmapMap *map, TmapOverlay *overlay, TmapRect changed[TMAP_MAX_TAG_LAYERS]);

static inline TmapSheet *
tmap_map_get_sheet (const TmapMap *map, guint index)
{
  return g_ptr_array_index (map->sheets, index);
}

static inline TmapLayer *
tmap_map_get_layer (const TmapMap *map, guint index)
{
  return g_ptr_array_index (map->layers, index);
}

/* Appends a sheet at the resolved @location (NULL: embedded or missing) and returns its index. The loader decodes an
 * image once, however many sheets name it. */
int tmap_map_add_sheet (TmapMap *map, const char *location);

/* Records the real size of a sheet, and renumbers the tilesets that follow one another. */
void tmap_map_set_sheet_size (TmapMap *map, guint index, TmapSize size_px);

/* The tileset that holds @id (flips are ignored) and the tile's number in it. NULL for 0 and for ids below them all. */
TmapTileset *tmap_map_find_tileset (const TmapMap *map, guint32 id, guint32 *number);

/* The definition of @id, or NULL if it has none. */
TmapTile *tmap_map_find_tile (const TmapMap *map, guint32 id);

/* Whether a cell or an object holds a tile of @tileset whose number is @least or more. */
gboolean tmap_map_uses_tiles_from (const TmapMap *map, const TmapTileset *tileset, guint32 least);

/* About the most memory that it takes to read and draw @map, apart from its files and images. */
gsize tmap_map_estimate_bytes (const TmapMap *map);

/* Adds a warning, cleaned, unless the map has that one already or TMAP_MAX_WARNINGS others. */
void tmap_map_warn (TmapMap *map, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Notes that the last warning is about the file at @location, which may be NULL. */
void tmap_map_blame (TmapMap *map, const char *location);
