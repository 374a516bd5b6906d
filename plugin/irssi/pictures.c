/* Pictures as lines of a window, which are changed where they are, and the keys and events that the gallery follows. */
#include "plugin/irssi/adapter.h"

#include <glib-unix.h>
#include <irssi/src/core/settings.h>
#include <irssi/src/fe-text/gui-printtext.h>

#define DEFAULT_COLOURS "\004g"
#define INDENT "  "
#define MARGIN_COLUMNS 4
#define N_PLAIN_COLOURS 8
#define N_ASCII 0x80

/* From terminfo, which Irssi has set up. Its header's macros take many common words. */
int tigetnum (const char *name);

static TmapGallery *gallery;
static guint timer, watch;
/* From each row's LINE_REC to its slot. Irssi does not tell of every line that it frees, so a key may be stale: it is
 * only ever compared. Any new row at that address takes it over. */
static GHashTable *slots_by_line;
/* Keys that may be the start of the terminal's answer. */
static GString *held_keys;

static TmapDisplay
measure (TmapPlace place)
{
  /* Irssi numbers them as a PC does, with red and blue the other way round. */
  static guint32 palette[G_N_ELEMENTS (tmap_ansi_colors)];
  for (gsize i = 0; i < G_N_ELEMENTS (palette); i++)
    palette[i] = tmap_ansi_colors[(i & 10) | (i & 1) << 2 | (i & 4) >> 2];
  const WINDOW_REC *window = tmap_irssi_choose_window (place);
  int n_colours = tigetnum ("colors");
  return (TmapDisplay){
    .kind = n_colours < 256 && !settings_get_bool ("colors_ansi_24bit") ? TMAP_PICTURE_BLOCKS_PALETTE
            : settings_get_bool ("colors_ansi_24bit")                   ? TMAP_PICTURE_BLOCKS_RGB
                                                                        : TMAP_PICTURE_BLOCKS_256,
    .palette = palette,
    .n_palette = CLAMP (n_colours, N_PLAIN_COLOURS, (int) G_N_ELEMENTS (palette)),
    .columns = MAX (window->width - MARGIN_COLUMNS, 1),
    .rows = window->height,
    .pin_room = tmap_irssi_measure_split (),
  };
}

