/* One chat line that changes a table or points at it, such as "[table Crypt #1.4] token Bob at b2 (move 1)". */
#pragma once

#include "table/area.h"
#include "table/table.h"

#define TMAP_UPDATE_START "[table "
#define TMAP_TABLE_TITLE_BYTES 41

/* A new kind goes before the last one, and is a row in update.c. */
typedef enum
{
  TMAP_UPDATE_TOKEN,
  TMAP_UPDATE_PING,
  TMAP_UPDATE_REVEAL,
  TMAP_UPDATE_HIDE,
  TMAP_UPDATE_DETAIL, /* with any verb */
  /* The rest change nothing. For the first two, see check.h. */
  TMAP_UPDATE_CHECK,
  TMAP_UPDATE_MISSED,  /* a check from a player who knows that their table is out of date */
  TMAP_UPDATE_SYNC,    /* a player asks for the whole table */
  TMAP_UPDATE_UNKNOWN, /* from a later version. It changes nothing, and .data holds its verb and its words */
} TmapUpdateKind;

/* The first release takes any later kind for talk, because of the "+N" that its head is given. */
#define TMAP_UPDATE_LAST_RELEASED TMAP_UPDATE_HIDE

/* A map's name as a line gives it: itself if it is short and plain. */
typedef struct
{
  char text[TMAP_TABLE_TITLE_BYTES];
} TmapTitle;

typedef struct TmapUpdate
{
  TmapTitle title;
  TmapMark owner; /* "" in the owner's own lines */
  guint32 round;
  guint64 count;     /* the updates of the round that its sender holds, itself included */
  guint64 n_changes; /* the "+N": the same for changes of details, in a kind that is later than the first release */
  gboolean is_late;  /* it has the "+N" although its kind is an old one */
  TmapUpdateKind kind;
  gboolean is_newer; /* some or all of it was passed over, and a later version would show more */

  TmapToken token;
  TmapDetail detail;
  TmapRect area; /* of a ping or a change of the fog */
  guint32 step;
  char
      *data; /* owned: the packed cells of a change of the fog, or NULL to hide all of .area; or a verb's plain words */
} TmapUpdate;

void tmap_update_clear (TmapUpdate *update);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TmapUpdate, tmap_update_clear)

TmapTitle tmap_title_from_name (const char *name);

/* Fails with no error if @text is only talk. @update needs clearing either way. */
gboolean tmap_update_parse (const char *text, TmapUpdate *update, GError **error);
char *tmap_update_write (const TmapUpdate *update);

/* The head of a line about @table as it is, from a player if the nick of its @owner is given. */
TmapUpdate tmap_update_begin (const TmapTable *table, TmapUpdateKind kind, const char *owner);

/* An entry is a line with its sender, as "NICK LINE". The owner's nick is "" there, and NULL here. */
char *tmap_entry_write (const char *sender, const TmapUpdate *update);
gboolean tmap_entry_parse (const char *entry, char **sender, TmapUpdate *update);
