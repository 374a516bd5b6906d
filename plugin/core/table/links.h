/* Tables on maps that are posted as links. The plugin never downloads such a map, so a play that depends on its walls
 * waits until the viewer has surveyed it. Records need their bodies. */
#pragma once

#include "map/site.h"
#include "plugin/core/viewer/viewer.h"
#include "table/play.h"

/* As much as is known of the link in @record; NULL if that is nothing, or if it is no link. */
TmapSite *tmap_links_dup_site (const TmapRecord *record);

/* Its grid, or NULL likewise. It is lent by @storage. */
const TmapGrid *tmap_links_get_grid (const TmapRecord *record, TmapGrid *storage);

/* Refuses @plays if they name a cell of a picture that has no grid. */
gboolean tmap_links_check_grid (const TmapRecord *record, const TmapPlays *plays, GError **error);

/* Tells its owner what is worth knowing of @link, which is being posted. */
void tmap_links_advise (TmapClient *client, TmapPlace place, const TmapTag *link);

/* Tells its owner, as @link first comes under fog, how little that hides. */
void tmap_links_warn_of_fog (TmapClient *client, TmapPlace place, const TmapTag *link);

/* Plays that wait, and how they are to be made. */
typedef struct TmapWaitingPlays TmapWaitingPlays;
struct TmapWaitingPlays
{
  const TmapPlays *plays;
  const char *guest;
  gboolean is_confirmed;
  gboolean (*resume) (const TmapWaitingPlays *waiting, const TmapRecord *record, GError **error);
  gpointer data;
  TmapClient *client;
  TmapStore *store;
};

gboolean tmap_links_must_wait (const TmapRecord *record, const TmapPlays *plays);

/* Copies @waiting, and resumes it in its turn once the survey has come. If that fails the user is told why, and only
 * plays that can do without it are resumed. */
gboolean tmap_links_wait (TmapViewer *viewer, const TmapRecord *record, const TmapWaitingPlays *waiting,
                          GError **error);
