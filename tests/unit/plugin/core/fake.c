#include "tests/unit/plugin/core/fake.h"

#include "base/files.h"
#include "chat/joiner.h"
#include "tests/unit/suite.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

void
fake_append_shown (GString *screen, TmapShown line)
{
  for (guint i = 0; i < line.n_spans; i++)
    g_string_append (screen, line.spans[i].text);
  g_string_append_c (screen, '\n');
}

static void
print (gpointer client, TmapPlace place, TmapShown line)
{
  Fake *fake = client;
  fake_append_shown (fake->screen, line);
  for (guint i = 0; i < line.n_spans; i++)
    if (line.spans[i].kind == TMAP_SPAN_LABEL)
      {
        g_free (fake->last_id);
        fake->last_id = g_strdup (line.spans[i].id);
      }
}

static gpointer
keep_event (gpointer client, gconstpointer event)
{
  return g_strdup (event);
}

static void
show_held (gpointer client, TmapPlace place, gconstpointer kept, TmapShown line)
{
  print (client, place, line);
}

static TmapDisplay
get_display (gpointer client, TmapPlace place)
{
  return ((Fake *) client)->display;
}

static void
show_picture (gpointer client, TmapPlace place, const TmapPicture *picture)
{
  Fake *fake = client;
  fake->n_pictures++;
  g_autofree char *slot = g_strdup_printf ("slot %u", picture->slot);
  const char *kind = picture->never_adds ? "replaced at most" : picture->replace ? "replaced" : "picture";
  g_string_append_printf (fake->screen, "(%s %s %dx%d)\n", picture->slot != 0 ? slot : kind, picture->id,
                          picture->size.width, picture->size.height);
}

static void
show_pin (gpointer client, TmapPlace place, const char *title, const TmapPicture *picture)
{
  Fake *fake = client;
  if (picture == NULL)
    g_string_append (fake->screen, "(no pin)\n");
  else
    g_string_append_printf (fake->screen, "(pin %s %dx%d)\n", title, picture->size.width, picture->size.height);
}

static char *
dup_proxy (gpointer client, TmapPlace place)
{
  return g_strconcat ("proxy of ", place.network, NULL);
}

static char *
dup_nick (gpointer client, TmapPlace place)
{
  return g_strdup (((Fake *) client)->nick);
}

static void
receive (Fake *fake, const char *sender, const char *text)
{
  TmapLine line = { FAKE_PLACE, sender, text, g_strcmp0 (sender, fake->nick) == 0, "event" };
  TmapShown shown = { &(TmapSpan){ TMAP_SPAN_TALK, text }, 1 };
  if (tmap_core_receive (fake->core, &line, &shown) != TMAP_VERDICT_HIDE)
    print (fake, FAKE_PLACE, shown);
}

static gboolean
send_line (gpointer client, TmapPlace place, const char *text)
{
  Fake *fake = client;
  g_ptr_array_add (fake->sent, g_strdup (text));
  if (!fake->delays_echo)
    receive (fake, fake->nick, text);
  return TRUE;
}

static void
set_timer (gpointer client, int delay_ms)
{
  Fake *fake = client;
  fake->timer_ms = delay_ms < 0 ? TMAP_NEVER : fake->now_ms + delay_ms;
}

static void
watch_fd (gpointer client, int fd)
{
  ((Fake *) client)->watched_fd = fd;
}

static gint64
get_time_ms (gpointer client)
{
  return ((Fake *) client)->now_ms;
}

/* The test plays the viewer. The child is there only to be reaped. */
static int
start_viewer (gpointer client, GPid *pid, GError **error)
{
  Fake *fake = client;
  *pid = fork ();
  if (*pid == 0)
    _exit (0);
  int ends[2];
  socketpair (AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends);
  g_clear_pointer (&fake->viewer, tmap_link_free);
  fake->viewer = tmap_link_new (ends[1]);
  fake->n_starts++;
  return ends[0];
}

static const char *
get_folder (gpointer client)
{
  return ((Fake *) client)->folder;
}

Fake *
fake_new_beside (const char *folder)
{
  Fake *fake = g_new0 (Fake, 1);
  fake->host = (TmapHost){ print,
                           keep_event,
                           g_free,
                           show_held,
                           get_display,
                           show_picture,
                           show_pin,
                           dup_proxy,
                           dup_nick,
                           send_line,
                           .set_timer = set_timer,
                           watch_fd,
                           .get_time_ms = get_time_ms,
                           start_viewer,
                           get_folder };
  fake->folder = folder;
  fake->display = (TmapDisplay){ .kind = TMAP_PICTURE_BLOCKS_256, .columns = 80, .rows = 40, .clickable = TRUE };
  fake->nick = "me";
  fake->screen = g_string_new (NULL);
  fake->sent = g_ptr_array_new_with_free_func (g_free);
  fake->now_ms = 1000000;
  fake->timer_ms = TMAP_NEVER;
  fake->watched_fd = -1;
  fake->core = tmap_core_new (&fake->host, fake);
  return fake;
}

