/* Chat lines as HexChat's print events, which unlike server lines have passed the ignore list. */
#include "plugin/hexchat/adapter.h"

#include <string.h>
#include <time.h>

#define N_ARGUMENTS 4
#define STRIP_ALL 3
#define COLOUR "\003"
#define UNDERLINE "\037"
#define BOLD "\002"
#define LINK_COLOUR "02"
#define NOTE_COLOUR "14"

/* HexChat colours the tab before it prints, and takes that back if a plugin eats the event. */
#define TAB_MESSAGE "gui color 2 -NOOVERRIDE"
#define TAB_HIGHLIGHT "gui color 3"

typedef struct
{
  const char *name;
  int text;  /* which word holds the text */
  int place; /* which word names the conversation, if the tab need not be its own */
  gboolean own;
  gboolean is_message; /* it colours the tab as a message does */
  gboolean highlight;
} Kind;

static const Kind kinds[] = {
  { .name = "Channel Message", .text = 2, .is_message = TRUE },
  { .name = "Channel Action", .text = 2, .is_message = TRUE },
  { .name = "Channel Msg Hilight", .text = 2, .is_message = TRUE, .highlight = TRUE },
  { .name = "Channel Action Hilight", .text = 2, .is_message = TRUE, .highlight = TRUE },
  { .name = "Private Message to Dialog", .text = 2, .is_message = TRUE },
  { .name = "Private Action to Dialog", .text = 2, .is_message = TRUE },
  { .name = "Private Message", .text = 2, .place = 1 },
  { .name = "Private Action", .text = 2, .place = 1, .is_message = TRUE },
  { .name = "Notice", .text = 2, .place = 1 },
  { .name = "Channel Notice", .text = 3, .place = 2 },
  { .name = "Your Message", .text = 2, .own = TRUE },
  { .name = "Your Action", .text = 2, .own = TRUE },
  { .name = "Message Send", .text = 2, .place = 1, .own = TRUE },
  { .name = "Notice Send", .text = 2, .place = 1, .own = TRUE },
};

typedef struct
{
  TmapHexchat *self;
  const Kind *kind;
} Hook;

typedef struct
{
  const Kind *kind;
  hexchat_context *tab;
  time_t time;
  char *words[N_ARGUMENTS + 1]; /* from 1, as HexChat counts */
} Event;

/* The code for the colour in which the user's format for this event shows the text. */
static char *
dup_text_colour (TmapHexchat *self, const Kind *kind)
{
  g_autofree char *key = g_strconcat ("event_text ", kind->name, NULL);
  const char *format = hexchat_get_info (self->ph, key);
  const char *digits = "";
  for (const char *p = format; p != NULL && p[0] != '\0' && !(p[0] == '$' && p[1] == '0' + kind->text); p++)
    if (p[0] == '%' && (p[1] == 'C' || p[1] == 'O'))
      digits = p[1] == 'C' ? p + 2 : "";
  /* The empty bold span keeps a digit in the text from joining the code. */
  return g_strdup_printf (COLOUR "%.*s" BOLD BOLD, (int) strspn (digits, "0123456789,"), digits);
}

/* The id becomes a word of its own, which holds nothing of the sender's: HexChat would take a click on a name that
 * looks like an address to the browser. */
static void
append_label (GString *out, const char *id, const char *text, const char *text_colour)
{
  g_autoptr (GString) rest = g_string_new (text);
  g_autofree char *naming = g_strdup_printf ("map %s: ", id);
  g_string_replace (rest, naming, "", 1);
  g_string_append_printf (out, COLOUR LINK_COLOUR UNDERLINE TMAP_HEXCHAT_LINK "%s" UNDERLINE "%s " BOLD "%s" BOLD, id,
                          text_colour, rest->str);
}

static char *
format_line (TmapShown line, const char *text_colour)
{
  GString *out = g_string_new (NULL);
  for (guint i = 0; i < line.n_spans; i++)
    {
      const TmapSpan *span = &line.spans[i];
      g_autofree char *text = tmap_adapter_dup_span_text (span);
      if (span->kind == TMAP_SPAN_LABEL && i > 0 && !g_str_has_suffix (span[-1].text, " "))
        g_string_append_c (out, ' ');
      if (span->kind == TMAP_SPAN_LABEL)
        append_label (out, span->id, text, text_colour);
      else if (span->kind == TMAP_SPAN_NOTE)
        g_string_append_printf (out, COLOUR NOTE_COLOUR BOLD BOLD "%s%s", text, text_colour);
      else
        g_string_append (out, text);
    }
  return g_string_free (out, FALSE);
}

