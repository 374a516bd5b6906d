/* JSON as people save it: the parser, and ways to tell what a file is without it. jansson is for writing. */
#pragma once

#include "map/formats/json-parser.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (json_t, json_decref)

/* Whether @bytes starts as an object with a member does, after any comments. */
gboolean tmap_json_looks_like (GBytes *bytes);

/* Where the value of the member @name starts, if @bytes is an object that has one at its top level; or NULL. Nothing is
 * parsed or allocated, and the JSON may be damaged further on. */
const char *tmap_json_find_member (GBytes *bytes, const char *name);

/* Just past the string that starts with the quote at @text, or NULL if it does not close before @end. */
const char *tmap_json_skip_string (const char *text, const char *end);
