#include "base/module.h"

#include "base/error.h"

#include <gmodule.h>

char *
tmap_module_dup_path (const char *file_name)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *relative = g_build_filename ("..", "..", "lib", "chat-tilemap", file_name, NULL);
  g_autofree char *beside = program != NULL ? g_canonicalize_filename (relative, program) : NULL;
  if (beside != NULL && g_file_test (beside, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&beside);
  return g_build_filename (LIBDIR, "chat-tilemap", file_name, NULL);
}

gconstpointer
tmap_module_load (const char *name, GError **error)
{
  g_autofree char *file_name = g_strconcat (name, ".so", NULL);
  g_autofree char *path = tmap_module_dup_path (file_name);
  g_autofree char *symbol = g_strconcat ("tmap_module_", name, NULL);
  GModule *module = g_module_open (path, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
  gpointer table = NULL;
  if (module == NULL || !g_module_symbol (module, symbol, &table))
    return tmap_fail_null (error, TMAP_ERROR_IO, "the %s part of chat-tilemap is not installed (%s)", name,
                           g_module_error ());
  g_module_make_resident (module);
  return table;
}
