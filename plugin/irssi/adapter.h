/* The parts of the Irssi module. */
#pragma once

#include "plugin/core/adapter.h"
#include "plugin/core/glib-loop.h"
#include "plugin/tty/gallery.h"

#define MODULE_NAME "tilemap"
/* Irssi's other headers need this one first. */
#include <irssi/src/common.h>

#include <irssi/src/core/levels.h>
#include <irssi/src/core/servers.h>
#include <irssi/src/core/signals.h>
#include <irssi/src/fe-common/core/printtext.h>

void tilemap_init (void);
void tilemap_deinit (void);
void tilemap_abicheck (int *version);

#pragma GCC visibility push(hidden)

/* Irssi calls every handler with six pointers, whatever it takes. */
#define TMAP_IRSSI_HANDLER(function) ((SIGNAL_FUNC) (void (*) (void)) (function))

#define TMAP_IRSSI_QUIET (MSGLEVEL_CLIENTCRAP | MSGLEVEL_NOHILIGHT | MSGLEVEL_NO_ACT)
/* A picture's rows have no time stamp and are not logged. */
#define TMAP_IRSSI_ROW (TMAP_IRSSI_QUIET | MSGLEVEL_NEVER)

/* windows.c */

/* Irssi lends the names. Either argument may be NULL. */
TmapPlace tmap_irssi_get_place (SERVER_REC *server, WI_ITEM_REC *item);
/* @line in IRC's own formatting codes. */
char *tmap_irssi_format_line (TmapShown line);
void tmap_irssi_print (gpointer client, TmapPlace place, TmapShown line);
/* The window of @place, or failing that the nearest one. */
WINDOW_REC *tmap_irssi_choose_window (TmapPlace place);

/* pictures.c */

/* The one gallery, with its signals. */
TmapGallery *tmap_irssi_open_gallery (void);
void tmap_irssi_close_gallery (void);

/* split.c */

void tmap_irssi_hook_split (TmapCore *core, const TmapGallery *gallery);
/* The characters that a pinned map may take. */
TmapSize tmap_irssi_measure_split (void);
void tmap_irssi_update_split (TmapPlace place);

/* lines.c */

void tmap_irssi_hook_lines (TmapCore *core);
gpointer tmap_irssi_keep_event (gpointer client, gconstpointer event);
void tmap_irssi_free_event (gpointer kept);
void tmap_irssi_show_held (gpointer client, TmapPlace place, gconstpointer kept, TmapShown line);

#pragma GCC visibility pop
