/* The options that say how a map is read. Their one table serves the command line, `\tilemap post` and the attributes
 * of a link. Given options travel as a list of "name=value", in which locations are resolved. */
#pragma once

#include <glib.h>

typedef enum
{
  TMAP_OPTION_WORD,
  TMAP_OPTION_WORDS, /* in chat, the value runs on to the next option */
  TMAP_OPTION_FILES, /* a location; the option may be repeated */
  TMAP_OPTION_SHEET, /* a location, or the bare name of a built-in set */
} TmapOptionKind;

typedef struct
{
  const char *name;      /* typed after "--" */
  const char *attribute; /* in a tag with `src` */
  TmapOptionKind kind;
  const char *placeholder, *help;
  gboolean needs_link; /* it is for a format that no tag can hold, and so for no file that can be posted */
  /* If set, it is what the option is for, and a map whose format does not list the option gets a warning. */
  const char *only_for;
  /* If set, refuses a bad value as it is typed; that of a link is left to the reader. The message goes on from "--NAME
   * is 'VALUE'; ". */
  gboolean (*check) (const char *value, GError **error);
} TmapOption;

/* Ended by a row with no name. */
extern const TmapOption tmap_options[];

static inline gboolean
tmap_option_is_location (const TmapOption *option)
{
  return option->kind == TMAP_OPTION_FILES || option->kind == TMAP_OPTION_SHEET;
}

/* The row called @name, or NULL. */
const TmapOption *tmap_option_find (const char *name);

/* Adds to *@options, which may be NULL, what the user has @typed. A bad value is TMAP_ERROR_USAGE. */
gboolean tmap_options_add_typed (GStrv *options, const TmapOption *option, const char *typed, GError **error);

/* The same for a @value that is neither checked nor resolved. */
void tmap_options_add (GStrv *options, const TmapOption *option, const char *value);

/* The value of @name in @options, which may be NULL; or of its repetition at @index. NULL if it is not given. */
const char *tmap_options_get_nth (const char *const *options, const char *name, guint index);

static inline const char *
tmap_options_get (const char *const *options, const char *name)
{
  return tmap_options_get_nth (options, name, 0);
}
