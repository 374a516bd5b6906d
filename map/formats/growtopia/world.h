/* A Growtopia world as its file holds it: a header, tile records, drops and weather. */
#pragma once

#include "base/shapes.h"
#include "map/formats/growtopia/extra.h"

#define TMAP_WORLD_TILE_PX 32

#define TMAP_RECORD_EXTRA 0x0001
#define TMAP_RECORD_LOCKED 0x0002
#define TMAP_RECORD_FLIPPED 0x0020
#define TMAP_RECORD_WATER 0x0400
#define TMAP_RECORD_FIRE 0x1000
#define TMAP_RECORD_PAINT_SHIFT 13

/* Offsets count from the start of the file. */
typedef struct
{
  guint32 offset;
  guint16 fg, bg, parent, flags;
  guint16 lock;              /* with TMAP_RECORD_LOCKED, else 0 */
  guint8 extra_type;         /* with TMAP_RECORD_EXTRA, else 0 */
  guint32 properties_offset; /* of the block's length, or 0 */
} TmapWorldRecord;

typedef struct
{
  float x_px, y_px;
  guint32 index; /* of the tile that it lies in */
  guint16 item;
  guint8 count;
} TmapDrop;

typedef enum
{
  TMAP_CONTAINER_WORLD,
  TMAP_CONTAINER_PACKET,
  TMAP_CONTAINER_BARE,
} TmapContainer;

typedef struct
{
  GBytes *bytes;
  TmapContainer container;
  guint version;
  const guint8 *name; /* lent by .bytes */
  gsize name_length;
  TmapSize size;

  GArray *records; /* of TmapWorldRecord: the complete ones */
  gboolean has_lost_tiles;
  GArray *drops;     /* of TmapDrop: those on the map, by index and then in the file's order */
  gboolean is_whole; /* the trailer is, and the weather is known */
  guint base_weather, current_weather;
  char *fault; /* why reading stopped early, or NULL */
} TmapWorld;

/* With a @bare_width above 0, bytes that have no header are taken as tile records alone. Only a bad header fails. */
TmapWorld *tmap_world_read (GBytes *bytes, int bare_width, GError **error);
void tmap_world_free (TmapWorld *world);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapWorld, tmap_world_free)

/* NULL where @cell has no complete record. */
const TmapWorldRecord *tmap_world_get_record (const TmapWorld *world, TmapCell cell);

TmapCell tmap_world_get_cell (const TmapWorld *world, guint index);

/* Decodes the extra data of @record, if it has any. */
gboolean tmap_world_get_extra (const TmapWorld *world, const TmapWorldRecord *record, TmapExtra *extra);

/* The drops in @cell, which has a record. */
const TmapDrop *tmap_world_get_drops (const TmapWorld *world, TmapCell cell, guint *n_drops);
