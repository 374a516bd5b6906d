/* Sends the user's lines at a pace that servers accept. This is the only place where the core sends anything. */
#pragma once

#include "plugin/core/host/client.h"
#include "plugin/core/store/store.h"

typedef struct TmapOutbox TmapOutbox;

/* @joiner holds the echoes of a post's first lines. When the lines that are on their way to a table change, that is
 * announced in @store, as news that is not new. */
TmapOutbox *tmap_outbox_new (TmapClient *client, TmapStore *store, TmapJoiner *joiner);

/* Says what is left unsent. */
void tmap_outbox_free (TmapOutbox *outbox);

/* The longest text that no client or server cuts again in @place. Usual nicks and channels all give the same number. */
gsize tmap_outbox_get_line_bytes (const TmapOutbox *outbox, TmapPlace place);

/* Fails unless @place is a conversation on a connected server. */
gboolean tmap_outbox_check_place (const TmapOutbox *outbox, TmapPlace place, GError **error);

/* Queues @lines, called @name in messages. Unless @is_confirmed, more than the setting allows wait for
 * tmap_outbox_confirm(), in place of any that were waiting. */
gboolean tmap_outbox_add (TmapOutbox *outbox, TmapPlace place, const char *name, const char *const *lines,
                          gboolean is_confirmed, GError **error);

/* Both fail if there is nothing to act on. @place is where the user asked. */
gboolean tmap_outbox_confirm (TmapOutbox *outbox, TmapPlace place, GError **error);
gboolean tmap_outbox_cancel (TmapOutbox *outbox, TmapPlace place, GError **error);

/* The lines (each a lent GStrv) of the posts called @name in @place whose echo is still to come, oldest first. One
 * that has not been confirmed is not among them. */
GPtrArray *tmap_outbox_list_posts (const TmapOutbox *outbox, TmapPlace place, const char *name);
gboolean tmap_outbox_awaits_confirming (const TmapOutbox *outbox, TmapPlace place, const char *name);

/* The name of the last map that is on its way to @place, or NULL. */
const char *tmap_outbox_get_coming_map (const TmapOutbox *outbox, TmapPlace place);

/* Notes a line of the user's own that the client shows: the echo of one that was sent, or talk, which the server also
 * counts. Returns the name of its post if the client shows it as it sends it, with no word from the server. */
const char *tmap_outbox_hear (TmapOutbox *outbox, const TmapLine *line);

/* Whether the client shows the user's lines only when the server has sent them back, as far as is known. */
gboolean tmap_outbox_awaits_echoes (const TmapOutbox *outbox);

/* Gives each post that was sent but whose echo is overdue at @now_ms to @assume, which is to act as if it had come.
 * Whether or not the others got it, the user's table must hold it: later lines were made on top of it. */
typedef void (*TmapAssume) (gpointer data, TmapPlace place, const char *name, const char *nick, GStrv lines);
void tmap_outbox_give_up_echoes (TmapOutbox *outbox, gint64 now_ms, TmapAssume assume, gpointer data);

/* The server has refused a line for @place. Stops all that waits for it, and returns whether an echo was awaited. */
gboolean tmap_outbox_refuse (TmapOutbox *outbox, TmapPlace place);

/* Those that wait to be sent. */
guint tmap_outbox_count_posts (const TmapOutbox *outbox);

/* Whether nothing waits to be sent or to come back. */
gboolean tmap_outbox_is_idle (const TmapOutbox *outbox);

/* Whether any line has gone out. */
gboolean tmap_outbox_has_sent (const TmapOutbox *outbox);

void tmap_outbox_rename (TmapOutbox *outbox, const char *network, const char *old_nick, const char *new_nick);

gint64 tmap_outbox_get_deadline (const TmapOutbox *outbox);
void tmap_outbox_tick (TmapOutbox *outbox);
