/* The maps seen in chat: a file for each in one folder, which several clients may share, and an index in memory. A
 * record is lent until the next call that loads or saves another; keep its id instead. When the disk fails, records
 * live on in memory. */
#pragma once

#include "base/files.h"
#include "plugin/core/host/client.h"
#include "plugin/core/store/record.h"

typedef struct TmapStore TmapStore;

/* Touches no file. A NULL @folder is the user's. */
TmapStore *tmap_store_new (const char *folder);
void tmap_store_free (TmapStore *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapStore, tmap_store_free)

/* Hold this from getting a record until it is saved. It never waits: NULL if it cannot be had at once, or is held here
 * already, and work goes on without it. */
TmapLock *tmap_store_lock (TmapStore *store);

/* The same for work that can be put off: sets *@is_busy if another client has the lock. */
TmapLock *tmap_store_try_lock (TmapStore *store, gboolean *is_busy);

/* The record as it is on disk now, with its body. */
TmapRecord *tmap_store_get (TmapStore *store, const char *id, GError **error);

/* The same by key, or NULL. */
TmapRecord *tmap_store_find (TmapStore *store, TmapMapKey key);

/* A record with a new id and @tag. Save it next. */
TmapRecord *tmap_store_add (TmapStore *store, TmapMapKey key, const TmapTag *tag, GError **error);

/* Writes @record as the newest, and evicts others if there are too many. */
void tmap_store_save (TmapStore *store, TmapRecord *record);

/* The same, but it keeps its place among the others. */
void tmap_store_amend (TmapStore *store, TmapRecord *record);

/* Tries again to write the records that could not be written. */
void tmap_store_retry (TmapStore *store);

/* Every record, newest first, perhaps without bodies. They stay valid until the store is next called. */
GPtrArray *tmap_store_list (TmapStore *store);

/* The ids of those that pass @test, to be got one by one. */
GPtrArray *tmap_store_list_ids (TmapStore *store, gboolean (*test) (const TmapRecord *record, gconstpointer data),
                                gconstpointer data);
GPtrArray *tmap_store_list_own_ids (TmapStore *store, TmapPlace place);

/* Learns of the maps that other clients have added. */
void tmap_store_catch_up (TmapStore *store);

/* The record of @id as it is in memory, perhaps without a body; or NULL. Touches no file. */
TmapRecord *tmap_store_peek (const TmapStore *store, const char *id);

/* The same for every record, in no order. */
GPtrArray *tmap_store_peek_all (const TmapStore *store);

/* The ids of the maps in memory that are called @name in @place. */
GPtrArray *tmap_store_peek_named (const TmapStore *store, TmapPlace place, const char *name);

/* Two of the user's clients may share the store, one as a table's owner and one as a player, and each then has its own
 * record of it. Says whether @record is that of the other, by the nick of the @client that was given. */
void tmap_store_set_client (TmapStore *store, const TmapClient *client);
gboolean tmap_store_is_for_other_client (const TmapStore *store, const TmapRecord *record);

/* The ids of the records that @is_affected by a change of nick. Each has to be read and written while the client waits,
 * so past TMAP_MAX_RENAMED_CELLS the older ones are left out. */
typedef gboolean (*TmapRecordTest) (const TmapRecord *record, const char *nick);
GPtrArray *tmap_store_list_renamed (TmapStore *store, const char *network, const char *nick,
                                    TmapRecordTest is_affected);

/* Follows a nick as a sender and as the name of a private conversation. */
void tmap_store_rename (TmapStore *store, const char *network, const char *old_nick, const char *new_nick);

typedef enum
{
  TMAP_NEWS_MAP, /* it was posted */
  TMAP_NEWS_TOKENS,
  TMAP_NEWS_FOG,
  TMAP_NEWS_PING,
  TMAP_NEWS_CONSENT, /* what it may download, or what stands in for that */
} TmapNewsKind;

/* "This map changed": the one way in which a room reaches those that come after it. */
typedef struct
{
  TmapNewsKind kind;
  TmapRecord *record; /* with its body. NULL for consent that may concern any map */
  gboolean is_new;    /* not a replay, nor something that another client had stored already */
  TmapRect pinged;
  const struct TmapUpdate *update; /* the line that it came in, or NULL */
  const char *player;              /* who sent that, unless it was the owner */
} TmapNews;

/* It may be called while a line is being received, and must not load another record while it has one. */
typedef void (*TmapListener) (gpointer data, const TmapNews *news);

void tmap_store_listen (TmapStore *store, TmapListener listener, gpointer data);
void tmap_store_announce (TmapStore *store, TmapNews news);

/* Something that the user should be told about the files, or NULL. A lasting fault is given once. */
char *tmap_store_take_problem (TmapStore *store);
gboolean tmap_store_has_problem (const TmapStore *store);
