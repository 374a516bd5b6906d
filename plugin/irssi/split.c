/* A pinned map as a split window. There is one, with the map of the conversation that was in front last and has one. */
#include "plugin/irssi/adapter.h"

#include "chat/place.h"

#include <irssi/src/fe-common/core/window-items.h>
#include <irssi/src/fe-text/gui-windows.h>

#define NAME "tilemap"
/* The title, the status bars of both windows, and the input. */
#define OTHER_ROWS 6

static TmapCore *core;
static const TmapGallery *gallery;
static WINDOW_REC *split;
static TmapPlace shown; /* while there is a split */

TmapSize
tmap_irssi_measure_split (void)
{
  return (TmapSize){ MAX ((split != NULL ? split->width : active_win->width) - 1, 1),
                     MAX ((term_height - OTHER_ROWS) * 2 / 3, 1) };
}

static void
open_split (void)
{
  WINDOW_REC *front = active_win;
  signal_emit ("gui window create override", 1, GINT_TO_POINTER (MAIN_WINDOW_TYPE_SPLIT));
  split = window_create (NULL, FALSE);
  window_set_name (split, NAME);
  window_set_level (split, 0);
  if (WINDOW_MAIN (split) != WINDOW_MAIN (front))
    gui_window_set_sticky (split);
  window_set_active (front);
}

static void
close_split (void)
{
  WINDOW_REC *window = g_steal_pointer (&split);
  tmap_place_clear (&shown);
  if (windows->next != NULL)
    window_destroy (window);
}

static void
fill_split (TmapPlace place, const GPtrArray *rows)
{
  TmapPlace copy = tmap_place_copy (place);
  tmap_place_clear (&shown);
  shown = copy;
  term_refresh_freeze ();
  if (split == NULL)
    open_split ();
  MAIN_WINDOW_REC *frame = WINDOW_MAIN (split);
  if (frame->active == split && mainwindows->next != NULL && MAIN_WINDOW_TEXT_HEIGHT (frame) != (int) rows->len)
    mainwindow_set_size (frame, (int) rows->len + frame->statusbar_lines, FALSE);
  textbuffer_view_remove_all_lines (WINDOW_GUI (split)->view);
  for (guint i = 0; i < rows->len; i++)
    printtext_window (split, TMAP_IRSSI_ROW, "%s", (const char *) rows->pdata[i]);
  term_refresh_thaw ();
}

static TmapPlace
get_front_place (void)
{
  return tmap_irssi_get_place (active_win->active_server, active_win->active);
}

void
tmap_irssi_update_split (TmapPlace place)
{
  const GPtrArray *rows = tmap_gallery_get_pin (gallery, place);
  gboolean is_shown = split != NULL && tmap_place_equal (place, shown);
  if (rows == NULL && is_shown)
    close_split ();
  else if (rows != NULL && (is_shown || tmap_place_equal (place, get_front_place ())))
    fill_split (place, rows);
}

static void
on_front_changed (void)
{
  /* Making the split changes the window in front, too. */
  static gboolean is_busy;
  if (is_busy || active_win == NULL || (shown.network != NULL && tmap_place_equal (get_front_place (), shown)))
    return;
  is_busy = TRUE;
  tmap_irssi_update_split (get_front_place ());
  is_busy = FALSE;
}

static void
on_window_destroyed (WINDOW_REC *window)
{
  if (window != split)
    return;
  split = NULL;
  TmapPlace place = shown;
  shown = (TmapPlace){ 0 };
  tmap_core_unpin (core, place);
  tmap_place_clear (&place);
}

void
tmap_irssi_hook_split (TmapCore *the_core, const TmapGallery *the_gallery)
{
  core = the_core;
  gallery = the_gallery;
  signal_add_last ("window changed", TMAP_IRSSI_HANDLER (on_front_changed));
  signal_add_last ("window item changed", TMAP_IRSSI_HANDLER (on_front_changed));
  signal_add_first ("window destroyed", TMAP_IRSSI_HANDLER (on_window_destroyed));
}
