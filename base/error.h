/* The one error domain. A message is one line, in lower case, that says what was found and what was expected. */
#pragma once

#include <glib.h>

#define TMAP_ERROR (tmap_error_quark ())

typedef enum
{
  TMAP_ERROR_INVALID,   /* bad input */
  TMAP_ERROR_LIMIT,     /* past one of base/limits.h: fatal to the whole map, even in a file that it only refers to */
  TMAP_ERROR_IO,        /* a file, a process or a download failed */
  TMAP_ERROR_CONSENT,   /* a download needs the user's consent */
  TMAP_ERROR_ADDRESS,   /* a download would go to a local address */
  TMAP_ERROR_PENDING,   /* a file has not arrived yet */
  TMAP_ERROR_CANCELLED, /* the user stopped it */
  TMAP_ERROR_USAGE,     /* a command was given wrongly */
} TmapErrorCode;

GQuark tmap_error_quark (void);

/* Sets @error and returns FALSE, so that a check and its refusal fit one statement. */
gboolean tmap_fail (GError **error, TmapErrorCode code, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* The same for functions that return a pointer: returns NULL. */
gpointer tmap_fail_null (GError **error, TmapErrorCode code, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* The analyzer sees one file at a time, and would follow paths on which these succeed. */
#ifdef __clang_analyzer__
#define tmap_fail(...) (tmap_fail (__VA_ARGS__), FALSE)
#define tmap_fail_null(...) (tmap_fail_null (__VA_ARGS__), NULL)
#endif
