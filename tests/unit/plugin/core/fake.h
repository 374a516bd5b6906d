/* A chat client and a viewer for the core to talk to, on a clock that the test moves. */
#pragma once

#include "base/link.h"
#include "plugin/core/core.h"

#define FAKE_PLACE ((TmapPlace){ "net", "#maps" })
#define FAKE_TAG(name, tiles, cells)                                                                                   \
  "<tilemap name='" name "' tiles='" tiles "' tileSize='16,16' mapSize='2,2' enc='hex_4'>" cells "</tilemap>"
#define FAKE_BUILTIN(name) FAKE_TAG (name, "builtin:terrain", "0123")

typedef struct
{
  TmapCore *core;
  TmapHost host;
  TmapDisplay display;
  const char *nick;   /* NULL: not connected */
  const char *folder; /* of its maps; NULL is the user's */

  gboolean delays_echo; /* the test gives back what was sent, as a server would */

  GString *screen; /* a line for each line shown, and "(picture ID WxH)" for a picture */
  GPtrArray *sent;
  char *last_id; /* of the latest label */
  guint n_pictures;

  gint64 now_ms, timer_ms;
  int watched_fd;
  TmapLink *viewer; /* the viewer's end of the socket, once the core has started one */
  guint n_starts;
} Fake;

/* Empties the user's folders for this test, and loads a core that is on. */
Fake *fake_new (void);

/* Another client of the same user. Unless @folder is NULL, it has its own maps there. */
Fake *fake_new_beside (const char *folder);
void fake_free (Fake *fake);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Fake, fake_free)

void fake_reload (Fake *fake);

/* Each of these returns what it added to the screen, lent until the next. */
const char *fake_receive (Fake *fake, const char *sender, const char *text);
const char *fake_type (Fake *fake, const char *format, ...) G_GNUC_PRINTF (2, 3);
const char *fake_wait (Fake *fake, int duration_ms);
const char *fake_tell (Fake *fake, TmapMessage message);
const char *fake_reply (Fake *fake, const TmapMessage *request, TmapMessage reply);
/* Answers a PREVIEW with grey pixels. */
const char *fake_draw (Fake *fake, const TmapMessage *request);
const char *fake_kill_viewer (Fake *fake);

/* Answers every PREVIEW, and returns how many there were. */
guint fake_draw_all (Fake *fake);

/* The next message for the viewer other than a ping or news for its editors, or NULL. */
TmapMessage *fake_take (Fake *fake);
/* The same, which must be of @kind. */
TmapMessage *fake_expect (Fake *fake, TmapMessageKind kind);

/* Appends the text of @line and a line break. */
void fake_append_shown (GString *screen, TmapShown line);

/* Makes every write to a file fail, as on a full disk. Check writes to one too, so assert only after freeing it. */
void fake_fill_disk (void);
void fake_free_disk (void);
