/* The owner's whole maps, from when they are posted until their tags come back and they can be stored. */
#pragma once

#include "plugin/core/store/table-record.h"

/* The user's own map, with its covered cells, on its way out as the tag that begins a round. */
typedef struct
{
  TmapPlace place;
  guint32 round;
  TmapTag *map;
  TmapMark source;     /* of the file's path, or "" */
  gboolean is_shifted; /* the game moves to other cells of it */
  TmapTable *hidden;   /* a table whose private part comes with it, or NULL */
} TmapSecret;

/* Of TmapSecret, oldest first. It starts zeroed. */
typedef GQueue TmapSecrets;

void tmap_secrets_clear (TmapSecrets *secrets);

/* Copies @secret. */
void tmap_secrets_expect (TmapSecrets *secrets, const TmapSecret *secret);
const TmapSecret *tmap_secrets_find (const TmapSecrets *secrets, TmapPlace place, const char *name, guint32 round);

/* The user's own @tag has come back and made @table: keeps its covered cells, if it has any, in @record. */
void tmap_secrets_keep (TmapSecrets *secrets, TmapRecord *record, const TmapTable *table, const TmapTag *tag);

void tmap_secrets_rename (TmapSecrets *secrets, const char *network, const char *old_nick, const char *new_nick);
