/* Pictures as lines of a buffer, which are changed where they are, and the keys and events that the gallery follows. */
#include "plugin/weechat/adapter.h"

#include <stdlib.h>
#include <string.h>

/* A row's first tag: this, its slot and its number. */
#define ROW_TAG "tilemap_row_"
#define MIN_COLUMNS 8
/* Room for a longer nick than any so far, which would otherwise make every row wrap. */
#define MIN_PREFIX_COLUMNS 12
/* How WeeChat passes on a control key: this, and the key's letter. */
#define CONTROL '\001'

static const char *const basic_names[] = { "black", "red", "green", "brown", "blue", "magenta", "cyan", "gray" };

static TmapGallery *gallery;
static struct t_hook *timer, *watch;
static TmapKeyKind last_key;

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

static TmapDisplay
measure (TmapPlace place)
{
  TmapDisplay display = {
    .kind = has_few_colours () ? TMAP_PICTURE_BLOCKS_PALETTE : TMAP_PICTURE_BLOCKS_256,
    .palette = tmap_ansi_colors,
    .n_palette = G_N_ELEMENTS (basic_names),
    .clickable = weechat_config_boolean (weechat_config_get ("weechat.look.mouse")),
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
      display.pin_room = tmap_weechat_measure_bar (window);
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

static TmapPen
get_pen (TmapPictureKind kind)
{
  return pen;
}

static void *
get_data (void *line)
{
  return weechat_hdata_pointer (weechat_hdata_get ("line"), line, "data");
}

/* The slot of @line, or 0 if it is no picture's. */
static guint
read_row (void *line, guint *row)
{
  struct t_hdata *hdata = weechat_hdata_get ("line_data");
  void *data = get_data (line);
  const char *tag =
      weechat_hdata_integer (hdata, data, "tags_count") > 0 ? weechat_hdata_string (hdata, data, "0|tags_array") : "";
  if (!g_str_has_prefix (tag, ROW_TAG))
    return 0;
  char *rest = NULL;
  guint slot = (guint) strtoul (tag + strlen (ROW_TAG), &rest, 10);
  *row = (guint) strtoul (rest + (*rest != '\0'), NULL, 10);
  return slot;
}

static void *
get_last_line (struct t_gui_buffer *buffer, const char *list)
{
  void *lines = weechat_hdata_pointer (weechat_hdata_get ("buffer"), buffer, list);
  return weechat_hdata_pointer (weechat_hdata_get ("lines"), lines, "last_line");
}

static void
change_row (void *line, const char *message)
{
  struct t_hdata *hdata = weechat_hdata_get ("line_data");
  if (g_strcmp0 (weechat_hdata_string (hdata, get_data (line), "message"), message) == 0)
    return;
  struct t_hashtable *changes =
      weechat_hashtable_new (8, WEECHAT_HASHTABLE_STRING, WEECHAT_HASHTABLE_STRING, NULL, NULL);
  weechat_hashtable_set (changes, "message", message);
  weechat_hdata_update (hdata, get_data (line), changes);
  weechat_hashtable_free (changes);
}

/* Lines come and go, so none is remembered. A row cannot be put between them, or taken out. */
static gboolean
change_rows (TmapPlace place, guint slot, const GPtrArray *rows)
{
  struct t_hdata *hdata = weechat_hdata_get ("line");
  void *line = get_last_line (tmap_weechat_choose_buffer (place), "own_lines");
  guint row = 0;
  while (line != NULL && read_row (line, &row) != slot)
    line = weechat_hdata_move (hdata, line, -1);
  if (line == NULL || row + 1 < rows->len)
    return FALSE;
  /* WeeChat does not wipe the part of the window that rows leave when they no longer wrap. */
  void *top = weechat_hdata_move (hdata, line, -(int) row);
  const char *old =
      weechat_hdata_string (weechat_hdata_get ("line_data"), get_data (top != NULL ? top : line), "message");
  if (old != NULL && weechat_strlen_screen (old) > measure (place).columns)
    weechat_command (NULL, "/window refresh");
  for (; line != NULL && read_row (line, &row) == slot; line = weechat_hdata_move (hdata, line, -1))
    change_row (line, row < rows->len ? rows->pdata[row] : "");
  return TRUE;
}

static void
add_rows (TmapPlace place, const char *id, guint slot, const GPtrArray *rows)
{
  struct t_gui_buffer *buffer = tmap_weechat_choose_buffer (place);
  for (guint row = 0; row < rows->len; row++)
    {
      g_autofree char *tags =
          g_strdup_printf (ROW_TAG "%u_%u," TMAP_WEECHAT_LINK "%s_0_%d," TMAP_WEECHAT_QUIET, slot, row, id, G_MAXINT);
      weechat_printf_date_tags (buffer, 0, tags, " \t%s", (const char *) rows->pdata[row]);
    }
}

static void
list_window (struct t_gui_window *window, GArray *slots)
{
  void *scroll = weechat_hdata_pointer (weechat_hdata_get ("window"), window, "scroll");
  void *line = weechat_hdata_pointer (weechat_hdata_get ("window_scroll"), scroll, "start_line");
  int step = line != NULL ? 1 : -1;
  if (line == NULL)
    line = get_last_line (weechat_window_get_pointer (window, "buffer"), "lines");
  for (int n_left = weechat_window_get_integer (window, "win_chat_height"); line != NULL && n_left > 0;
       line = weechat_hdata_move (weechat_hdata_get ("line"), line, step))
    {
      guint slot = read_row (line, &(guint){ 0 });
      n_left -= weechat_hdata_char (weechat_hdata_get ("line_data"), get_data (line), "displayed") != 0;
      if (slot != 0)
        g_array_append_val (slots, slot);
    }
}

static void
list_in_view (GArray *slots)
{
  struct t_hdata *hdata = weechat_hdata_get ("window");
  for (void *window = weechat_hdata_get_list (hdata, "gui_windows"); window != NULL;
       window = weechat_hdata_move (hdata, window, 1))
    list_window (window, slots);
}

static int
on_timer (const void *pointer, void *data, int n_remaining)
{
  timer = NULL;
  tmap_gallery_on_timer (gallery);
  return WEECHAT_RC_OK;
}

static int
on_readable (const void *pointer, void *data, int fd)
{
  tmap_gallery_on_readable (gallery);
  return WEECHAT_RC_OK;
}

static void
set_timer (int delay_ms)
{
  tmap_weechat_set_timer (&timer, delay_ms, on_timer);
}

static void
watch_fd (int fd)
{
  tmap_weechat_watch_fd (&watch, fd, on_readable);
}

static int
on_key (const void *pointer, void *data, const char *signal, const char *type, void *text)
{
  const char *key = text;
  last_key = tmap_gallery_take_key (gallery, (char) (key[0] == CONTROL ? key[1] & 0x1f : key[0]));
  return WEECHAT_RC_OK;
}

/* This follows each key that WeeChat is about to act on. */
static int
on_combo (const void *pointer, void *data, const char *signal, const char *type, void *text)
{
  return last_key == TMAP_KEY_ANSWER ? WEECHAT_RC_OK_EAT : WEECHAT_RC_OK;
}

static int
on_change (const void *pointer, void *data, const char *signal, const char *type, void *argument)
{
  tmap_gallery_note_change (gallery);
  return WEECHAT_RC_OK;
}

TmapGallery *
tmap_weechat_open_gallery (void)
{
  static const TmapGalleryHost host = {
    .measure = measure,
    .get_pen = get_pen,
    .add_rows = add_rows,
    .change_rows = change_rows,
    .list_in_view = list_in_view,
    .update_pin = tmap_weechat_update_bar,
    .set_timer = set_timer,
    .watch_fd = watch_fd,
  };
  static const char *const changes[] = { "window_*", "buffer_switch", "signal_sigwinch" };
  gallery = tmap_gallery_new (&host);
  weechat_hook_signal ("key_pressed", on_key, NULL, NULL);
  weechat_hook_signal ("9000|key_combo_*", on_combo, NULL, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    weechat_hook_signal (changes[i], on_change, NULL, NULL);
  return gallery;
}
