#include "table/update.h"

#include "base/error.h"
#include "table/pack.h"

#include <string.h>

#define MOST_LINE_BYTES 1024
#define BASE64 "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/="

void
tmap_update_clear (TmapUpdate *update)
{
  g_clear_pointer (&update->data, g_free);
}

TmapTitle
tmap_title_from_name (const char *name)
{
  TmapTitle title = { "" };
  gsize length = 0, room = sizeof title.text - sizeof "~" - TMAP_MARK_CHARS;
  for (const char *p = name; *p != '\0' && length + (g_utf8_next_char (p) - p) <= room; p = g_utf8_next_char (p))
    {
      gboolean is_extra_space = *p == ' ' && (length == 0 || title.text[length - 1] == ' ' || p[1] == '\0');
      if (strchr ("[]#@~<", *p) == NULL && !is_extra_space)
        length += g_unichar_to_utf8 (g_utf8_get_char (p), title.text + length);
    }
  if (!g_str_equal (title.text, name))
    g_snprintf (title.text + length, sizeof title.text - length, "~%s", tmap_mark_from_text (name).text);
  return title;
}

/* Verbs. Each reads and writes the words that follow it. */

static gboolean
parse_token (const char *words, TmapUpdate *update, GError **error)
{
  return tmap_token_parse (words, &update->token, &update->is_newer, error);
}

static void
write_token (const TmapUpdate *update, GString *text)
{
  tmap_token_append (&update->token, text);
}

static gboolean
parse_ping (const char *words, TmapUpdate *update, GError **error)
{
  return tmap_area_parse (words, &update->area)
         || tmap_fail (error, TMAP_ERROR_INVALID, "a ping is damaged; expected a cell such as b2");
}

static gboolean
parse_fog (const char *words, TmapUpdate *update, GError **error)
{
  g_autofree char *area = g_strndup (words, strcspn (words, " "));
  const char *p = words + strlen (area);
  guint64 step = 0;
  if (!tmap_area_parse (area, &update->area) || !tmap_take_text (&p, " (step ") || !tmap_take_number (&p, 9, &step)
      || step == 0 || !tmap_take_text (&p, ")")
      || (*p == '\0' ? update->kind == TMAP_UPDATE_REVEAL : *p != ' ' || p[1 + strspn (p + 1, BASE64)] != '\0'))
    return tmap_fail (error, TMAP_ERROR_INVALID,
                      "a change of the fog is damaged; expected AREA (step N) and its cells");
  update->step = (guint32) step;
  update->data = *p != '\0' ? g_strdup (p + 1) : NULL;
  return TRUE;
}

static void
write_area (const TmapUpdate *update, GString *text)
{
  g_autofree char *area = tmap_area_dup_name (update->area);
  g_string_append (text, area);
  if (update->step > 0)
    g_string_append_printf (text, " (step %u)", update->step);
  if (update->data != NULL)
    g_string_append_printf (text, " %s", update->data);
}

static void
write_detail (const TmapUpdate *update, GString *text)
{
  tmap_detail_append (&update->detail, text);
}

/* A verb with no functions keeps its words in .data. */
static const struct
{
  const char *word;
  gboolean (*parse) (const char *words, TmapUpdate *update, GError **error);
  void (*write) (const TmapUpdate *update, GString *text);
} verbs[TMAP_UPDATE_UNKNOWN + 1] = {
  [TMAP_UPDATE_TOKEN] = { "token", parse_token, write_token },
  [TMAP_UPDATE_PING] = { "ping", parse_ping, write_area },
  [TMAP_UPDATE_REVEAL] = { "reveal", parse_fog, write_area },
  [TMAP_UPDATE_HIDE] = { "hide", parse_fog, write_area },
  [TMAP_UPDATE_DETAIL] = { .write = write_detail },
  [TMAP_UPDATE_CHECK] = { "check" },
  [TMAP_UPDATE_MISSED] = { "missed" },
  [TMAP_UPDATE_SYNC] = { "sync" },
};

/* Lines */

