/* The tilesets that are compiled in. A set is "builtin:NAME", with "builtin:NAME/defs" and "builtin:NAME/parts". */
#pragma once

#include <glib.h>

#define TMAP_BUILTIN_TILE_PX 16
#define TMAP_BUILTIN_DEFS_SUFFIX "/defs"

/* The file at a "builtin:" location. The error lists the sets that there are. */
GBytes *tmap_builtin_read (const char *location, GError **error);

/* The sets' names, without the prefix. */
GStrv tmap_builtin_list (void);
gboolean tmap_builtin_is_name (const char *text);

/* The location that the user means by typing @text for a sheet. A set's bare name means that set, unless a file has the
 * name. */
char *tmap_builtin_or_location (const char *text);
