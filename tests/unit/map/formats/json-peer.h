/* Holds the parser equal to jansson. */
#pragma once

#include "base/error.h"
#include "map/formats/json.h"

#include <string.h>

static inline gboolean
is_same_json (const TmapJson *ours, json_t *theirs)
{
  gboolean same = tmap_json_count_items (ours) == json_array_size (theirs)
                  && tmap_json_count_members (ours) == json_object_size (theirs)
                  && tmap_json_is (ours, TMAP_JSON_ARRAY) == json_is_array (theirs)
                  && tmap_json_is (ours, TMAP_JSON_NULL) == json_is_null (theirs)
                  && tmap_json_is (ours, TMAP_JSON_TRUE) == json_is_true (theirs)
                  && tmap_json_is (ours, TMAP_JSON_FALSE) == json_is_false (theirs)
                  && tmap_json_is_number (ours) == json_is_number (theirs)
                  && tmap_json_to_real (ours) == json_number_value (theirs)
                  && tmap_json_count_bytes (ours) == json_string_length (theirs)
                  && (!json_is_string (theirs)
                      || memcmp (tmap_json_to_text (ours), json_string_value (theirs), ours->size + 1) == 0);
  for (gsize i = 0; same && i < json_array_size (theirs); i++)
    same = is_same_json (tmap_json_get_item (ours, i), json_array_get (theirs, i));
  void *next = json_object_iter (theirs);
  for (gsize i = 0; same && next != NULL; i++, next = json_object_iter_next (theirs, next))
    same = tmap_json_get_member (ours, i, &(const char *){ NULL }) == tmap_json_get (ours, json_object_iter_key (next))
           && is_same_json (tmap_json_get (ours, json_object_iter_key (next)), json_object_iter_value (next));
  return same;
}

/* Whether both refuse @text, or both read the same from it and from what ours writes back. */
static inline gboolean
agrees_with_jansson (const char *text, gsize length)
{
  const size_t flags = JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL;
  g_autoptr (GError) error = NULL;
  g_autoptr (TmapJson) ours = tmap_json_parse (text, length, &error);
  json_error_t failure;
  g_autoptr (json_t) theirs = json_loadb (text, length, flags, &failure);
  /* jansson steps over some NULs, and refuses a byte-order mark, and NULs in names. */
  if (ours == NULL)
    return theirs == NULL || error->code == TMAP_ERROR_LIMIT || memchr (text, '\0', length) != NULL;
  if (theirs == NULL)
    return *text == '\xef' || json_error_code (&failure) == json_error_null_byte_in_key;
  g_autoptr (GString) written = g_string_new (NULL);
  tmap_json_append (written, ours, length % 2 == 1);
  g_autoptr (json_t) again = json_loads (written->str, flags, NULL);
  return is_same_json (ours, theirs) && json_equal (theirs, again);
}
