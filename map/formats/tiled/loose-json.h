/* JSON that may lack commas, and whose arrays of numbers are too long to be worth a value each. */
#pragma once

#include "map/formats/json.h"

/* Like tmap_json_parse(), but it supplies missing commas, and then sets *@repair to a sentence that says where. Arrays
 * of numbers are left unread, for tmap_loose_json_dup_numbers(). */
TmapJson *tmap_loose_json_parse (GBytes *bytes, char **repair, GError **error);

/* The text between the brackets of @array, which was parsed from @bytes. NULL unless it is an array of numbers. */
GBytes *tmap_loose_json_dup_numbers (GBytes *bytes, const TmapJson *array);
