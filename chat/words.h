/* Splits a typed command into words, more forgivingly than a shell: people type "Bob's map.txt" as it is. */
#pragma once

#include <glib.h>

/* Spaces part words, unless they follow a backslash or are within quotes. A quote counts only at the start of a word,
 * and only if the same one ends a word later on. */
GStrv tmap_words_split (const char *text);
