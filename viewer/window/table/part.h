/* What the window's tools for a table share. They only show and ask: the table changes when its keeper says so. That is
 * the plugin, or the editor while a game is prepared. */
#pragma once

#include "map/site.h"
#include "table/lay.h"
#include "table/play.h"
#include "viewer/window/shell/shell.h"

/* What an action needs in order to be of any use. */
typedef enum
{
  TMAP_NEEDS_NOTHING = 0,
  TMAP_NEEDS_GAME = 1 << 0, /* a posted map */
  TMAP_NEEDS_OWNER = 1 << 1,
  TMAP_NEEDS_FOG = 1 << 2, /* and its covered cells */
} TmapNeeds;

typedef struct TmapTablePart TmapTablePart;

/* Carries out the plays together, and later calls tmap_table_part_show() or tmap_table_part_refuse(). */
typedef void (*TmapKeeperFunc) (const TmapPlays *plays, gpointer data);

typedef enum
{
  TMAP_TABLE_SHOWN,    /* there is a new overlay, or the tools were switched on or off */
  TMAP_TABLE_REFUSED,  /* the last plays were not carried out */
  TMAP_TABLE_SELECTED, /* other pieces are selected */
} TmapTableEvent;

typedef void (*TmapTableFunc) (TmapTableEvent event, gpointer data);

/* Tools read these fields, and change them through the functions below. */
struct TmapTablePart
{
  TmapWindow *window;
  TmapCanvas *canvas;
  TmapActions *actions;
  gboolean is_active;   /* the tools take input */
  TmapNeeds met;        /* all that are */
  TmapTable *table;     /* NULL until someone has played */
  TmapTag *secret;      /* for the owner of a map with fog */
  TmapOverlay *overlay; /* never NULL */
  gboolean shows_players_view, shows_bars;
  const struct TmapMode *mode; /* see modes.h */

  /* Private. */
  TmapKeeperFunc keeper;
  gpointer keeper_data;
  GHashTable *selection;
  GArray *watchers, *offers;
  TmapSite *site;
};

/* Adds itself to @window, which frees it. It starts inactive. */
TmapTablePart *tmap_table_part_new (TmapWindow *window, TmapKeeperFunc keeper, gpointer data);

void tmap_table_part_watch (TmapTablePart *part, TmapTableFunc func, gpointer data);

/* Adds the static @rows to the window's actions. They are in force while the part is active and has @needs. */
void tmap_table_part_offer (TmapTablePart *part, const TmapAction *rows, gsize n_rows, TmapNeeds needs, gpointer data);

static inline gboolean
tmap_table_part_has (const TmapTablePart *part, TmapNeeds needs)
{
  return (part->met & needs) == needs;
}

void tmap_table_part_set_active (TmapTablePart *part, gboolean is_active);
void tmap_table_part_set_players_view (TmapTablePart *part, gboolean is_on);

/* Takes @table and @secret, either of which may be NULL. */
void tmap_table_part_show (TmapTablePart *part, TmapTable *table, TmapTag *secret, TmapNeeds met);
void tmap_table_part_refuse (TmapTablePart *part, const char *reason);

void tmap_table_part_play (TmapTablePart *part, TmapPlay play);

/* Plays @play once for each selected piece. */
void tmap_table_part_play_on_selection (TmapTablePart *part, TmapPlay play);
void tmap_table_part_play_all (TmapTablePart *part, const TmapPlays *plays);

/* The map. These need a scene. */

const TmapGrid *tmap_table_part_get_grid (const TmapTablePart *part);

/* The roles of the cells as they are shown; NULL for a map that is too large. */
const TmapSite *tmap_table_part_get_site (TmapTablePart *part);

/* The cell of the table at @spot, or the nearest one. */
TmapCell tmap_table_part_get_cell (const TmapTablePart *part, const TmapSpot *spot);

/* The topmost piece at @spot, which may be NULL; or NULL. Pieces are lent until the next overlay. */
const TmapPiece *tmap_table_part_find_piece (const TmapTablePart *part, const TmapSpot *spot);

/* The origin of the token that @piece shows, which tells it from others of its name. */
const char *tmap_table_part_get_origin (const TmapTablePart *part, const TmapPiece *piece);

/* The selection outlasts overlays, but for pieces that are gone. */

gboolean tmap_table_part_is_selected (const TmapTablePart *part, const TmapPiece *piece);
void tmap_table_part_select (TmapTablePart *part, const TmapPiece *piece, gboolean is_selected);
void tmap_table_part_select_none (TmapTablePart *part);
GPtrArray *tmap_table_part_list_selected (const TmapTablePart *part);

static inline TmapRect
tmap_rect_from_cell (TmapCell cell)
{
  return (TmapRect){ cell.x, cell.y, 1, 1 };
}
