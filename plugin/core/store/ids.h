/* Hands out map ids such as "7kq2": a digit, a letter, then letters and digits, without those that look alike. An id
 * cannot be taken for a word or a cell, and those given in a row differ widely, so that a slip seldom names another
 * map. Every client that uses the folder draws from the same sequence. */
#pragma once

#include <glib.h>

#define TMAP_ID_BYTES 16

typedef struct TmapIds TmapIds;

TmapIds *tmap_ids_new (const char *folder);
void tmap_ids_free (TmapIds *ids);

/* Whether @text has the shape of an id, and so is safe in a file's name. */
gboolean tmap_id_is_valid (const char *text);

/* An id that has never been given. If the sequence cannot be used, sets @error and still gives one: long and random. */
char *tmap_ids_take (TmapIds *ids, GError **error);

/* The ids that other clients have taken since the last call, and the one before them; or NULL if they are unknown or
 * more than @most. */
GStrv tmap_ids_catch_up (TmapIds *ids, guint most);
