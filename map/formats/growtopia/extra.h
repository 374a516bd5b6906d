/* The extra data of a Growtopia tile: a type byte, then that type's fields. */
#pragma once

#include "base/cursor.h"

#define TMAP_EXTRA_MAX_VALUES 11 /* the longest type, and a hull */
#define TMAP_EXTRA_COMMAND_BYTES 15
#define TMAP_EXTRA_NPC_VALUES 25

typedef enum
{
  TMAP_EXTRA_DOOR = 1,
  TMAP_EXTRA_SIGN = 2,
  TMAP_EXTRA_LOCK = 3,
  TMAP_EXTRA_TREE = 4,
  TMAP_EXTRA_MAILBOX = 6,
  TMAP_EXTRA_BULLETIN = 7,
  TMAP_EXTRA_DICE = 8,
  TMAP_EXTRA_PROVIDER = 9,
} TmapExtraType;

/* What a value is made of. */
typedef enum
{
  TMAP_ITEM_U8,
  TMAP_ITEM_U16,
  TMAP_ITEM_U32,
  TMAP_ITEM_I32,
  TMAP_ITEM_TEXT,    /* a byte of a label */
  TMAP_ITEM_OPAQUE,  /* a byte of no known meaning */
  TMAP_ITEM_COMMAND, /* TMAP_EXTRA_COMMAND_BYTES such bytes */
  TMAP_ITEM_NPC,     /* TMAP_EXTRA_NPC_VALUES of u32, then a u32 count of points, each two u32 */
} TmapItemKind;

/* One field. Its bytes are lent by the file. */
typedef struct
{
  const char *name;
  TmapItemKind kind;
  gboolean is_list; /* of any number of items, rather than one */
  gboolean is_user; /* it holds people's user ids */
  const guint8 *data;
  guint32 n_items;
} TmapExtraValue;

typedef struct
{
  guint8 type;
  guint n_values;
  TmapExtraValue values[TMAP_EXTRA_MAX_VALUES];
} TmapExtra;

/* NULL for an unknown type. */
const char *tmap_extra_get_type_name (guint8 type);

/* Reads the extra data of a tile whose foreground is @item. Returns FALSE if @cursor is cut, or if the type is unknown,
 * which leaves @cursor at the type byte. */
gboolean tmap_extra_read (TmapCursor *cursor, guint item, guint version, TmapExtra *extra);

/* NULL if @extra has no such field. */
const TmapExtraValue *tmap_extra_find (const TmapExtra *extra, const char *name);

gboolean tmap_extra_value_is_numeric (const TmapExtraValue *value);
gint64 tmap_extra_value_get_number (const TmapExtraValue *value, guint32 index);
