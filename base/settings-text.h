/* The settings file as people type it: names in any case and with any dashes, a colon or a space for the '=', quotes,
 * remarks after a value, and settings under the wrong heading or none. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *group, *key;
  gboolean is_movable; /* it counts under any heading */
  gboolean is_word;    /* its value holds no '#' or ';', so they start a remark */
  int line;            /* where it was last found, from 1 */
} TmapIniKey;

/* The first line that names no key. */
typedef struct
{
  int line; /* 0 if there is none */
  char *name;
} TmapIniStranger;

/* Whether the two differ only in letter case, dashes, underscores and spaces. */
gboolean tmap_ini_names_match (const char *a, const char *b);

/* @text as GKeyFile wants it, with the one spelling of each of @keys, whose lines are filled in. Other keys and all
 * remarks are kept. Fails on a line that is no heading, key or remark. */
char *tmap_ini_tidy (const char *text, TmapIniKey *keys, gsize n_keys, TmapIniStranger *stranger, GError **error);