static void
emit (TmapHexchat *self, const Event *event, TmapShown line)
{
  g_autofree char *text_colour = dup_text_colour (self, event->kind);
  g_autofree char *text = format_line (line, text_colour);
  Event shown = *event;
  shown.words[event->kind->text] = text;
  hexchat_event_attrs *attrs = hexchat_event_attrs_create (self->ph);
  attrs->server_time_utc = event->time;

  self->emitting = TRUE;
  hexchat_emit_print_attrs (self->ph, attrs, event->kind->name, shown.words[1], shown.words[2], shown.words[3],
                            shown.words[4], NULL);
  self->emitting = FALSE;
  hexchat_event_attrs_free (self->ph, attrs);
  if (event->kind->is_message && hexchat_get_context (self->ph) != hexchat_find_context (self->ph, NULL, NULL))
    hexchat_command (self->ph, event->kind->highlight ? TAB_HIGHLIGHT : TAB_MESSAGE);
}

static int
on_event (char *word[], hexchat_event_attrs *attrs, void *data)
{
  const Hook *hook = data;
  TmapHexchat *self = hook->self;
  const Kind *kind = hook->kind;
  if (self->emitting)
    return HEXCHAT_EAT_NONE;

  Event event = { kind, hexchat_get_context (self->ph), attrs->server_time_utc };
  memcpy (event.words + 1, word + 1, N_ARGUMENTS * sizeof *word);
  char *sender = hexchat_strip (self->ph, kind->own ? hexchat_get_info (self->ph, "nick") : word[1], -1, STRIP_ALL);
  if (sender == NULL)
    return HEXCHAT_EAT_NONE;
  TmapLine line = { tmap_hexchat_get_place (self), sender, word[kind->text], kind->own, &event, !kind->highlight };
  line.time_s = attrs->server_time_utc;
  if (kind->place != 0)
    {
      g_free (self->stray_nick);
      self->stray_nick = g_strdup (word[kind->place]);
      self->stray_tab = event.tab;
      line.place.channel = word[kind->place];
    }

  TmapShown shown;
  TmapVerdict verdict = tmap_core_receive (self->loop.core, &line, &shown);
  if (verdict == TMAP_VERDICT_REWRITE)
    emit (self, &event, shown);
  hexchat_free (self->ph, sender);
  return verdict == TMAP_VERDICT_PASS ? HEXCHAT_EAT_NONE : HEXCHAT_EAT_ALL;
}

void
tmap_hexchat_hook_lines (TmapHexchat *self)
{
  /* Ahead of scripts, so that they see each line once, as it is shown. */
  static Hook hooks[G_N_ELEMENTS (kinds)];
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      hooks[i] = (Hook){ self, &kinds[i] };
      hexchat_hook_print_attrs (self->ph, kinds[i].name, HEXCHAT_PRI_HIGH, on_event, &hooks[i]);
    }
}

void
tmap_hexchat_print (gpointer client, TmapPlace place, TmapShown line)
{
  TmapHexchat *self = client;
  g_autofree char *text = format_line (line, COLOUR BOLD BOLD);
  hexchat_context *former = tmap_hexchat_enter (self, place);
  hexchat_print (self->ph, text);
  hexchat_set_context (self->ph, former);
}

gpointer
tmap_hexchat_keep_event (gpointer client, gconstpointer event)
{
  Event *kept = g_memdup2 (event, sizeof (Event));
  for (int i = 1; i <= N_ARGUMENTS; i++)
    kept->words[i] = i == kept->kind->text ? NULL : g_strdup (kept->words[i]);
  if (kept->time == 0)
    kept->time = time (NULL);
  return kept;
}

void
tmap_hexchat_free_event (gpointer kept)
{
  Event *event = kept;
  for (int i = 1; i <= N_ARGUMENTS; i++)
    g_free (event->words[i]);
  g_free (event);
}

void
tmap_hexchat_show_held (gpointer client, TmapPlace place, gconstpointer kept, TmapShown line)
{
  TmapHexchat *self = client;
  const Event *event = kept;
  hexchat_context *former = hexchat_get_context (self->ph);
  if (!hexchat_set_context (self->ph, event->tab))
    tmap_hexchat_enter (self, place);
  emit (self, event, line);
  hexchat_set_context (self->ph, former);
}
