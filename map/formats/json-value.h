/* The values of parsed JSON. They never change, and last as long as their root. Every function takes NULL, or a value
 * of the wrong kind, and then gives NULL, FALSE or 0. */
#pragma once

#include <glib.h>

typedef enum
{
  TMAP_JSON_NULL,
  TMAP_JSON_FALSE,
  TMAP_JSON_TRUE,
  TMAP_JSON_INTEGER, /* has no point or exponent, and fits 64 bits */
  TMAP_JSON_REAL,
  TMAP_JSON_STRING,
  TMAP_JSON_ARRAY,
  TMAP_JSON_OBJECT,
} TmapJsonKind;

typedef struct TmapJson TmapJson;

/* The fields are for the parser and for inlining. */
struct TmapJson
{
  guint8 kind;
  guint8 index_bits; /* if not 0, the value before an object's items holds a hash table of that size */
  guint32 size;      /* in bytes of text, items or members */
  union
  {
    const char *text;      /* a string's, with a NUL; a number's as it was written, without */
    const TmapJson *items; /* an object's are name, value, name, value; no name comes twice */
    const guint32 *index;  /* of 1 + a member's position */
  };
};

static inline gboolean
tmap_json_is (const TmapJson *value, TmapJsonKind kind)
{
  return value != NULL && value->kind == kind;
}

static inline gboolean
tmap_json_is_number (const TmapJson *value)
{
  return tmap_json_is (value, TMAP_JSON_INTEGER) || tmap_json_is (value, TMAP_JSON_REAL);
}

static inline gboolean
tmap_json_is_boolean (const TmapJson *value)
{
  return tmap_json_is (value, TMAP_JSON_TRUE) || tmap_json_is (value, TMAP_JSON_FALSE);
}

/* UTF-8, which may hold NULs. */
static inline const char *
tmap_json_to_text (const TmapJson *string)
{
  return string != NULL && string->kind == TMAP_JSON_STRING ? string->text : NULL;
}

static inline gsize
tmap_json_count_bytes (const TmapJson *string)
{
  return string != NULL && string->kind == TMAP_JSON_STRING ? string->size : 0;
}

static inline gsize
tmap_json_count_items (const TmapJson *array)
{
  return array != NULL && array->kind == TMAP_JSON_ARRAY ? array->size : 0;
}

static inline const TmapJson *
tmap_json_get_item (const TmapJson *array, gsize position)
{
  return array != NULL && position < tmap_json_count_items (array) ? &array->items[position] : NULL;
}

static inline gsize
tmap_json_count_members (const TmapJson *object)
{
  return object != NULL && object->kind == TMAP_JSON_OBJECT ? object->size : 0;
}

/* The value of the member at @position, whose name is put in *@name. */
static inline const TmapJson *
tmap_json_get_member (const TmapJson *object, gsize position, const char **name)
{
  if (object == NULL || position >= tmap_json_count_members (object))
    return NULL;
  *name = object->items[2 * position].text;
  return &object->items[2 * position + 1];
}

#define TMAP_JSON_FOREACH(object, name, value)                                                                         \
  for (gsize position_ = 0; ((value) = tmap_json_get_member (object, position_, &(name))) != NULL; position_++)

const TmapJson *tmap_json_get (const TmapJson *object, const char *name);

double tmap_json_to_real (const TmapJson *number);
gint64 tmap_json_to_integer (const TmapJson *integer);

/* These give @otherwise for what is absent or of another kind. A number is kept within TMAP_MAX_COORDINATE of 0. */
double tmap_json_to_number (const TmapJson *value, double otherwise);
double tmap_json_get_number (const TmapJson *object, const char *name, double otherwise);
const char *tmap_json_get_text (const TmapJson *object, const char *name, const char *otherwise);

/* Appends @value as JSON on one line. With @is_spaced, a space follows each comma and colon. */
void tmap_json_append (GString *text, const TmapJson *value, gboolean is_spaced);

/* For the parser: the place of @name in @index, which is 0 if none of @items is called that. */
gsize tmap_json_find_place (const guint32 *index, int index_bits, const TmapJson *items, const char *name);
