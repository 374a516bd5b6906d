/* What the core asks of a chat client. An adapter fills in one TmapHost and translates; it decides nothing. All text is
 * UTF-8 and lent. Text from the core is plain: the adapter escapes it for its client. */
#pragma once

#include "base/tty/palette.h"
#include "chat/line.h"

/* What a conversation can show just now. */
typedef struct
{
  TmapPictureKind kind;   /* the colours of a picture that is made of text */
  int columns, rows;      /* the room in characters, or 0 if unknown */
  int max_rows;           /* for mosaics, where the client wants fewer than the setting; or 0 */
  const guint32 *palette; /* 0xRRGGBB */
  int n_palette;
  gboolean clickable; /* if not, labels name the command to type */
  gboolean replaces;  /* an earlier picture made of text can be changed; an image always can */

  gboolean shows_images; /* among the lines */
  gboolean pins_images;  /* as a pin, even if not among the lines */
  const char *advice;    /* if it shows none: why, or what would change that; or NULL */
  TmapSize character_px; /* or 0 for 8 by 16 */
  TmapSize pin_room;     /* in characters; or 0 for all the columns and half the rows */
  gboolean may_force;    /* images are not known to work, but are tried if the user asks for them */
  gboolean pads;         /* an image must fill whole characters */
} TmapDisplay;

typedef struct
{
  const char *id;
  TmapSize size;           /* in characters, or in pixels for a PNG */
  const TmapBlock *blocks; /* a mosaic or a plan, row by row */
  GBytes *png;
  gboolean replace;    /* change this map's latest picture if it is still there, rather than adding one */
  gboolean never_adds; /* if that cannot be done, show nothing */
  /* If not 0, the answer to tmap_core_redraw(): change that picture or nothing. It has neither .blocks nor .png if the
   * map cannot be drawn any more. */
  guint slot;
  gboolean is_large; /* it takes all the room in sight */
} TmapPicture;

/* How a picture is drawn again. All zeros is as for a new preview. */
typedef struct
{
  int most_rows; /* for a client that cannot add rows to it; or 0 */
  gboolean is_large;
} TmapRedraw;

typedef struct
{
  /* Prints a line of the core's own. It raises no highlight. */
  void (*print) (gpointer client, TmapPlace place, TmapShown line);

  /* Copies a line's .event, so that the line can be shown later as it would have been: its kind, time and highlight. */
  gpointer (*keep_event) (gpointer client, gconstpointer event);
  void (*free_event) (gpointer kept);
  /* Shows a line that was held, without passing it to the core again. It may be called from within
   * tmap_core_receive(), and the line then comes before the one being received. */
  void (*show_held) (gpointer client, TmapPlace place, gconstpointer kept, TmapShown line);

  TmapDisplay (*get_display) (gpointer client, TmapPlace place);
  /* Never called from within tmap_core_receive(). It raises no highlight, and stays out of logs where it can. */
  void (*show_picture) (gpointer client, TmapPlace place, const TmapPicture *picture);
  /* Keeps @picture in view in @place under @title, in place of any earlier one; NULL takes it away, as the core does
   * with every pin before it is freed. A client that has nowhere for a pin leaves this NULL. */
  void (*show_pin) (gpointer client, TmapPlace place, const char *title, const TmapPicture *picture);

  /* "" for a direct connection, "socks5h://[user:password@]host:port", "socks4a://..." or "http://...", or NULL if the
   * connection's proxy is unknown or of another kind. The core frees it. */
  char *(*dup_proxy) (gpointer client, TmapPlace place);

  /* The user's nick there, or NULL if not connected. The core frees it. */
  char *(*dup_nick) (gpointer client, TmapPlace place);
  /* Sends @text as one message, not as a command; it has no line break. The client's echo of it comes back through
   * tmap_core_receive() as an own line. Returns FALSE if the conversation is gone. */
  gboolean (*send) (gpointer client, TmapPlace place, const char *text);
  /* Sends @text to @nick alone, as a notice on the network of @place. Returns FALSE if it cannot. */
  gboolean (*notify) (gpointer client, TmapPlace place, const char *nick, const char *text);

  /* The core uses one timer and one descriptor. Calls tmap_core_on_timer() once after @delay_ms, in place of any
   * earlier request; a negative delay only cancels. */
  void (*set_timer) (gpointer client, int delay_ms);
  /* Calls tmap_core_on_readable() whenever @fd is readable or at its end, in place of any earlier one; -1 only stops.
   */
  void (*watch_fd) (gpointer client, int fd);

  /* Either may be NULL. How long the client itself would hold back a line that came after one of @n_bytes. */
  int (*get_gap_ms) (gpointer client, TmapPlace place, gsize n_bytes);
  /* Sets what the client knows of @nick in @place: their account, and their "user@host". The core frees both. */
  void (*look_up) (gpointer client, TmapPlace place, const char *nick, char **account, char **address);

  /* Adapters leave these NULL. They stand in for the monotonic clock, tmap_child_start() and the user's state folder.
   */
  gint64 (*get_time_ms) (gpointer client);
  int (*start_viewer) (gpointer client, GPid *pid, GError **error);
  const char *(*get_folder) (gpointer client);
} TmapHost;
