/* Chat lines as Irssi's "message" signals. */
#include "plugin/irssi/adapter.h"

#include <irssi/src/core/ignore.h>
#include <irssi/src/irc/core/irc.h>

#include <irssi/src/fe-common/irc/fe-irc-channels.h>
#include <irssi/src/irc/core/irc-servers.h>

/* After Irssi's ignore list, and before it prints. */
#define PRIORITY (-50)
#define N_DETAILS 3
#define TIME "time"

/* After the server and the text, a signal gives the nick, the address and the target; or, if .own, the target. */
typedef struct
{
  const char *signal;
  gboolean own;
  int ignore_level; /* where Irssi checks its ignore list only as it prints */
} Kind;

static const Kind kinds[] = {
  { .signal = "message public" },
  { .signal = "message private" },
  { .signal = "message irc op_public", .ignore_level = MSGLEVEL_PUBLIC },
  { .signal = "message irc action", .ignore_level = MSGLEVEL_ACTIONS },
  { .signal = "message irc notice", .ignore_level = MSGLEVEL_NOTICES },
  { .signal = "message own_public", .own = TRUE },
  { .signal = "message own_private", .own = TRUE },
  { .signal = "message irc own_action", .own = TRUE },
  { .signal = "message irc own_notice", .own = TRUE },
};

typedef struct
{
  const Kind *kind;
  char *details[N_DETAILS];
  char *time; /* the server's, or NULL */
} Event;

static TmapCore *receiver;
static gboolean emitting;

/* A line that the user only hides from view counts too: its picture would not be hidden. */
static gboolean
is_ignored (SERVER_REC *server, const Event *event, const char *text, const char *channel)
{
  int level = channel != NULL ? MSGLEVEL_PUBLIC : MSGLEVEL_MSGS;
  if (event->kind->ignore_level != 0)
    level = event->kind->ignore_level | (event->kind->ignore_level == MSGLEVEL_ACTIONS ? level : 0);
  return ignore_check_plus (server, event->details[0], event->details[1], channel, text, &level, TRUE)
         || (level & MSGLEVEL_HIDDEN) != 0;
}

static void
on_message (SERVER_REC *server, const char *text, char *first, char *second, char *third)
{
  const Kind *kind = signal_get_user_data ();
  const char *target = kind->own ? first : third, *sender = kind->own ? NULL : first;
  if (emitting || server == NULL || text == NULL || target == NULL || (!kind->own && sender == NULL))
    return;

  Event event = { kind, { first, second, third }, (char *) server_meta_stash_find (server, TIME) };
  gboolean in_channel = server_ischannel (server, target);
  /* What is said to "@#channel", its operators, is shown in the channel. */
  if (in_channel && IS_IRC_SERVER (server))
    target = fe_channel_skip_prefix (IRC_SERVER (server), target);
  if (!kind->own && is_ignored (server, &event, text, in_channel ? target : NULL))
    return;
  /* A bouncer passes on what the user said from another client as a message from them. */
  gboolean own = kind->own || g_strcmp0 (sender, server->nick) == 0;
  TmapLine line = {
    .place = { server->tag, in_channel || own ? target : sender },
    .sender = own ? server->nick : sender,
    .text = text,
    .own = own,
    .event = &event,
    .is_quiet = TRUE, /* Irssi looks for highlights only as it prints */
    .time_s = event.time != NULL ? g_ascii_strtoll (event.time, NULL, 10) : 0,
  };

  TmapShown shown;
  TmapVerdict verdict = tmap_core_receive (receiver, &line, &shown);
  if (verdict == TMAP_VERDICT_HIDE)
    signal_stop ();
  else if (verdict == TMAP_VERDICT_REWRITE)
    {
      g_autofree char *rewritten = tmap_irssi_format_line (shown);
      signal_continue (2 + N_DETAILS, server, rewritten, first, second, third);
    }
}

void
tmap_irssi_hook_lines (TmapCore *core)
{
  receiver = core;
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    signal_add_full (MODULE_NAME, PRIORITY, kinds[i].signal, TMAP_IRSSI_HANDLER (on_message), (gpointer) &kinds[i]);
}

gpointer
tmap_irssi_keep_event (gpointer client, gconstpointer event)
{
  Event *kept = g_memdup2 (event, sizeof (Event));
  for (int i = 0; i < N_DETAILS; i++)
    kept->details[i] = g_strdup (kept->details[i]);
  kept->time = g_strdup (kept->time);
  return kept;
}

void
tmap_irssi_free_event (gpointer kept)
{
  Event *event = kept;
  for (int i = 0; i < N_DETAILS; i++)
    g_free (event->details[i]);
  g_free (event->time);
  g_free (event);
}

static void
set_time (SERVER_REC *server, const char *time)
{
  if (time != NULL)
    server_meta_stash (server, TIME, time);
  else
    g_hash_table_remove (server->current_incoming_meta, TIME);
}

void
tmap_irssi_show_held (gpointer client, TmapPlace place, gconstpointer kept, TmapShown line)
{
  const Event *event = kept;
  g_autofree char *text = tmap_irssi_format_line (line);
  SERVER_REC *server = server_find_tag (place.network);
  if (server == NULL)
    {
      printtext (NULL, place.channel, MSGLEVEL_PUBLIC, "<%s> %s", event->kind->own ? "you" : event->details[0], text);
      return;
    }
  g_autofree char *current_time = g_strdup (server_meta_stash_find (server, TIME));
  set_time (server, event->time);
  emitting = TRUE;
  signal_emit (event->kind->signal, 2 + N_DETAILS, server, text, event->details[0], event->details[1],
               event->details[2]);
  emitting = FALSE;
  set_time (server, current_time);
}
