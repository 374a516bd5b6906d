/* A table in a key file, as the group [table]. Its tag is kept elsewhere. */
#pragma once

#include "table/table.h"

#define TMAP_TABLE_GROUP "table"

/* Leaves alone any keys that are not its own. */
void tmap_table_save (const TmapTable *table, GKeyFile *file);

/* The table on @tag; an unused one if @file has none. */
TmapTable *tmap_table_load (const TmapTag *tag, GKeyFile *file, GError **error);

/* The same as text, for a message. */
char *tmap_table_encode (const TmapTable *table);
TmapTable *tmap_table_decode (const char *tag_text, const char *text, GError **error);
