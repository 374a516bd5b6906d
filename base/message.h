/* What a plugin and its viewer say to each other. Each request carries all that is known of its map, so that the viewer
 * can be killed and started again at any time. A kind of message is a name, a struct and a member of the union here,
 * and a row in message.c. Text is never NULL on arrival unless its comment says that it may be. */
#pragma once

#include "base/shapes.h"

typedef enum
{
  /* Answers, either way. Any request may get FAILED in place of its own. */
  TMAP_MESSAGE_DONE,
  TMAP_MESSAGE_FAILED,
  TMAP_MESSAGE_PICTURE,
  TMAP_MESSAGE_COMPOSED,
  TMAP_MESSAGE_COST,

  /* From the plugin. */
  TMAP_MESSAGE_OPEN,    /* show the map's window, or raise it */
  TMAP_MESSAGE_EDIT,    /* open the editor on .tag, or with none on a new map called .name */
  TMAP_MESSAGE_UPDATE,  /* the map's window, if open, follows without taking focus */
  TMAP_MESSAGE_PREVIEW, /* answered by PICTURE */
  TMAP_MESSAGE_SAVE,
  TMAP_MESSAGE_COMPOSE, /* make the shortest postable tag of a file; answered by COMPOSED */
  TMAP_MESSAGE_HOSTS,   /* the user's trusted hosts changed, for the editors */
  TMAP_MESSAGE_STALE,   /* one of the user's own maps or tables changed, so editors should ask for a PRICE again */
  TMAP_MESSAGE_PING,    /* the answer shows that the viewer is alive */

  /* From a window. */
  TMAP_MESSAGE_CLOSED,
  TMAP_MESSAGE_CONSENT,
  TMAP_MESSAGE_SHEET,
  TMAP_MESSAGE_POST,
  TMAP_MESSAGE_PRICE, /* what would this POST send? Answered by COST */
  TMAP_MESSAGE_PLAY,

  /* For people without the plugin. */
  TMAP_MESSAGE_SHARE, /* from the plugin: serve this revision as a page; answered by LINK */
  TMAP_MESSAGE_UNSHARE,
  TMAP_MESSAGE_UPLOAD, /* from the plugin; answered by LINK */
  TMAP_MESSAGE_LINK,
  TMAP_MESSAGE_GUEST_MOVE, /* from a page */

  TMAP_N_MESSAGE_KINDS
} TmapMessageKind;

/* Any of these may be NULL. */
typedef struct
{
  const char *proxy;            /* "" for none, a URL such as "socks5h://host:1080", or NULL: unknown, so no download */
  const char *const *allowed;   /* host patterns with consent, remembered or for this map */
  const char *const *local;     /* host patterns that may be local addresses */
  const char *const *stand_ins; /* URL, location, URL, location, ... */
} TmapDownloads;

/* A map from chat. For an editor on a new one, all but the conversation and the downloads may be NULL. */
typedef struct
{
  const char *id;
  guint32 revision;
  const char *tag;
  const char *name, *sender;
  const char *network, *channel;
  gboolean own;       /* the user sent it */
  const char *table;  /* from tmap_table_encode(); NULL if nobody has played on it */
  const char *secret; /* for the owner's window or editor: the tag with its covered cells; or NULL */
  TmapDownloads downloads;
} TmapChatMap;

typedef struct
{
  const char *warning; /* or NULL */
} TmapDoneAnswer;

typedef enum
{
  TMAP_FAILURE_OTHER,
  TMAP_FAILURE_NEEDS_CONSENT, /* for .origin */
  TMAP_FAILURE_NEEDS_TRUST,   /* .origin is a local address, which only typing `trust` opens */
  TMAP_FAILURE_NO_DISPLAY,
} TmapFailure;

typedef struct
{
  TmapFailure cause;
  const char *reason; /* for the user */
  const char *origin; /* or NULL */
  const char *sheet;  /* as in a picture */
} TmapFailedAnswer;

typedef struct
{
  GBytes *pixels; /* a PNG, or R, G, B, A bytes row by row, not premultiplied; or NULL */
  TmapSize size_px;
  GBytes *survey;    /* the map's outline, and its site if that was asked for: see map/survey.h. Or NULL */
  const char *sheet; /* the URL of the map's sheet if it names just one; or NULL */
  gboolean is_plan;  /* .pixels are then packed TmapBlocks, and .size_px is in characters */
} TmapPictureAnswer;

