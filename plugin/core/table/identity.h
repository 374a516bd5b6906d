/* Keeps a table with its owner when a nick alone would not: after a reconnect under another one, or a change that was
 * missed. */
#pragma once

#include "plugin/core/host/client.h"
#include "plugin/core/store/store.h"
#include "table/update.h"

/* Whether @nick is one that services force on a connection, as NickServ's REGAIN does on a dead one. Nothing follows
 * its bearer to it. */
gboolean tmap_identity_is_forced (const char *nick);

/* Notes in @record, which is to be saved, who its sender is, as far as the client knows. */
void tmap_identity_note (TmapClient *client, TmapRecord *record);
gboolean tmap_identity_is_known (const TmapRecord *record);

/* The sender of @line speaks as the owner of a table called @title, in @round. If they have none, and are the same
 * person as the owner of one that is at most a round further on, that one becomes theirs. */
void tmap_identity_follow (TmapClient *client, TmapStore *store, const TmapLine *line, TmapTitle title, guint32 round);

/* If @record is the user's own under an earlier nick, gives it their present one and returns TRUE. Unless they @insist,
 * it is left alone if its owner has been heard here, as another client that shares the store. */
gboolean tmap_identity_reclaim (TmapClient *client, TmapStore *store, TmapRecord *record, gboolean insist);

/* @nick, which @sender has named, as it is called here. Across a bridge their "ann" is our "ann<relay>", and their
 * "bob<relay>" is our "bob". */
char *tmap_identity_dup_local (const char *nick, const char *sender);
