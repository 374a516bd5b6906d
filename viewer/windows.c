#include "viewer/windows.h"

#include "base/module.h"

const TmapWindowModule *
tmap_window_module_open (GError **error)
{
  const TmapWindowModule *windows = tmap_module_load ("window", error);
  return windows != NULL && windows->init (error) ? windows : NULL;
}
