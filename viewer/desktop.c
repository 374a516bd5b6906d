#include "viewer/desktop.h"

#include "base/module.h"

void
tmap_window_module_preload (void)
{
  gboolean has_display = g_getenv ("DISPLAY") != NULL || g_getenv ("WAYLAND_DISPLAY") != NULL;
  const TmapWindowModule *windows = has_display ? tmap_module_load ("window", NULL) : NULL;
  if (windows != NULL)
    windows->prepare ();
}

const TmapWindowModule *
tmap_window_module_open (GError **error)
{
  const TmapWindowModule *windows = tmap_module_load ("window", error);
  if (windows == NULL || !windows->init (error))
    return NULL;
  /* Takes in any image that was decoded while GTK started, so that the first frame has it. */
  g_main_context_iteration (NULL, FALSE);
  return windows;
}
