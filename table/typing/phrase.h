/* A command's words as people type them, with its options taken out and its commas found. */
#pragma once

#include "table/play.h"

typedef struct
{
  const char *text;
  gboolean has_comma; /* after it */
} TmapWord;

/* Some words in a row, lent by a TmapTyped. */
typedef struct
{
  const TmapWord *words;
  int length;
} TmapPhrase;

typedef enum
{
  TMAP_TAKES_ART = 1 << 0,
  TMAP_TAKES_COUNT = 1 << 1,
  TMAP_TAKES_SECRECY = 1 << 2, /* --hidden and --shown */
  TMAP_TAKES_BAR = 1 << 3,
  TMAP_TAKES_SIGNS = 1 << 4, /* a word may start with a minus sign */
  TMAP_TAKES_PROSE = 1 << 5, /* commas are only text */
} TmapTakes;

typedef struct
{
  GArray *words; /* of TmapWord */
  GStringChunk *texts;
  TmapPlay options; /* its .figure, .number and .secrecy */
} TmapTyped;

/* @typed starts zeroed, and needs clearing. A word that looks like a mistyped option is an error. */
gboolean tmap_typed_read (const char *const *words, TmapTakes takes, TmapTyped *typed, GError **error);
void tmap_typed_clear (TmapTyped *typed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TmapTyped, tmap_typed_clear)

static inline TmapPhrase
tmap_typed_get_phrase (const TmapTyped *typed)
{
  return (TmapPhrase){ (const TmapWord *) (gconstpointer) typed->words->data, (int) typed->words->len };
}

/* The words of @phrase as one text, without a last comma, lent by @typed; NULL if there are none. */
const char *tmap_typed_join (const TmapTyped *typed, TmapPhrase phrase);

/* The word at @index, which counts from the end if it is negative; "" if there is none. */
const char *tmap_phrase_get (TmapPhrase phrase, int index);

/* Whether that word is one of @choices, which have spaces between them, in any letter case. */
gboolean tmap_phrase_has (TmapPhrase phrase, int index, const char *choices);

/* The words from @first up to @end. */
static inline TmapPhrase
tmap_phrase_cut (TmapPhrase phrase, int first, int end)
{
  return first < MIN (end, phrase.length) ? (TmapPhrase){ phrase.words + first, MIN (end, phrase.length) - first }
                                          : (TmapPhrase){ 0 };
}

/* Takes the words up to the next comma from *@rest. */
TmapPhrase tmap_phrase_take_part (TmapPhrase *rest);

/* "b2". A word such as "guard2" is left to be a name. */
gboolean tmap_word_parse_cell (const char *word, TmapRect *cell);
gboolean tmap_word_parse_number (const char *word, int *number);

/* "b2", "a5:c6", "a5-c6", "a5 c6" or "a5 to c6". */
gboolean tmap_phrase_parse_area (TmapPhrase phrase, TmapRect *area);
