/* Parses JSON. A file within the limits has up to ten million values, on which jansson spends seconds and 700 MiB; here
 * a value takes 16 bytes and no allocation. */
#pragma once

#include "map/formats/json-value.h"

/* Parses an object or an array, after any byte-order mark. @text needs no NUL, and is copied. An error gives the line.
 * Too much nesting, and too many values or members, are refused before any memory is spent on them. Of two members with
 * one name, the later gives the value. */
TmapJson *tmap_json_parse (const char *text, gsize length, GError **error);

/* Only for a root. */
void tmap_json_free (TmapJson *root);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapJson, tmap_json_free)

/* The checks of the limits alone, on any text. */
gboolean tmap_json_check_limits (const char *text, const char *end, GError **error);

gboolean tmap_json_starts_comment (const char *text, const char *end);