/* GLib reads the XDG variables once, so the folders are moved aside rather than replaced by others. */
static void
move_aside (char *folder)
{
  g_autofree char *aside = tmap_suite_make_folder ();
  rename (folder, aside);
  g_free (folder);
}

Fake *
fake_new (void)
{
  move_aside (tmap_files_dup_config_folder ());
  move_aside (tmap_files_dup_state_folder ());
  Fake *fake = fake_new_beside (NULL);
  fake_type (fake, "\\tilemap on");
  return fake;
}

static void
unload (Fake *fake)
{
  g_clear_pointer (&fake->viewer, tmap_link_free);
  tmap_core_free (fake->core);
  ck_assert_int_eq (fake->timer_ms, TMAP_NEVER);
  ck_assert_int_eq (fake->watched_fd, -1);
}

void
fake_reload (Fake *fake)
{
  g_string_truncate (fake->screen, 0);
  unload (fake);
  fake->core = tmap_core_new (&fake->host, fake);
  tmap_core_greet (fake->core, FAKE_PLACE);
}

void
fake_free (Fake *fake)
{
  unload (fake);
  g_string_free (fake->screen, TRUE);
  g_ptr_array_unref (fake->sent);
  g_free (fake->last_id);
  g_free (fake);
}

static const char *
run_timers (Fake *fake, int duration_ms)
{
  gint64 end_ms = fake->now_ms + duration_ms;
  while (fake->timer_ms <= end_ms)
    {
      fake->now_ms = fake->timer_ms;
      fake->timer_ms = TMAP_NEVER;
      tmap_core_on_timer (fake->core);
    }
  fake->now_ms = end_ms;
  return fake->screen->str;
}

const char *
fake_wait (Fake *fake, int duration_ms)
{
  g_string_truncate (fake->screen, 0);
  return run_timers (fake, duration_ms);
}

const char *
fake_receive (Fake *fake, const char *sender, const char *text)
{
  g_string_truncate (fake->screen, 0);
  receive (fake, sender, text);
  return run_timers (fake, 0);
}

const char *
fake_type (Fake *fake, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_string_truncate (fake->screen, 0);
  if (!tmap_core_input (fake->core, FAKE_PLACE, text))
    send_line (fake, FAKE_PLACE, text);
  return run_timers (fake, 0);
}

static const char *
let_core_read (Fake *fake)
{
  g_string_truncate (fake->screen, 0);
  tmap_core_on_readable (fake->core);
  return run_timers (fake, 0);
}

const char *
fake_tell (Fake *fake, TmapMessage message)
{
  ck_assert (tmap_link_send (fake->viewer, &message, NULL));
  return let_core_read (fake);
}

const char *
fake_reply (Fake *fake, const TmapMessage *request, TmapMessage reply)
{
  reply.answers = request->serial;
  return fake_tell (fake, reply);
}

const char *
fake_draw (Fake *fake, const TmapMessage *request)
{
  int side = MIN (request->preview.room_px.width, request->preview.room_px.height);
  gsize n_bytes = request->preview.png ? 1 : side * side * 4;
  g_autoptr (GBytes) pixels = g_bytes_new_take (g_strnfill (n_bytes, '\x80'), n_bytes);
  return fake_reply (fake, request, (TmapMessage){ TMAP_MESSAGE_PICTURE, .picture = { pixels, { side, side } } });
}

guint
fake_draw_all (Fake *fake)
{
  guint n_drawn = 0;
  for (TmapMessage *request = NULL; (request = fake_take (fake)) != NULL; n_drawn++)
    {
      fake_draw (fake, request);
      tmap_message_free (request);
    }
  return n_drawn;
}

const char *
fake_kill_viewer (Fake *fake)
{
  g_clear_pointer (&fake->viewer, tmap_link_free);
  return let_core_read (fake);
}

TmapMessage *
fake_take (Fake *fake)
{
  for (;;)
    {
      g_autoptr (TmapMessage) message = fake->viewer != NULL ? tmap_link_receive (fake->viewer, NULL) : NULL;
      if (message == NULL
          || (message->kind != TMAP_MESSAGE_PING && message->kind != TMAP_MESSAGE_HOSTS
              && message->kind != TMAP_MESSAGE_STALE))
        return g_steal_pointer (&message);
    }
}

TmapMessage *
fake_expect (Fake *fake, TmapMessageKind kind)
{
  TmapMessage *message = fake_take (fake);
  ck_assert_msg (message != NULL, "no message of kind %d; the screen has: %s", kind, fake->screen->str);
  ck_assert_int_eq (message->kind, kind);
  return message;
}

static void
limit_files (gboolean is_full)
{
  struct rlimit limit;
  getrlimit (RLIMIT_FSIZE, &limit);
  limit.rlim_cur = is_full ? 0 : limit.rlim_max;
  signal (SIGXFSZ, SIG_IGN);
  setrlimit (RLIMIT_FSIZE, &limit);
}

void
fake_fill_disk (void)
{
  limit_files (TRUE);
}

void
fake_free_disk (void)
{
  limit_files (FALSE);
}
