/* The maps that are open in the viewer's windows: opens them, keeps them up to date, and takes the consent that the
 * user gives there. Records need their bodies. @place is where the user asked, and where any answer is printed. */
#pragma once

#include "plugin/core/previews/previews.h"
#include "plugin/core/table/sender.h"

typedef struct
{
  TmapClient *client;
  TmapStore *store;
  TmapViewer *viewer;
  TmapPreviews *previews;
  const TmapSender *sender;
} TmapViews;

/* From now on it follows the store's news and the windows' requests. */
void tmap_views_listen (TmapViews *views);

/* With no display, a large preview is shown instead. */
gboolean tmap_views_open (TmapViews *views, TmapPlace place, TmapRecord *record, GError **error);

/* Opens the editor, which will post to @place, on @record or else on a new map called @name (which may be NULL). */
gboolean tmap_views_edit (TmapViews *views, TmapPlace place, const TmapRecord *record, const char *name,
                          GError **error);

/* Writes the map's picture to @path. */
gboolean tmap_views_save (TmapViews *views, TmapPlace place, const TmapRecord *record, const char *path,
                          gboolean rulers, GError **error);
