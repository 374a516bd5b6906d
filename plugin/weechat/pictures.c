/* Previews as rows of half blocks, which an update redraws where they are. */
#include "plugin/weechat/adapter.h"

#include <stdlib.h>

/* A row's first tag: this, the id and the row's number. */
#define ROW_TAG "tilemap_row_"
#define MIN_COLUMNS 8
/* Room for a longer nick than any so far, which would otherwise make every row wrap. */
#define MIN_PREFIX_COLUMNS 12

/* What terminals commonly show for ANSI's colours. */
static const guint32 basic_colours[] = {
  0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5,
};
static const char *const basic_names[] = { "black", "red", "green", "brown", "blue", "magenta", "cyan", "gray" };

static gboolean
has_few_colours (void)
{
  char *text = weechat_info_get ("term_colors", "");
  gint64 n_colours = text != NULL ? g_ascii_strtoll (text, NULL, 10) : 0;
  free (text);
  return n_colours > 0 && n_colours < 256;
}

static int
measure_time (void)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *text =
      g_date_time_format (now, weechat_config_string (weechat_config_get ("weechat.look.buffer_time_format")));
  char *evaluated = weechat_string_eval_expression (text != NULL ? text : "", NULL, NULL, NULL);
  int width = evaluated != NULL ? weechat_strlen_screen (evaluated) : 0;
  free (evaluated);
  return width;
}

/* The columns left of the messages: the time, a merged buffer's name, the nick and the line after it. */
static int
measure_margin (struct t_gui_buffer *buffer)
{
  struct t_hdata *hdata = weechat_hdata_get ("lines");
  void *lines = weechat_hdata_pointer (weechat_hdata_get ("buffer"), buffer, "lines");
  return measure_time () + weechat_hdata_integer (hdata, lines, "buffer_max_length")
         + MAX (weechat_hdata_integer (hdata, lines, "prefix_max_length"), MIN_PREFIX_COLUMNS) + (int) sizeof "   | ";
}

TmapDisplay
tmap_weechat_get_display (gpointer client, TmapPlace place)
{
  TmapDisplay display = {
    .kind = has_few_colours () ? TMAP_PICTURE_BLOCKS_PALETTE : TMAP_PICTURE_BLOCKS_256,
    .palette = basic_colours,
    .n_palette = G_N_ELEMENTS (basic_colours),
    .clickable = weechat_config_boolean (weechat_config_get ("weechat.look.mouse")),
    .replaces = TRUE,
  };
  struct t_gui_buffer *buffer = tmap_weechat_choose_buffer (place);
  struct t_gui_window *window = weechat_window_search_with_buffer (buffer);
  if (window == NULL)
    window = weechat_current_window ();
  int width = weechat_window_get_integer (window, "win_chat_width");
  if (width > 0)
    {
      display.columns = MAX (width - measure_margin (buffer), MIN_COLUMNS);
      display.rows = weechat_window_get_integer (window, "win_chat_height");
    }
  return display;
}

static void
append_colour_name (GString *name, gint32 colour)
{
  if (colour == TMAP_BLOCK_CLEAR)
    g_string_append (name, "default");
  else if (colour < (int) G_N_ELEMENTS (basic_names))
    g_string_append (name, basic_names[colour]);
  else
    g_string_append_printf (name, "%d", colour);
}

static void
pen (GString *out, gint32 foreground, gint32 background)
{
  g_autoptr (GString) name = g_string_new (NULL);
  append_colour_name (name, foreground);
  g_string_append_c (name, ',');
  append_colour_name (name, background);
  g_string_append (out, weechat_color (name->str));
}

/* The line_data of each row of the latest picture of @id, from the top. Lines come and go, so none is remembered. */
static GPtrArray *
find_rows (struct t_gui_buffer *buffer, const char *id)
{
  struct t_hdata *line_hdata = weechat_hdata_get ("line"), *data_hdata = weechat_hdata_get ("line_data");
  void *lines = weechat_hdata_pointer (weechat_hdata_get ("buffer"), buffer, "own_lines");
  g_autofree char *start = g_strdup_printf (ROW_TAG "%s_", id);
  GPtrArray *rows = g_ptr_array_new ();
  for (void *line = weechat_hdata_pointer (weechat_hdata_get ("lines"), lines, "last_line"); line != NULL;
       line = weechat_hdata_move (line_hdata, line, -1))
    {
      void *data = weechat_hdata_pointer (line_hdata, line, "data");
      const char *tag = weechat_hdata_integer (data_hdata, data, "tags_count") > 0
                            ? weechat_hdata_string (data_hdata, data, "0|tags_array")
                            : "";
      if (!g_str_has_prefix (tag, start))
        continue;
      g_ptr_array_insert (rows, 0, data);
      if (g_str_has_suffix (tag, "_0"))
        break;
    }
  return rows;
}

static void
change_row (void *data, const char *message)
{
  struct t_hashtable *changes =
      weechat_hashtable_new (8, WEECHAT_HASHTABLE_STRING, WEECHAT_HASHTABLE_STRING, NULL, NULL);
  weechat_hashtable_set (changes, "message", message);
  weechat_hdata_update (weechat_hdata_get ("line_data"), data, changes);
  weechat_hashtable_free (changes);
}

static void
add_row (struct t_gui_buffer *buffer, const char *id, int row, const char *message)
{
  g_autofree char *tags =
      g_strdup_printf (ROW_TAG "%s_%d," TMAP_WEECHAT_LINK "%s_0_%d," TMAP_WEECHAT_QUIET, id, row, id, G_MAXINT);
  weechat_printf_date_tags (buffer, 0, tags, " \t%s", message);
}

void
tmap_weechat_show_picture (gpointer client, TmapPlace place, const TmapPicture *picture)
{
  struct t_gui_buffer *buffer = tmap_weechat_choose_buffer (place);
  g_autoptr (GPtrArray) rows = picture->replace ? find_rows (buffer, picture->id) : g_ptr_array_new ();
  /* A row cannot be put between lines, so a picture that has grown is printed anew. */
  gboolean fits = (int) rows->len >= picture->size.height;
  for (int row = 0; row < (fits ? (int) rows->len : picture->size.height); row++)
    {
      g_autoptr (GString) message = g_string_new (NULL);
      if (row < picture->size.height)
        tmap_adapter_append_row (message, picture, row, pen);
      if (fits)
        change_row (rows->pdata[row], message->str);
      else
        add_row (buffer, picture->id, row, message->str);
    }
}
