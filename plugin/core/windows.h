/* Opens the viewer's windows, keeps them up to date, and acts on what the user does in them. Records need their bodies.
 * @place is where the user asked, and where any answer is printed. */
#pragma once

#include "base/message.h"
#include "plugin/core/state.h"

/* With no display, a large preview is shown instead. */
gboolean tmap_windows_open (TmapCore *core, TmapPlace place, TmapRecord *record, GError **error);

/* Opens the editor, which will post to @place, on @record or else on a new map called @name (which may be NULL). */
gboolean tmap_windows_edit (TmapCore *core, TmapPlace place, const TmapRecord *record, const char *name,
                            GError **error);

/* Writes the map's picture to @path. */
gboolean tmap_windows_save (TmapCore *core, TmapPlace place, const TmapRecord *record, const char *path,
                            GError **error);

/* Sends the map as it is now to its window, if it has one. */
void tmap_windows_update (TmapCore *core, const TmapRecord *record);

/* The same when only its tokens or its fog have changed. @pinged is empty, or the cells to flash. */
void tmap_windows_update_table (TmapCore *core, const TmapRecord *record, TmapRect pinged);

/* A message from the viewer that is not a reply. */
void tmap_windows_handle (TmapCore *core, const TmapMessage *message);

/* The viewer is gone. Returns whether any map had a window. */
gboolean tmap_windows_forget_all (TmapCore *core);

/* Tells any open editors which hosts are trusted now. */
void tmap_windows_update_editors (TmapCore *core);
