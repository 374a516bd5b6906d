/* What a plugin and its viewer say to each other. Each request carries all that is known of its map, so that the viewer
 * can be killed and started again at any time. */
#pragma once

#include "base/shapes.h"

typedef enum
{
  /* From the plugin. OPEN, UPDATE, PREVIEW, SAVE and EDIT carry the fields under "a map" and "downloads". */
  TMAP_MESSAGE_OPEN,    /* show the map's window, or raise it */
  TMAP_MESSAGE_UPDATE,  /* the map or its consent changed: its window, if open, follows without taking focus */
  TMAP_MESSAGE_PREVIEW, /* fit the map into .size, as raw pixels or with .png; answered by REPLY */
  TMAP_MESSAGE_SAVE,    /* write the map's picture to .path; answered by REPLY */
  TMAP_MESSAGE_EDIT,    /* open the editor on .tag, or with none on a new map called .name */
  TMAP_MESSAGE_COMPOSE, /* make the shortest postable tag of the file .path, with .tiles; answered by REPLY with .tag,
                           and with .name unless the map is named after its file */
  TMAP_MESSAGE_HOSTS,   /* the user's .allowed and .local changed, for the editors */
  TMAP_MESSAGE_PING,    /* answered by an empty REPLY, to show that the viewer is alive */

  /* From the viewer. */
  TMAP_MESSAGE_REPLY,   /* to the request with this .serial */
  TMAP_MESSAGE_CLOSED,  /* the window of .id is gone */
  TMAP_MESSAGE_CONSENT, /* the user allowed .origin for .id: once, or with .always */
  TMAP_MESSAGE_SHEET,   /* the user chose the file .path to stand in for the URL .tiles, in the window of .id */
  TMAP_MESSAGE_POST,    /* the user pressed Post: send .tag to .network and .channel; answered by REPLY */

  /* At a shared table. */
  TMAP_MESSAGE_TABLE, /* from the plugin: as UPDATE, but only the tokens or the fog changed. Any .area was pinged */
  TMAP_MESSAGE_PLAY,  /* from the viewer: the user did .action at the table of .id; answered by REPLY */
  TMAP_MESSAGE_LOOK,  /* from the editor: answered by REPLY, with the .tag and .table of any game on the user's map
                         .name in .network and .channel, and with .line_bytes */
  TMAP_MESSAGE_STALE, /* from the plugin: one of the user's own maps or tables changed, so editors should LOOK again */

  TMAP_N_MESSAGE_KINDS
} TmapMessageKind;

typedef enum
{
  TMAP_OUTCOME_DONE,
  TMAP_OUTCOME_FAILED,        /* .text says why */
  TMAP_OUTCOME_NEEDS_CONSENT, /* for .origin */
  TMAP_OUTCOME_NEEDS_TRUST,   /* .origin is a local address, which only typing `trust` opens */
  TMAP_OUTCOME_NO_DISPLAY,    /* a window cannot be shown; .text says why */
} TmapOutcome;

/* Fill in what the kind uses, with designated initialisers. The rest is NULL or 0. */
typedef struct
{
  guint32 kind;    /* a TmapMessageKind */
  guint32 serial;  /* chosen by whoever asks; a request with 0 gets no REPLY */
  guint32 outcome; /* a TmapOutcome, in a REPLY. OPEN and EDIT are answered too */

  /* A map. */
  const char *id;
  guint32 revision;
  const char *tag; /* one whole tag */
  const char *name;
  const char *sender;
  const char *network;
  const char *channel;
  gboolean own;       /* the user sent it */
  guint32 line_bytes; /* how much text fits one chat line there, so that the editor can count lines */

  /* The table on that map, if anyone has played on it. */
  const char *table;  /* from tmap_table_encode() */
  const char *secret; /* for the owner's window: the tag with its covered cells */
  gboolean fog;       /* in POST and COMPOSE: the map is to be under fog */

  /* A play, as in TmapPlay. */
  guint32 action; /* a TmapUpdateKind */
  TmapRect area;
  GBytes *mask;
  const char *token, *token_origin;

  /* Downloads. */
  const char *proxy;            /* "" for none, a URL such as "socks5h://host:1080", or NULL: unknown, so no download */
  const char *const *allowed;   /* host patterns with consent, remembered or for this map */
  const char *const *local;     /* host patterns that may be local addresses */
  const char *const *stand_ins; /* URL, location, URL, location, ... */

  const char *path;
  const char *tiles;
  const char *origin;
  const char *text; /* for the user; in a REPLY that is DONE, any warnings */
  gboolean always;
  gboolean png;
  TmapSize size;  /* in pixels. In a preview's REPLY, that of .pixels */
  TmapSize cells; /* in a preview's REPLY, the map's size */
  GBytes *pixels; /* a PNG, or R, G, B, A bytes row by row, not premultiplied */
} TmapMessage;

GBytes *tmap_message_encode (const TmapMessage *message);

/* Refuses bytes from another version of the link. Free the result with tmap_message_free(). */
TmapMessage *tmap_message_decode (GBytes *bytes, GError **error);
TmapMessage *tmap_message_dup (const TmapMessage *message);
void tmap_message_free (TmapMessage *message);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapMessage, tmap_message_free)