static gboolean
take_head (const char **text, TmapUpdate *update)
{
  gsize length = tmap_take_text (text, TMAP_UPDATE_START) ? strcspn (*text, "]#@") : 0;
  if (length < 2 || length > sizeof update->title.text || (*text)[length - 1] != ' ')
    return FALSE;
  g_strlcpy (update->title.text, *text, length);
  *text += length - 1;
  update->owner = tmap_mark_take (text);
  guint64 round = 0;
  if (!tmap_take_text (text, " #") || !tmap_take_number (text, 9, &round) || !tmap_take_text (text, ".")
      || !tmap_take_number (text, 15, &update->count)
      || ((update->is_late = tmap_take_text (text, "+")) && !tmap_take_number (text, 15, &update->n_changes)))
    return FALSE;
  update->round = (guint32) round;
  return tmap_take_text (text, "] ");
}

gboolean
tmap_update_parse (const char *text, TmapUpdate *update, GError **error)
{
  *update = (TmapUpdate){ 0 };
  if (strlen (text) > MOST_LINE_BYTES || !take_head (&text, update))
    return FALSE;
  g_autofree char *verb = g_strndup (text, strspn (text, "abcdefghijklmnopqrstuvwxyz"));
  const char *rest = text + strlen (verb);
  if (*verb == '\0' || (*rest != '\0' && !tmap_take_text (&rest, " ")))
    return FALSE;
  g_autofree char *words = g_strchomp (g_strdup (rest));
  while (update->kind < TMAP_UPDATE_UNKNOWN && g_strcmp0 (verbs[update->kind].word, verb) != 0)
    update->kind++;
  if (verbs[update->kind].parse != NULL)
    return verbs[update->kind].parse (words, update, error);
  g_autofree char *whole = g_strchomp (g_strdup (text));
  g_autoptr (GError) failure = NULL;
  if (update->kind == TMAP_UPDATE_UNKNOWN && tmap_detail_parse (whole, &update->detail, &update->is_newer, &failure))
    {
      update->kind = TMAP_UPDATE_DETAIL;
      return TRUE;
    }
  if (failure != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  update->is_newer = update->kind == TMAP_UPDATE_UNKNOWN;
  update->data = g_strdup (update->is_newer ? whole : words);
  return TRUE;
}

char *
tmap_update_write (const TmapUpdate *update)
{
  GString *text = g_string_new (TMAP_UPDATE_START);
  g_string_append_printf (text, "%s%s%s #%u.%" G_GUINT64_FORMAT, update->title.text,
                          *update->owner.text != '\0' ? " @" : "", update->owner.text, update->round, update->count);
  if (update->kind > TMAP_UPDATE_LAST_RELEASED || update->is_late)
    g_string_append_printf (text, "+%" G_GUINT64_FORMAT, update->n_changes);
  g_string_append (text, "] ");
  if (verbs[update->kind].word != NULL)
    g_string_append_printf (text, "%s ", verbs[update->kind].word);
  if (verbs[update->kind].write != NULL)
    verbs[update->kind].write (update, text);
  else if (update->data != NULL)
    g_string_append (text, update->data);
  return g_strchomp (g_string_free (text, FALSE));
}

TmapUpdate
tmap_update_begin (const TmapTable *table, TmapUpdateKind kind, const char *owner)
{
  return (TmapUpdate){ .title = tmap_title_from_name (table->tag->name),
                       .owner = owner != NULL ? tmap_mark_from_nick (owner) : (TmapMark){ "" },
                       .round = table->round,
                       .count = tmap_table_count_updates (table),
                       .n_changes = tmap_table_count_changes (table),
                       .kind = kind };
}

char *
tmap_entry_write (const char *sender, const TmapUpdate *update)
{
  g_autofree char *line = tmap_update_write (update);
  return g_strconcat (sender != NULL ? sender : "", " ", line, NULL);
}

gboolean
tmap_entry_parse (const char *entry, char **sender, TmapUpdate *update)
{
  const char *space = strchr (entry, ' ');
  *sender = space != NULL && space > entry ? g_strndup (entry, space - entry) : NULL;
  return space != NULL && tmap_update_parse (space + 1, update, NULL);
}
