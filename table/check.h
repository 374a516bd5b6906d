/* The lines with which clients compare their tables: "[table Cave #1.4+0] check DIGEST DATA". The data holds lines
 * that the others may have missed, each as an entry. */
#pragma once

#include "table/take.h"

#define TMAP_DIGEST_CHARS 8

typedef struct
{
  char text[TMAP_DIGEST_CHARS + 1];
} TmapDigest;

/* The same for tables whose players see the same and can do the same. It depends on nothing that is private. */
TmapDigest tmap_check_digest (const TmapTable *table);

/* Whether @table has all that the sender of @check has counted, and more. */
gboolean tmap_check_is_ahead (const TmapTable *table, const TmapUpdate *check);

/* @table has been found the same as the owner's, so nothing is missing from it. */
void tmap_check_agree (TmapTable *table);

/* A line of @kind about @table, from a player if the nick of its @owner is given. It holds as many of the first
 * @entries as fit in @line_bytes, and *@n_fitting is their number. */
char *tmap_check_write (const TmapTable *table, TmapUpdateKind kind, const char *owner, const GPtrArray *entries,
                        gsize line_bytes, guint *n_fitting);

/* The entries of such a line, or NULL if it is damaged. */
GStrv tmap_check_read (const TmapUpdate *update, TmapDigest *digest);
