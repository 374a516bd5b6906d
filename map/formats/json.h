/* JSON as people save it. */
#pragma once

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (json_t, json_decref)

/* Parses an object or an array, after any byte-order mark. @text needs no NUL. An error gives the line. Too much
 * nesting, and too many values or members, are refused before any memory is spent on them. */
json_t *tmap_json_parse (const char *text, gsize length, GError **error);

/* Those checks alone, on any text. */
gboolean tmap_json_check_limits (const char *text, const char *end, GError **error);
