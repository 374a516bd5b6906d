#include "plugin/core/glib-loop.h"

#include <glib-unix.h>

static gboolean
on_timer (gpointer client)
{
  TmapGlibLoop *loop = client;
  loop->timer = 0;
  tmap_core_on_timer (loop->core);
  return G_SOURCE_REMOVE;
}

static gboolean
on_readable (int fd, GIOCondition condition, gpointer client)
{
  TmapGlibLoop *loop = client;
  tmap_core_on_readable (loop->core);
  return G_SOURCE_CONTINUE;
}

void
tmap_glib_loop_set_timer (gpointer client, int delay_ms)
{
  TmapGlibLoop *loop = client;
  g_clear_handle_id (&loop->timer, g_source_remove);
  if (delay_ms >= 0)
    loop->timer = g_timeout_add (delay_ms, on_timer, loop);
}

void
tmap_glib_loop_watch_fd (gpointer client, int fd)
{
  TmapGlibLoop *loop = client;
  g_clear_handle_id (&loop->watch, g_source_remove);
  if (fd >= 0)
    loop->watch = g_unix_fd_add (fd, G_IO_IN | G_IO_HUP | G_IO_ERR, on_readable, loop);
}
