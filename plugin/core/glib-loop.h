/* The core's timer and descriptor, for the clients that run GLib's main loop. */
#pragma once

#include "plugin/core/core.h"

/* Make this the core's client pointer. tmap_core_free() removes both sources. */
typedef struct
{
  TmapCore *core;
  guint timer, watch;
} TmapGlibLoop;

/* TmapHost.set_timer() and .watch_fd(). */
void tmap_glib_loop_set_timer (gpointer client, int delay_ms);
void tmap_glib_loop_watch_fd (gpointer client, int fd);
