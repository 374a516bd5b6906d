/* What lies on a map while it is played on: a mask, pieces, shapes and labels. It says only how they look, and nothing
 * of whose they are or how they came there. Cells count from the map's top-left one. */
#pragma once

#include "base/limits.h"
#include "map/grid.h"
#include "map/layer.h"
#include "map/shape.h"
#include "map/wall.h"

/* With room for a NUL. It is a multiple of 4, so that the structs below have no padding and compare as bytes. */
#define TMAP_UTF8_BYTES(n_chars) (4 * (n_chars) + 4)

/* Texts are other people's. They are clean UTF-8, and "" where there is none. */
typedef struct
{
  char name[TMAP_UTF8_BYTES (TMAP_MAX_TOKEN_NAME_CHARS)];
  char initials[TMAP_UTF8_BYTES (4)]; /* "B" for Bob, "G3" for Goblin 3 */
  char badge[8];                      /* the number at the end of its name */
  char figure[32];                    /* "" for a lettered disc */
  TmapCell cell;                      /* its top-left one */
  int side;                           /* in cells */
  TmapColor color;                    /* of the disc, or of the ring round the figure */

  char conditions[TMAP_MAX_CONDITIONS][TMAP_UTF8_BYTES (TMAP_MAX_CONDITION_CHARS)]; /* in lower case */
  int n_conditions;
  int health, max_health; /* the bar; there is none if .max_health is 0 */
  gboolean shows_numbers; /* otherwise those two are only a share */

  gboolean is_hidden; /* from the players */
  gboolean is_up;     /* it is its turn */
  gboolean has_trail; /* it made the last move, */
  TmapCell from;      /* from here */
} TmapPiece;

typedef struct
{
  char text[TMAP_UTF8_BYTES (TMAP_MAX_LABEL_CHARS)];
  TmapCell cell;
  gboolean is_hidden; /* a note of the owner's */
} TmapLabel;

/* A place in the order of turns. */
typedef struct
{
  char name[TMAP_UTF8_BYTES (TMAP_MAX_TOKEN_NAME_CHARS)];
  int initiative;
  gboolean is_up, is_hidden;
} TmapTurn;

/* It does not change once it is on a map. Its arrays are never NULL, and their elements start as all zeros. */
typedef struct TmapOverlay TmapOverlay;
struct TmapOverlay
{
  GPtrArray *ground; /* of TmapLayer, with the cells that the map's tile layers show; empty to leave those alone */

  TmapSize size;          /* of the ground and of the mask */
  guint8 *covered;        /* 1 or 0 for each cell, row by row; or NULL */
  gboolean shows_covered; /* the ground holds the covered cells, which are only dimmed */

  GArray *pieces;     /* of TmapPiece, lowest first */
  GArray *shapes;     /* of TmapShape, which lie beneath the pieces */
  GArray *labels;     /* of TmapLabel */
  GArray *secrets;    /* of TmapCell: doors and traps that the players are shown as wall or floor */
  GArray *open_doors; /* of TmapCell, each of which names the thin doors whose middles it holds */
  GArray *turns;      /* of TmapTurn, first to last */
  int round;          /* of those turns */

  TmapOverlay *players; /* owned. If this is the owner's view, what everyone else sees; otherwise NULL */
};

TmapOverlay *tmap_overlay_new (void);
TmapOverlay *tmap_overlay_ref (TmapOverlay *overlay);
void tmap_overlay_unref (TmapOverlay *overlay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapOverlay, tmap_overlay_unref)

/* Whether there is anything that players name by its cell. */
static inline gboolean
tmap_overlay_is_in_play (const TmapOverlay *overlay)
{
  return overlay->covered != NULL || overlay->pieces->len > 0 || overlay->shapes->len > 0 || overlay->labels->len > 0;
}

/* FALSE outside the mask. */
static inline gboolean
tmap_overlay_is_covered (const TmapOverlay *overlay, TmapCell cell)
{
  return overlay->covered != NULL
         && tmap_rect_contains ((TmapRect){ 0, 0, overlay->size.width, overlay->size.height }, cell)
         && overlay->covered[cell.y * overlay->size.width + cell.x];
}

/* Whether @door, which is among the thin walls of a map with @grid, is shown open. */
gboolean tmap_overlay_is_open (const TmapOverlay *overlay, const TmapGrid *grid, const TmapWall *door);

static inline TmapPiece *
tmap_overlay_get_piece (const TmapOverlay *overlay, guint index)
{
  return &g_array_index (overlay->pieces, TmapPiece, index);
}

static inline TmapRect
tmap_piece_get_cells (const TmapPiece *piece)
{
  return (TmapRect){ piece->cell.x, piece->cell.y, piece->side, piece->side };
}

/* The box round the revealed cells if most are covered; otherwise, or if there are none, empty. */
TmapRect tmap_overlay_find_crop (const TmapOverlay *overlay);

/* The TmapRects of the cells that look different under @after than under @before, which may be NULL. The ground is not
 * compared. @all is the whole map. */
GArray *tmap_overlay_list_changes (const TmapOverlay *before, const TmapOverlay *after, TmapRect all);

/* The part of the picture that @cells take. */
TmapBox tmap_overlay_get_box (const TmapGrid *grid, TmapRect cells);

/* The square that a piece on @cells fills. */
TmapBox tmap_overlay_get_disc (const TmapGrid *grid, TmapRect cells);

/* The condition that crosses a piece out. */
#define TMAP_CONDITION_DEAD "dead"

gboolean tmap_piece_has_condition (const TmapPiece *piece, const char *condition);

/* Pieces of one size on one cell share it, each in a corner. The dead lie beneath the living, and share only with each
 * other. */
typedef struct
{
  TmapBox box;         /* the square that it is drawn in */
  int n_sharing, rank; /* itself included; and how many of them lie lower */
} TmapPlacing;

TmapPlacing tmap_overlay_place_piece (const TmapOverlay *overlay, const TmapGrid *grid, guint index);