static void
pen_with (GString *out, gint32 foreground, gint32 background, void (*append) (GString *, gboolean, gint32))
{
  if (background == TMAP_BLOCK_CLEAR || foreground == TMAP_BLOCK_CLEAR)
    g_string_append (out, DEFAULT_COLOURS);
  if (background != TMAP_BLOCK_CLEAR)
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
pen_numbered (GString *out, gint32 foreground, gint32 background)
{
  pen_with (out, foreground, background, format_ext_color);
}

static TmapPen
get_pen (TmapPictureKind kind)
{
  return kind == TMAP_PICTURE_BLOCKS_RGB ? pen_rgb : pen_numbered;
}

/* 0 if @line is NULL or no picture's. */
static guint
get_slot (const LINE_REC *line)
{
  return line != NULL && (line->info.level & TMAP_IRSSI_ROW) == TMAP_IRSSI_ROW
             ? GPOINTER_TO_UINT (g_hash_table_lookup (slots_by_line, line))
             : 0;
}

static void
add_rows (TmapPlace place, const char *id, guint slot, const GPtrArray *rows)
{
  WINDOW_REC *window = tmap_irssi_choose_window (place);
  for (guint i = 0; i < rows->len; i++)
    {
      printtext_window (window, TMAP_IRSSI_ROW, INDENT "%s", (const char *) rows->pdata[i]);
      g_hash_table_insert (slots_by_line, WINDOW_GUI (window)->view->buffer->cur_line, GUINT_TO_POINTER (slot));
    }
}

/* The new line; or NULL if it has gone from the top of a full window already, or a script has stopped it. */
static LINE_REC *
insert_row (WINDOW_REC *window, LINE_REC *above, guint slot, const char *row)
{
  GUI_WINDOW_REC *gui = WINDOW_GUI (window);
  gui->use_insert_after = TRUE;
  gui->insert_after = above;
  gui->insert_after_time = above->info.time;
  printtext_window (window, TMAP_IRSSI_ROW, INDENT "%s", row);
  gui->use_insert_after = FALSE;
  LINE_REC *line = gui->insert_after != above ? gui->insert_after : NULL;
  gui->insert_after = NULL;
  if (line != NULL)
    g_hash_table_insert (slots_by_line, line, GUINT_TO_POINTER (slot));
  return line;
}

/* Each new row goes in under the old one, which then goes, so that a window that is scrolled back stays where it is. */
static gboolean
change_rows (TmapPlace place, guint slot, const GPtrArray *rows)
{
  WINDOW_REC *window = tmap_irssi_choose_window (place);
  TEXT_BUFFER_VIEW_REC *view = WINDOW_GUI (window)->view;
  LINE_REC *line = textbuffer_line_last (view->buffer);
  while (line != NULL && !(get_slot (line) == slot && get_slot (line->prev) != slot))
    line = line->prev;
  if (line == NULL)
    return FALSE;

  gboolean has_more = view->more_text;
  term_refresh_freeze ();
  for (guint i = 0; i < rows->len && line != NULL; i++)
    {
      LINE_REC *old = i == 0 ? line : get_slot (line->next) == slot ? line->next : NULL;
      line = insert_row (window, old != NULL ? old : line, slot, rows->pdata[i]);
      if (line != NULL && old != NULL && line->prev == old)
        textbuffer_view_remove_line (view, old);
    }
  while (line != NULL && get_slot (line->next) == slot)
    textbuffer_view_remove_line (view, line->next);
  view->more_text = has_more;
  textbuffer_view_redraw (view);
  term_refresh_thaw ();
  return TRUE;
}

static void
on_line_removed (TEXT_BUFFER_VIEW_REC *view, LINE_REC *line)
{
  GUI_WINDOW_REC *gui = WINDOW_GUI (view->buffer->window);
  if (gui != NULL && gui->insert_after == line)
    gui->insert_after = NULL;
  g_hash_table_remove (slots_by_line, line);
}

static void
list_in_view (GArray *slots)
{
  for (const GSList *link = mainwindows; link != NULL; link = link->next)
    {
      const TEXT_BUFFER_VIEW_REC *view = WINDOW_GUI (((MAIN_WINDOW_REC *) link->data)->active)->view;
      int n_left = view->height;
      for (const LINE_REC *line = view->startline; line != NULL && n_left > 0; line = line->next)
        {
          guint slot = get_slot (line);
          n_left -= (line->info.level & view->hidden_level) == 0;
          if (slot != 0)
            g_array_append_val (slots, slot);
        }
    }
}

static gboolean
on_timer (gpointer data)
{
  timer = 0;
  tmap_gallery_on_timer (gallery);
  return G_SOURCE_REMOVE;
}

static gboolean
on_readable (int fd, GIOCondition condition, gpointer data)
{
  tmap_gallery_on_readable (gallery);
  return G_SOURCE_CONTINUE;
}

static void
set_timer (int delay_ms)
{
  g_clear_handle_id (&timer, g_source_remove);
  if (delay_ms >= 0)
    timer = g_timeout_add (delay_ms, on_timer, NULL);
}

static void
watch_fd (int fd)
{
  g_clear_handle_id (&watch, g_source_remove);
  if (fd >= 0)
    watch = g_unix_fd_add (fd, G_IO_IN | G_IO_HUP | G_IO_ERR, on_readable, NULL);
}

static void
on_key (gpointer pointer)
{
  static gboolean is_giving_back;
  gunichar key = GPOINTER_TO_UINT (pointer);
  if (is_giving_back)
    return;
  TmapKeyKind kind = tmap_gallery_take_key (gallery, (char) (key < N_ASCII ? key : '?'));
  if (kind == TMAP_KEY_ANSWER)
    g_string_truncate (held_keys, 0);
  /* A doubtful Escape starts afresh, so those before it were typed. */
  if (kind == TMAP_KEY_TYPED || (kind == TMAP_KEY_DOUBTFUL && key == '\033'))
    {
      is_giving_back = TRUE;
      for (gsize i = 0; i < held_keys->len; i++)
        signal_emit ("gui key pressed", 1, GINT_TO_POINTER (held_keys->str[i]));
      is_giving_back = FALSE;
      g_string_truncate (held_keys, 0);
    }
  if (kind == TMAP_KEY_DOUBTFUL)
    g_string_append_c (held_keys, (char) key);
  if (kind != TMAP_KEY_TYPED)
    signal_stop ();
}

static void
on_change (void)
{
  tmap_gallery_note_change (gallery);
}

TmapGallery *
tmap_irssi_open_gallery (void)
{
  static const TmapGalleryHost host = {
    .measure = measure,
    .get_pen = get_pen,
    .add_rows = add_rows,
    .change_rows = change_rows,
    .list_in_view = list_in_view,
    .adds_rows = TRUE,
    .update_pin = tmap_irssi_update_split,
    .set_timer = set_timer,
    .watch_fd = watch_fd,
  };
  static const char *const changes[] = { "terminal resized", "mainwindow resized", "window changed",
                                         "gui page scrolled" };
  slots_by_line = g_hash_table_new (NULL, NULL);
  held_keys = g_string_new (NULL);
  gallery = tmap_gallery_new (&host);
  signal_add_first ("gui key pressed", TMAP_IRSSI_HANDLER (on_key));
  signal_add ("gui textbuffer line removed", TMAP_IRSSI_HANDLER (on_line_removed));
  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    signal_add (changes[i], TMAP_IRSSI_HANDLER (on_change));
  return gallery;
}

void
tmap_irssi_close_gallery (void)
{
  g_clear_pointer (&gallery, tmap_gallery_free);
  g_clear_pointer (&slots_by_line, g_hash_table_unref);
  g_string_free (g_steal_pointer (&held_keys), TRUE);
}
