/* A shared table: a map with its tokens and its fog, as everyone in the conversation knows it. It holds no covered
 * cell, and its last fields are the user's own. Play goes in rounds: each begins when the owner sends the whole table,
 * and goes on in one-line updates. docs/table-format.md gives the rules. */
#pragma once

#include "map/tag/tag.h"
#include "table/detail.h"

typedef struct TmapTable TmapTable;
struct TmapTable
{
  TmapTag *tag;    /* covered cells are 0, and no empty layer is on top of a map with fog */
  guint8 *covered; /* 1 or 0 for each cell, row by row; NULL for a map that has no fog */
  GArray *tokens;  /* of TmapToken, by name and then by origin */
  GArray *details; /* of TmapDetail */
  TmapToken trail; /* the token that moved last, as it was before; or one with no name */
  guint32 round;   /* 0 until the owner first sends the whole table */
  guint32 step;    /* every change of the fog in this round has arrived, up to this one */

  /* What shows that something was missed. */
  guint32 top_step;         /* the latest change of the fog that has arrived */
  guint64 expected;         /* the most updates that anyone has counted in this round */
  guint64 expected_changes; /* likewise of details */
  gboolean lacks_start;     /* the tag that began this round */
  gboolean is_behind;       /* a player is in a later round */
  GPtrArray *early; /* the lines that came while something was missing, as "NICK LINE"; the owner's nick is "" */

  GPtrArray *past;       /* the last lines of earlier rounds: see past.h */
  guint32 n_past_rounds; /* how many of those rounds it covers */

  /* What shows that something is a replay. */
  GPtrArray *seen;   /* the fingerprints of the latest tags */
  GPtrArray *former; /* the marks of the owner's earlier nicks */

  /* What is never sent. A hidden token counts only while the same token is not on the table. */
  GArray *hidden_tokens, *hidden_details;
  GPtrArray *history; /* what takes back each of the user's plays, oldest first */
};

/* A table with a copy of @tag, and no fog or tokens. */
TmapTable *tmap_table_new (const TmapTag *tag);
TmapTable *tmap_table_copy (const TmapTable *table);
TmapTable *tmap_table_ref (TmapTable *table);
void tmap_table_unref (TmapTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapTable, tmap_table_unref)

/* Whether anyone has played on it. If not, it is only a map. */
gboolean tmap_table_is_used (const TmapTable *table);

gboolean tmap_table_hides_something (const TmapTable *table);

/* Replaces what is never sent with that of @from. */
void tmap_table_copy_private (TmapTable *table, const TmapTable *from);

/* How many moves and steps of this round it holds, and how many changes of details. The first release has no fog on a
 * link, so there the steps count as changes. */
guint64 tmap_table_count_updates (const TmapTable *table);
guint64 tmap_table_count_changes (const TmapTable *table);
gboolean tmap_table_is_out_of_date (const TmapTable *table);

/* The map's cells; for a map posted by link, whose size is not known here, all that a token can name. */
TmapRect tmap_table_get_bounds (const TmapTable *table);

/* Follows a change of nick. Returns whether anything changed. */
gboolean tmap_table_rename (TmapTable *table, const char *old_nick, const char *new_nick, gboolean is_owner);

/* Whether @list, which is .seen or .former, holds @text; and adding to it, which forgets the oldest. */
gboolean tmap_table_recalls (const GPtrArray *list, const char *text);
void tmap_table_remember (GPtrArray *list, const char *text);

/* Fog */

/* The cells that a table on @map can cover. The size of a map that is posted as a link is not known here. */
static inline TmapSize
tmap_fog_get_size (const TmapTag *map)
{
  return map->src != NULL ? (TmapSize){ TMAP_MAX_TAG_SIDE_CELLS, TMAP_MAX_TAG_SIDE_CELLS } : map->size;
}

static inline TmapRect
tmap_table_get_fog_bounds (const TmapTable *table)
{
  return (TmapRect){ 0, 0, tmap_fog_get_size (table->tag).width, tmap_fog_get_size (table->tag).height };
}

static inline gsize
tmap_table_count_cells (const TmapTable *table)
{
  return (gsize) tmap_fog_get_size (table->tag).width * tmap_fog_get_size (table->tag).height;
}

/* Where @cell, which is one of those, is in .covered and in a layer. */
static inline gsize
tmap_table_get_index (const TmapTable *table, TmapCell cell)
{
  return (gsize) cell.y * tmap_fog_get_size (table->tag).width + cell.x;
}

/* FALSE outside the map. */
static inline gboolean
tmap_table_is_covered (const TmapTable *table, TmapCell cell)
{
  return table->covered != NULL && tmap_rect_contains (tmap_table_get_fog_bounds (table), cell)
         && table->covered[tmap_table_get_index (table, cell)];
}

gsize tmap_table_count_covered (const TmapTable *table);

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

static inline TmapToken *
tmap_table_find_token (const TmapTable *table, const TmapToken *like)
{
  return tmap_tokens_find (table->tokens, like);
}

/* The token that @detail is of, or NULL. */
TmapToken *tmap_table_find_subject (const TmapTable *table, const TmapDetail *detail);

/* Whether @token is on the table, and within the map. */
gboolean tmap_table_shows (const TmapTable *table, const TmapToken *token);
guint tmap_table_count_shown (const TmapTable *table);
