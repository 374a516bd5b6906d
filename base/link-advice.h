/* What to tell someone whose link, as they pasted it, does not give a file. */
#pragma once

#include <glib.h>

/* Fails if @bytes, which came from @location (or NULL), is an HTML page. The error names the link to the file itself,
 * where the site's way of making one is known. */
gboolean tmap_link_check_not_page (GBytes *bytes, const char *location, GError **error);

/* A few words on what the HTTP @status means for @url, and on what to do. */
const char *tmap_link_explain_status (const char *url, long status);
