/* Reads the fields of one node as typed values. Each getter gives @fallback for a field that is absent or bad, and
 * tmap_fields_check() then reports the first bad one. */
#pragma once

#include "map/formats/tiled/node.h"

typedef struct
{
  const TmapNode *node;     /* or NULL, which has no fields */
  const TmapNode *defaults; /* has the fields that @node lacks, or is NULL */
  const char *bad_name;
  const char *expected; /* what that field should have held; NULL if it is a number past the limit */
} TmapFields;

const char *tmap_fields_get (const TmapFields *fields, const char *name);

/* The class, which some versions call the type. NULL if it is empty. */
const char *tmap_fields_get_class (const TmapFields *fields);

gboolean tmap_fields_get_flag (TmapFields *fields, const char *name, gboolean fallback);
double tmap_fields_get_number (TmapFields *fields, const char *name, double fallback);
double tmap_fields_get_opacity (TmapFields *fields);

/* A whole number within TMAP_MAX_COORDINATE; a size is not negative either. */
int tmap_fields_get_int (TmapFields *fields, const char *name, int fallback);
int tmap_fields_get_size (TmapFields *fields, const char *name, int fallback);

/* Any unsigned 32-bit number. */
guint32 tmap_fields_get_id (TmapFields *fields, const char *name, guint32 fallback);

/* Like Tiled, these two pass over a value that they do not know. @words ends with NULL; the fallback is the first. */
TmapColor tmap_fields_get_color (const TmapFields *fields, const char *name, TmapColor fallback);
int tmap_fields_get_choice (const TmapFields *fields, const char *name, const char *const *words);

/* The error does not say which node it is about. */
gboolean tmap_fields_check (const TmapFields *fields, GError **error);

/* Reads a finite number at *@text and moves past it. One too large to be a place in any picture is clamped. */
gboolean tmap_fields_scan_number (const char **text, double *number);
