/* A shared table: a map with its tokens and its fog, as everyone in the conversation knows it. It holds no covered
 * cell. Play goes in rounds: each begins when the owner sends the whole table, and goes on in one-line updates.
 * docs/table-format.md gives the rules. */
#pragma once

#include "base/limits.h"
#include "map/tag/tag.h"

#define TMAP_MARK_CHARS 6
#define TMAP_TOKEN_NAME_BYTES (4 * TMAP_MAX_TOKEN_NAME_CHARS + 1)
#define TMAP_TOKEN_COLOR_BYTES 8
#define TMAP_TOKEN_HOLDER_BYTES 65

/* Stands for a nick in a line, where the nick itself would highlight its bearer at every move. */
typedef struct
{
  char text[TMAP_MARK_CHARS + 1];
} TmapMark;

typedef struct
{
  /* What makes it the same token. The mark is that of whoever placed it, as they were called then; "" for the owner. */
  char name[TMAP_TOKEN_NAME_BYTES];
  TmapMark origin;

  char holder[TMAP_TOKEN_HOLDER_BYTES]; /* the placer's present nick; "" for the owner, or if it is unknown */
  TmapCell cell;                        /* its top-left one */
  int side;                             /* in cells */
  char color[TMAP_TOKEN_COLOR_BYTES];   /* a name or "#rrggbb"; "" to take one from its name */
  gboolean is_off;                      /* removed, and remembered so that an older move cannot bring it back */
  guint32 move;                         /* the number of its latest move in this round */
  gboolean by_owner;                    /* who made that move */
} TmapToken;

typedef struct TmapTable TmapTable;
struct TmapTable
{
  TmapTag *tag;    /* covered cells are 0, and no empty layer is on top of a map with fog */
  guint8 *covered; /* 1 or 0 for each cell, row by row; NULL for a map that has no fog */
  GArray *tokens;  /* of TmapToken, by name and then by origin */
  guint32 round;   /* 0 until the owner first sends the whole table */
  guint32 step;    /* every change of the fog in this round has arrived, up to this one */

  /* What shows that something was missed. */
  guint32 top_step;     /* the latest change of the fog that has arrived */
  guint64 expected;     /* the most updates that anyone has counted in this round */
  gboolean lacks_start; /* the tag that began this round */
  gboolean is_behind;   /* a player is in a later round */
  GPtrArray *early;     /* the lines that came while something was missing, as "NICK LINE"; the owner's nick is "" */

  /* What shows that something is a replay. */
  GPtrArray *seen;   /* the fingerprints of the latest tags */
  GPtrArray *former; /* the marks of the owner's earlier nicks */
};

/* A table with a copy of @tag, less any attributes of a table, and no fog or tokens. */
TmapTable *tmap_table_new (const TmapTag *tag);
TmapTable *tmap_table_ref (TmapTable *table);
void tmap_table_unref (TmapTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapTable, tmap_table_unref)

/* Whether anyone has played on it. If not, it is only a map. */
gboolean tmap_table_is_used (const TmapTable *table);

/* How many updates of this round it holds. */
guint64 tmap_table_count_updates (const TmapTable *table);
gboolean tmap_table_is_out_of_date (const TmapTable *table);

/* The map's cells; for a map posted by link, whose size is not known here, all that a token can name. */
TmapRect tmap_table_get_bounds (const TmapTable *table);

/* Follows a change of nick. Returns whether anything changed. */
gboolean tmap_table_rename (TmapTable *table, const char *old_nick, const char *new_nick, gboolean is_owner);

/* Whether @list, which is .seen or .former, holds @text; and adding to it, which forgets the oldest. */
gboolean tmap_table_recalls (const GPtrArray *list, const char *text);
void tmap_table_remember (GPtrArray *list, const char *text);

TmapMark tmap_mark_from_text (const char *text);

/* The same for any letter case of @nick. */
TmapMark tmap_mark_from_nick (const char *nick);

/* Fog */

/* FALSE outside the map. */
static inline gboolean
tmap_table_is_covered (const TmapTable *table, TmapCell cell)
{
  return table->covered != NULL && tmap_rect_contains (tmap_tag_get_bounds (table->tag), cell)
         && table->covered[cell.y * table->tag->size.width + cell.x];
}

gsize tmap_table_count_covered (const TmapTable *table);

/* The box round the revealed cells if most are covered; otherwise, or if there are none, empty. */
TmapRect tmap_table_find_crop (const TmapTable *table);

/* Gives it fog, if it has none, with every cell revealed. */
void tmap_table_ensure_fog (TmapTable *table);

/* Removes from .tag all that tells of the covered cells. */
void tmap_table_erase_covered (TmapTable *table);

/* Tokens */

static inline TmapToken *
tmap_table_get_token (const TmapTable *table, guint index)
{
  return &g_array_index (table->tokens, TmapToken, index);
}

/* The token, on or off the table, that is the same as @like; or NULL. */
TmapToken *tmap_table_find_token (const TmapTable *table, const TmapToken *like);

/* Adds @token, or replaces the one that is the same. */
void tmap_table_put_token (TmapTable *table, const TmapToken *token);

/* Whether @token is on the table, and within the map. */
gboolean tmap_table_shows (const TmapTable *table, const TmapToken *token);
guint tmap_table_count_shown (const TmapTable *table);
