/* What the module prints in Irssi's windows. Text is only ever an argument of "%s", so Irssi expands nothing in it. */
#include "plugin/irssi/adapter.h"

#include <irssi/src/fe-common/core/window-items.h>

#define BOLD "\002"

TmapPlace
tmap_irssi_get_place (SERVER_REC *server, WI_ITEM_REC *item)
{
  if (item != NULL && item->server != NULL)
    return (TmapPlace){ item->server->tag, window_item_get_target (item) };
  return (TmapPlace){ server != NULL ? server->tag : "", "" };
}

/* Someone with no window of their own can only have sent a notice. */
WINDOW_REC *
tmap_irssi_choose_window (TmapPlace place)
{
  SERVER_REC *server = server_find_tag (place.network);
  if (server == NULL || place.channel[0] == '\0')
    return active_win;
  WI_ITEM_REC *item = window_item_find (server, place.channel);
  return item != NULL ? window_item_window (item) : window_find_closest (server, NULL, MSGLEVEL_NOTICES);
}

/* Bold can be turned off again without losing the colour of a theme or a highlight. */
char *
tmap_irssi_format_line (TmapShown line)
{
  GString *out = g_string_new (NULL);
  for (guint i = 0; i < line.n_spans; i++)
    {
      g_autofree char *text = tmap_adapter_dup_span_text (&line.spans[i]);
      const char *style = line.spans[i].kind == TMAP_SPAN_LABEL ? BOLD : "";
      g_string_append_printf (out, "%s%s%s", style, text, style);
    }
  return g_string_free (out, FALSE);
}

void
tmap_irssi_print (gpointer client, TmapPlace place, TmapShown line)
{
  g_autofree char *text = tmap_irssi_format_line (line);
  printtext_window (tmap_irssi_choose_window (place), TMAP_IRSSI_QUIET, "%s", text);
}
