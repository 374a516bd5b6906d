/* Where a file is. A resolved location is an http(s) URL, "builtin:NAME", or an absolute path. */
#pragma once

#include <glib.h>

#define TMAP_BUILTIN_PREFIX "builtin:"

gboolean tmap_location_is_url (const char *location);
gboolean tmap_location_is_builtin (const char *location);
gboolean tmap_location_is_path (const char *location);

/* The location that @reference means in the file at @base. A NULL @base is chat, where nothing is relative. Only a
 * @base on disk can give a path: this is the one place that keeps a stranger's map away from local files. */
char *tmap_location_resolve (const char *base, const char *reference, GError **error);

/* The reverse: how the file at the path @base names @location. Only a path becomes relative. */
char *tmap_location_dup_reference (const char *base, const char *location);

/* The location that the user means by typing @text: a URL, a built-in set, or a path from the working folder. */
char *tmap_location_from_user (const char *text);

/* Refuses typed text that is plainly a URL, but of a kind that would be taken for a path. */
gboolean tmap_location_check_typed (const char *text, GError **error);

/* The last part of @location: as it is, and made safe to show. */
char *tmap_location_dup_whole_name (const char *location);
char *tmap_location_dup_name (const char *location);

/* By its ending alone. */
gboolean tmap_location_names_picture (const char *file_name);

/* The origin of @url: "host:port" in lower case, with an IPv6 address in brackets. It is what consent is given to.
 * Refuses credentials, other schemes than http(s), and hosts that are not ASCII or too long. */
char *tmap_location_dup_origin (const char *url, GError **error);

/* @origin as people write it: without the port where that is 80 or 443. */
char *tmap_origin_dup_label (const char *origin);

/* A typed HOST or HOST:PORT (or a pasted URL) in the form that tmap_origin_matches() takes. */
char *tmap_origin_parse_pattern (const char *text, GError **error);

/* Whether one of @patterns (NULL: none) covers @origin. A bare host covers ports 80 and 443. */
gboolean tmap_origin_matches (const char *origin, const char *const *patterns);
