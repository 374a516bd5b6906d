/* What the table's texts are made of. */
#pragma once

#include <glib.h>

/* @size bytes as one word: Base64 of raw deflate. */
char *tmap_pack (gconstpointer data, gsize size);

/* The reverse, with a NUL after the bytes. Refuses more than @most of them. */
gpointer tmap_unpack (const char *word, gsize most, gsize *size, GError **error);

/* The same for exactly @n_cells bytes, each of which is 0 or 1. */
guint8 *tmap_unpack_mask (const char *word, gsize n_cells, GError **error);

/* The whole match of @pattern in @text and then each of its groups, with "" for an unused one; or NULL. */
GStrv tmap_pack_match (const GRegex *pattern, const char *text);
