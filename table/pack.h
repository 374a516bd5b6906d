/* What the table's texts and lists are made of. */
#pragma once

#include <glib.h>

/* @size bytes as one word: Base64 of raw deflate. */
char *tmap_pack (gconstpointer data, gsize size);

/* The reverse, with a NUL after the bytes. Refuses more than @most of them. */
gpointer tmap_unpack (const char *word, gsize most, gsize *size, GError **error);

/* The same for exactly @n_cells bytes, each of which is 0 or 1. */
guint8 *tmap_unpack_mask (const char *word, gsize n_cells, GError **error);

/* The same for lines of text, of which there are none in a NULL @word. Errors call them @plural. */
GStrv tmap_unpack_rows (const char *word, guint most_rows, gsize row_bytes, const char *plural, GError **error);

/* In an array that is in the order of @compare: the element that is the same as @like, or NULL; and adding @element, in
 * place of any that is the same. */
gpointer tmap_sorted_find (GArray *array, gconstpointer like, GCompareFunc compare);
void tmap_sorted_put (GArray *array, gconstpointer element, GCompareFunc compare);

/* Each moves *@text past what it names, if that is there. */
gboolean tmap_take_text (const char **text, const char *expected);
gboolean tmap_take_number (const char **text, gsize most_digits, guint64 *number);
