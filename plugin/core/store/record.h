/* One map that was seen in chat, and its file. The file is a key file: the short group [map] comes first and is all
 * that an index needs, and the groups after it are the body, which is read on demand. */
#pragma once

#include "chat/line.h"
#include "map/tag/tag.h"

#include <sys/stat.h>

/* The sender of the maps of `\test`. No nick holds a space, so nobody can post as this one. */
#define TMAP_EXAMPLE_SENDER "an example"

/* What makes a repost the same map. */
typedef struct
{
  TmapPlace place;
  const char *sender;
  const char *name;
  gboolean own;
} TmapMapKey;

/* Why a map came into play, from the weakest reason up. The numbers are stored. */
typedef enum
{
  TMAP_PLAY_REASON_REPLAYED,
  TMAP_PLAY_REASON_PLAYED,
  TMAP_PLAY_REASON_OPENED,
  TMAP_PLAY_REASON_CHOSEN,
} TmapPlayReason;

/* What lasts only while the plugin is loaded. */
typedef struct
{
  GPtrArray *allowed;       /* origins with consent for this map alone */
  GPtrArray *reported;      /* origins that the tag does not name, which the user has been told of */
  char *first_asked;        /* the hosts that the user had been asked about when a repost changed its files; or NULL */
  gboolean has_other_owner; /* it is the user's own, but its owner has been heard here as someone else */
  gboolean has_window;
  gboolean has_picture;
  guint n_pins;
  gboolean awaits_consent; /* for its preview */
  guint told_failure;      /* a hash of why it has no preview, as the user was last told; or 0 */
  char *linked_sheet;      /* the URL of its only sheet, once a preview has read it; or NULL */

  GBytes *survey; /* of a link, as in map/survey.h; or NULL */
  guint32 surveyed_revision;
  gboolean knows_site; /* the survey is more than an outline */
  GPtrArray *waiting;  /* the plays that wait for that */
} TmapRecordSession;

typedef struct
{
  char *id;
  TmapMapKey key;
  guint32 revision;
  gint64 time_us;    /* of the latest post, on the wall clock */
  TmapSize size;     /* in cells; 0 for a map posted by link */
  char *players;     /* whose changes of nick matter to its table, or NULL: see table-record.h */
  gint64 in_play_us; /* when it last came into play, or 0: see maps/in-play.h */
  TmapPlayReason play_reason;
  TmapRecordSession session;

  /* NULL unless loaded, as it is in any record that the store has just returned. Add a group to keep more with a map:
   * groups that this release does not know are preserved. */
  GKeyFile *body;
  TmapTag *tag;

  /* For the store. */
  gsize n_bytes;
  struct stat file; /* as last read or written */
  gboolean is_unsaved;
} TmapRecord;

/* A record with an empty body and no tag yet. */
TmapRecord *tmap_record_new (const char *id, TmapMapKey key);
void tmap_record_free (TmapRecord *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapRecord, tmap_record_free)

gboolean tmap_record_has_key (const TmapRecord *record, TmapMapKey key);

/* Makes a copy of @tag the latest revision. Needs the body. */
gboolean tmap_record_set_tag (TmapRecord *record, const TmapTag *tag, GError **error);

/* Keeps @survey, which may be NULL, unless it tells less than the one that is there. */
void tmap_record_set_survey (TmapRecord *record, GBytes *survey, gboolean with_site);

/* The tag as text. Needs the body. */
char *tmap_record_dup_tag_text (const TmapRecord *record);

/* Takes all but the id and the session from the @length bytes of a file, or changes nothing. Without @with_body, the
 * file's first TMAP_RECORD_HEAD_BYTES are enough. An error's message follows the file's name. */
#define TMAP_RECORD_HEAD_BYTES 8192
gboolean tmap_record_decode (TmapRecord *record, const char *text, gsize length, gboolean with_body, GError **error);

/* The file's text. Needs the body. */
char *tmap_record_encode (const TmapRecord *record, gsize *length);

void tmap_record_unload (TmapRecord *record);
