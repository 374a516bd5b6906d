/* One chat line that changes a table or points at it, such as "[table Crypt #1.4] token Bob at b2 (move 1)". */
#pragma once

#include "table/table.h"

#define TMAP_UPDATE_START "[table "
#define TMAP_TABLE_TITLE_BYTES 41

typedef enum
{
  TMAP_UPDATE_TOKEN,
  TMAP_UPDATE_PING,
  TMAP_UPDATE_REVEAL,
  TMAP_UPDATE_HIDE,
} TmapUpdateKind;

/* A map's name as a line gives it: itself if it is short and plain. */
typedef struct
{
  char text[TMAP_TABLE_TITLE_BYTES];
} TmapTitle;

typedef struct
{
  TmapTitle title;
  TmapMark owner; /* "" in the owner's own lines */
  guint32 round;
  guint64 count; /* the updates of the round that its sender holds, itself included */
  TmapUpdateKind kind;

  TmapToken token;
  TmapRect area; /* of a ping or a change of the fog */
  guint32 step;
  char *data; /* owned: the packed cells of a change of the fog, or NULL to hide all of .area */
} TmapUpdate;

void tmap_update_clear (TmapUpdate *update);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TmapUpdate, tmap_update_clear)

TmapTitle tmap_title_from_name (const char *name);

/* Fails with no error if @text is only talk. @update needs clearing either way. */
gboolean tmap_update_parse (const char *text, TmapUpdate *update, GError **error);
char *tmap_update_write (const TmapUpdate *update);

/* "b2" or "a1:d4", with the corners in either order and either letter case; and the reverse. */
gboolean tmap_area_parse (const char *text, TmapRect *area);
char *tmap_area_dup_name (TmapRect area);

/* Fails, naming both, unless @area lies within @bounds. */
gboolean tmap_area_check (TmapRect area, TmapRect bounds, GError **error);
