#include "base/error.h"

#undef tmap_fail
#undef tmap_fail_null

GQuark
tmap_error_quark (void)
{
  /* G_DEFINE_QUARK would leave GLib a pointer into a plugin that can be unloaded. */
  return g_quark_from_string ("tmap-error");
}

gboolean
tmap_fail (GError **error, TmapErrorCode code, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (TMAP_ERROR, code, format, arguments));
  va_end (arguments);
  return FALSE;
}

gpointer
tmap_fail_null (GError **error, TmapErrorCode code, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (TMAP_ERROR, code, format, arguments));
  va_end (arguments);
  return NULL;
}