typedef struct
{
  const char *tag;
  gboolean is_named_by_file;
  const char *warning; /* or NULL */
  const char *whole;   /* the tag that fog would have been given, if that is another; or NULL */
} TmapComposedAnswer;

/* Packing a large tag tightly takes too long for a chat client, so the lines are left to be counted. */
typedef struct
{
  const char *tag; /* what would be sent, loosely packed */
  guint32 line_bytes;
  gboolean is_covered; /* the user's map of that name is under fog already */
} TmapCostAnswer;

typedef struct
{
  TmapChatMap map;
  gboolean is_table_only; /* the map and its consent are as they were */
  TmapRect pinged;        /* the cells to flash, or empty */
} TmapUpdateRequest;

typedef struct
{
  TmapChatMap map;
  TmapSize room_px;
  gboolean png;
  TmapSize fill_px;   /* a PNG is enlarged, by a whole factor, only as far as this */
  TmapSize unit_px;   /* a PNG is padded to whole numbers of this, unless it is 0 */
  TmapSize plan_room; /* in characters. If not 0, a plan is wanted where one suits the map */
  gboolean with_site; /* for a table on a link */
  gboolean for_owner; /* with all that is hidden */
} TmapPreviewRequest;

typedef struct
{
  TmapChatMap map;
  const char *path;
  gboolean rulers;
} TmapSaveRequest;

typedef struct
{
  const char *path;
  const char *const *options; /* as in TmapSource */
  gboolean fog;
} TmapComposeRequest;

typedef struct
{
  const char *origin;
  gboolean always; /* or only for this map */
} TmapConsentRequest;

/* The file at .path stands in for .url. */
typedef struct
{
  const char *url, *path;
} TmapSheetRequest;

typedef struct
{
  const char *network, *channel;
  const char *tag;
  gboolean fog;
} TmapPostRequest;

typedef struct
{
  GBytes *packed; /* from tmap_plays_pack(); or NULL */
} TmapPlayRequest;

typedef struct
{
  TmapChatMap map;
  const char *key; /* that ends its link */
  const char *listen;
  const char *url;          /* or NULL */
  const char *guest_secret; /* NULL if guests may not move */
} TmapShareRequest;

typedef struct
{
  const char *key;
} TmapUnshareRequest;

typedef struct
{
  TmapChatMap map;
  const char *url;
  const char *path; /* of a picture to send in place of the map's; or NULL */
} TmapUploadRequest;

typedef struct
{
  const char *url;
  const char *grid; /* as for --grid, if the name of an uploaded file gave one; or NULL */
} TmapLinkAnswer;

typedef struct
{
  const char *id, *nick, *token;
  TmapCell cell;
} TmapGuestMoveRequest;

/* Fill in the kind and its member, with designated initialisers. */
typedef struct
{
  TmapMessageKind kind;
  guint32 serial;     /* of a request, chosen by whoever asks; one with 0 gets no answer */
  guint32 answers;    /* of an answer: its request's serial */
  const char *map_id; /* from a window: the map that it shows, or NULL */
  union
  {
    TmapDoneAnswer done;
    TmapFailedAnswer failed;
    TmapPictureAnswer picture;
    TmapComposedAnswer composed;
    TmapCostAnswer cost;
    TmapChatMap open, edit;
    TmapUpdateRequest update;
    TmapPreviewRequest preview;
    TmapSaveRequest save;
    TmapComposeRequest compose;
    TmapDownloads hosts;
    TmapConsentRequest consent;
    TmapSheetRequest sheet;
    TmapPostRequest post, price;
    TmapShareRequest share;
    TmapUnshareRequest unshare;
    TmapUploadRequest upload;
    TmapLinkAnswer link;
    TmapGuestMoveRequest guest_move;
    TmapPlayRequest play;
  };
} TmapMessage;

static inline TmapMessage
tmap_message_fail (TmapFailure cause, const char *reason)
{
  return (TmapMessage){ TMAP_MESSAGE_FAILED, .failed = { cause, reason } };
}

GBytes *tmap_message_encode (const TmapMessage *message);

/* Refuses bytes from another version of the link. Free the result with tmap_message_free(). */
TmapMessage *tmap_message_decode (GBytes *bytes, GError **error);
TmapMessage *tmap_message_dup (const TmapMessage *message);
void tmap_message_free (TmapMessage *message);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapMessage, tmap_message_free)
