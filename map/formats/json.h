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

/* Whether @bytes starts as an object with a member does, after any comments. */
gboolean tmap_json_looks_like (GBytes *bytes);

/* Where the value of the member @name starts, if @bytes is an object that has one at its top level; or NULL. Nothing is
 * parsed or allocated, and the JSON may be damaged further on. */
const char *tmap_json_find_member (GBytes *bytes, const char *name);

/* Just past the string that starts with the quote at @text, or NULL if it does not close before @end. */
const char *tmap_json_skip_string (const char *text, const char *end);

/* These give @otherwise for what is absent or of another type. A number is kept within TMAP_MAX_COORDINATE of 0. */
double tmap_json_to_number (const json_t *value, double otherwise);
double tmap_json_get_number (const json_t *object, const char *name, double otherwise);
const char *tmap_json_get_text (const json_t *object, const char *name, const char *otherwise);
