/* What the web module, the only part that listens on a socket, offers the rest of the program. It runs in GLib's
 * default main context. */
#pragma once

#include "viewer/load/load.h"

/* A map to show at the link that ends in .key. Everything is lent. */
typedef struct
{
  const char *key;
  TmapSource source;        /* a file is drawn again whenever it is saved */
  const char *name;         /* or NULL for the map's own */
  const char *tag, *table;  /* as in TmapChatMap, if anyone has played on it */
  const char *guest_secret; /* that guests' passes are made with; NULL if they may not move */
} TmapSharedMap;

typedef struct
{
  const char *key, *nick;
  const char *token;
  TmapCell cell;
} TmapGuestMove;

typedef struct
{
  /* A revision of the map at @key is on its page, or has a @failure. Revisions that were overtaken are not told. */
  void (*shown) (const char *key, const TmapLoadStatus *failure);
  /* Returns the number that the module's answer() is later called with. NULL if no map has guests. */
  guint32 (*move) (const TmapGuestMove *move);
} TmapWebOwner;

/* Exported as tmap_module_web. */
typedef struct
{
  /* Listens on @address ("ADDRESS:PORT", where port 0 is any), in place of any earlier one. @url is where the public
   * reaches it, or NULL if that is there. Returns what a key is appended to, lent until the next call. */
  const char *(*listen) (const char *address, const char *url, const TmapWebOwner *owner, GError **error);
  void (*show) (const TmapSharedMap *map);
  /* With the last map it stops listening. */
  void (*withdraw) (const char *key);
  /* @refusal is NULL if the move was made. */
  void (*answer) (guint32 number, const char *refusal);
} TmapWebModule;
