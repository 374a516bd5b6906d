/* What keeps a new round from undoing a move. A table remembers the last line of earlier rounds for each token and
 * detail. If a player made it, and the table neither shows it nor has changed that thing since, it was undone, and the
 * owner makes it again. Entries are as in update.h; "*" stands for a player whose nick is not known. */
#pragma once

#include "table/update.h"

/* Whether @update states a token or a detail. */
gboolean tmap_past_concerns (const TmapUpdate *update);

/* The round is about to end. */
void tmap_past_keep (TmapTable *table);

/* The game has moved to other cells, so that no line of an earlier round can be made again. */
void tmap_past_close (TmapTable *table);

/* Takes a line of an earlier round from @sender (NULL: the owner). Returns whether it is later than any that is known.
 */
gboolean tmap_past_take (TmapTable *table, const TmapUpdate *update, const char *sender);

/* The entry for the same thing as @update, lent; or NULL. */
const char *tmap_past_find (const TmapTable *table, const TmapUpdate *update);

/* The entries that were undone: those of @nick, or with NULL anybody's. */
GPtrArray *tmap_past_list_undone (const TmapTable *table, const char *nick);
void tmap_past_forget (TmapTable *table, const char *nick);

/* The owner's line that makes the first of them again, or NULL. */
char *tmap_past_write_next (const TmapTable *table);

/* Counts those of @nick as made again in @table, so that their next move is later than the owner's line for it. */
void tmap_past_foresee (TmapTable *table, const char *nick);

/* The entries that the owner may lack: first those of @nick, and then other players'. */
GPtrArray *tmap_past_list_reports (const TmapTable *table, const char *nick);

/* Whether @nick has a token, or has had one that the owner may not know of. */
gboolean tmap_past_has_played (const TmapTable *table, const char *nick);

/* The nicks of those who have tokens. */
GStrv tmap_past_list_players (const TmapTable *table);
