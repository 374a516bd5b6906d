/* The parts of the program that are loaded only when used, because their libraries are slow to load or optional. */
#pragma once

#include <glib.h>

/* The path of the module or helper program @file_name: beside this program if it is there, else where it was
 * configured to be installed. */
char *tmap_module_dup_path (const char *file_name);

/* Opens the module @name ("http") for good and returns the table of functions that it exports as tmap_module_NAME. */
gconstpointer tmap_module_load (const char *name, GError **error);
