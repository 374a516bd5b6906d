#include "table/update.h"

#include "base/error.h"
#include "map/cell-name.h"
#include "table/pack.h"
#include "table/token.h"

#include <string.h>

#define MOST_LINE_BYTES 1024

static const char *const verbs[] = {
  [TMAP_UPDATE_TOKEN] = "token",
  [TMAP_UPDATE_PING] = "ping",
  [TMAP_UPDATE_REVEAL] = "reveal",
  [TMAP_UPDATE_HIDE] = "hide",
};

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

/* Areas */

gboolean
tmap_area_parse (const char *text, TmapRect *area)
{
  g_auto (GStrv) corners = g_strsplit (text, ":", 2);
  TmapCell a, b;
  if (corners[0] == NULL || !tmap_cell_parse (corners[0], &a) || !tmap_cell_parse (corners[corners[1] != NULL], &b))
    return FALSE;
  *area = tmap_rect_union ((TmapRect){ a.x, a.y, 1, 1 }, (TmapRect){ b.x, b.y, 1, 1 });
  return TRUE;
}

char *
tmap_area_dup_name (TmapRect area)
{
  g_autofree char *first = tmap_cell_dup_name ((TmapCell){ area.x, area.y });
  g_autofree char *last = tmap_cell_dup_name ((TmapCell){ area.x + area.width - 1, area.y + area.height - 1 });
  return g_str_equal (first, last) ? g_strdup (first) : g_strconcat (first, ":", last, NULL);
}

gboolean
tmap_area_check (TmapRect area, TmapRect bounds, GError **error)
{
  TmapRect inside = tmap_rect_intersect (area, bounds);
  if (!tmap_rect_is_empty (inside) && inside.width == area.width && inside.height == area.height)
    return TRUE;
  g_autofree char *name = tmap_area_dup_name (area), *all = tmap_area_dup_name (bounds);
  return tmap_fail (error, TMAP_ERROR_INVALID, "%s %s off the map, whose cells are %s", name,
                    tmap_rect_is_empty (inside) ? "is" : "reaches", all);
}

/* Lines */

static GStrv
match (const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0, NULL);
  return tmap_pack_match (regex, text);
}

static gboolean
parse_fog (const char *text, TmapUpdate *update, GError **error)
{
  g_auto (GStrv) parts = match ("^(\\S+) \\(step ([1-9][0-9]{0,8})\\)(?: ([A-Za-z0-9+/=]+))?$", text);
  if (parts == NULL || !tmap_area_parse (parts[1], &update->area)
      || (update->kind == TMAP_UPDATE_REVEAL && *parts[3] == '\0'))
    return tmap_fail (error, TMAP_ERROR_INVALID,
                      "a change of the fog is damaged; expected AREA (step N) and its cells");
  update->step = (guint32) g_ascii_strtoull (parts[2], NULL, 10);
  update->data = *parts[3] != '\0' ? g_strdup (parts[3]) : NULL;
  return TRUE;
}

gboolean
tmap_update_parse (const char *text, TmapUpdate *update, GError **error)
{
  *update = (TmapUpdate){ 0 };
  g_auto (GStrv) parts =
      strlen (text) <= MOST_LINE_BYTES ? match (
          "^\\[table ([^]#@]{1,40}?)(?: @([a-z]{6}))? #([0-9]{1,9})\\.([0-9]{1,15})\\] ([a-z]+) (.*?) *$", text)
                                       : NULL;
  if (parts == NULL)
    return FALSE;
  g_strlcpy (update->title.text, parts[1], sizeof update->title.text);
  g_strlcpy (update->owner.text, parts[2], sizeof update->owner.text);
  update->round = (guint32) g_ascii_strtoull (parts[3], NULL, 10);
  update->count = g_ascii_strtoull (parts[4], NULL, 10);
  while (!g_str_equal (verbs[update->kind], parts[5]))
    if (++update->kind == G_N_ELEMENTS (verbs))
      return tmap_fail (error, TMAP_ERROR_INVALID, "found '%.20s'; expected token, ping, reveal or hide", parts[5]);

  if (update->kind == TMAP_UPDATE_TOKEN)
    return tmap_token_parse (parts[6], &update->token, error);
  if (update->kind == TMAP_UPDATE_PING)
    return tmap_area_parse (parts[6], &update->area)
           || tmap_fail (error, TMAP_ERROR_INVALID, "a ping is damaged; expected a cell such as b2");
  return parse_fog (parts[6], update, error);
}

char *
tmap_update_write (const TmapUpdate *update)
{
  GString *text = g_string_new (TMAP_UPDATE_START);
  g_string_append_printf (text, "%s%s%s #%u.%" G_GUINT64_FORMAT "] %s ", update->title.text,
                          *update->owner.text != '\0' ? " @" : "", update->owner.text, update->round, update->count,
                          verbs[update->kind]);
  g_autofree char *area = update->kind != TMAP_UPDATE_TOKEN ? tmap_area_dup_name (update->area) : NULL;
  if (area == NULL)
    tmap_token_append (&update->token, text);
  else
    g_string_append (text, area);
  if (update->step > 0)
    g_string_append_printf (text, " (step %u)", update->step);
  if (update->data != NULL)
    g_string_append_printf (text, " %s", update->data);
  return g_string_free (text, FALSE);
}
