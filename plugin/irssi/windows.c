/* What the module prints in Irssi's windows. Text is only ever an argument of "%s", so Irssi expands nothing in it. */
#include "plugin/irssi/adapter.h"

#include <irssi/src/core/settings.h>
#include <irssi/src/fe-common/core/window-items.h>

#define QUIET (MSGLEVEL_NOHILIGHT | MSGLEVEL_NO_ACT)
#define BOLD "\002"
#define DEFAULT_COLOURS "\004g"
#define TIME_COLUMNS 12

TmapPlace
tmap_irssi_get_place (SERVER_REC *server, WI_ITEM_REC *item)
{
  if (item != NULL && item->server != NULL)
    return (TmapPlace){ item->server->tag, window_item_get_target (item) };
  return (TmapPlace){ server != NULL ? server->tag : "", "" };
}

/* Someone with no window of their own can only have sent a notice. */
static WINDOW_REC *
choose_window (TmapPlace place)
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
  printtext_window (choose_window (place), MSGLEVEL_CLIENTCRAP | QUIET, "%s", text);
}

TmapDisplay
tmap_irssi_get_display (gpointer client, TmapPlace place)
{
  const WINDOW_REC *window = choose_window (place);
  return (TmapDisplay){
    .kind = settings_get_bool ("colors_ansi_24bit") ? TMAP_PICTURE_BLOCKS_RGB : TMAP_PICTURE_BLOCKS_256,
    .columns = MAX (window->width - TIME_COLUMNS, 1),
    .rows = window->height,
  };
}

static void
pen_with (GString *out, gint32 foreground, gint32 background, void (*append) (GString *, gboolean, gint32))
{
  if (background == TMAP_BLOCK_CLEAR)
    g_string_append (out, DEFAULT_COLOURS);
  else
    append (out, TRUE, background);
  if (foreground != TMAP_BLOCK_CLEAR)
    append (out, FALSE, foreground);
}

static void
append_rgb (GString *out, gboolean background, gint32 colour)
{
  format_24bit_color (out, background, colour);
}

static void
pen_rgb (GString *out, gint32 foreground, gint32 background)
{
  pen_with (out, foreground, background, append_rgb);
}

static void
pen_256 (GString *out, gint32 foreground, gint32 background)
{
  pen_with (out, foreground, background, format_ext_color);
}

void
tmap_irssi_show_picture (gpointer client, TmapPlace place, const TmapPicture *picture)
{
  WINDOW_REC *window = choose_window (place);
  TmapPen pen = tmap_irssi_get_display (client, place).kind == TMAP_PICTURE_BLOCKS_RGB ? pen_rgb : pen_256;
  for (int row = 0; row < picture->size.height; row++)
    {
      g_autoptr (GString) text = g_string_new ("  ");
      tmap_adapter_append_row (text, picture, row, pen);
      printtext_window (window, MSGLEVEL_CLIENTCRAP | MSGLEVEL_NEVER | QUIET, "%s", text->str);
    }
}
