#include "plugin/hexchat/view.h"

#include "plugin/gtk/panes.h"

#include <string.h>

#define MARGIN_PX 2
#define SCROLL_BAR_PX 18

/* The rows of one picture that are in sight. */
typedef struct
{
  guint slot;
  GdkRectangle whole;   /* the picture, which may reach past them */
  GdkRectangle picture; /* its part in them */
  GdkRectangle times;   /* the time that the client puts before each, to be painted over */
} Patch;

struct TmapChatView
{
  GSource source; /* looks for changes before the main loop sleeps, as the widget tells of none */
  TmapXtext *text;
  TmapImages *images;
  TmapChatViewRedraw redraw;
  gpointer data;

  gconstpointer arranged_buffer;
  TmapSize arranged_px;
  GArray *patches, *painted;
  gboolean is_stale; /* what is painted, whether or not the patches have moved */
  GdkWindow *glass;
  GdkCursor *hand;
  gboolean shows_hand;
};

static GSList *views;

static GtkAllocation
get_area (const TmapChatView *view)
{
  GtkAllocation area;
  gtk_widget_get_allocation (&view->text->widget, &area);
  return area;
}

/* The width that pictures have, and the height of a line. */
static TmapSize
measure_text (const TmapChatView *view, const TmapXtextBuffer *buffer)
{
  int width = get_area (view).width;
#if GTK_MAJOR_VERSION >= 3
  /* Here the scroll bar comes and goes with the number of lines, which therefore must not depend on it. */
  width = MIN (width, gtk_widget_get_allocated_width (gtk_widget_get_parent (&view->text->widget)) - SCROLL_BAR_PX);
#endif
  return (TmapSize){ MAX (width - MAX (buffer->indent_px, MARGIN_PX) - MARGIN_PX, 1), view->text->line_px };
}

static TmapSize
measure_room (const TmapChatView *view)
{
  int n_rows = tmap_panes_measure_height (&view->text->widget) / view->text->line_px;
  return (TmapSize){ measure_text (view, view->text->buffer).width, n_rows * view->text->line_px };
}

/* Finding the pictures */

/* The width of the time before a row. Unless nicks are indented, it is a part of the row's text. */
static int
measure_time (const TmapXtext *text, const TmapXtextEntry *entry)
{
  if (!text->buffer->shows_times || text->wallpaper != NULL)
    return 0;
  return MAX (text->buffer->indent_px - text->space_px,
              entry->nick_length < 0 ? entry->indent_px + entry->width_px : 0);
}

static void
add_row (TmapChatView *view, const TmapXtextEntry *entry, int y, int height)
{
  const TmapXtext *text = view->text;
  TmapRow row = tmap_rows_read (view->images->key, entry);
  const TmapImage *image = tmap_images_get (view->images, row.slot);
  if (image == NULL || image->home != text->buffer)
    return;
  GArray *patches = view->patches;
  if (patches->len == 0 || g_array_index (patches, Patch, patches->len - 1).slot != row.slot)
    {
      TmapSize size = tmap_image_fit (image, measure_text (view, text->buffer).width);
      int spare_px = (text->line_px - size.height % text->line_px) % text->line_px;
      Patch patch = { row.slot,
                      { MAX (text->buffer->indent_px, MARGIN_PX), y - row.index * text->line_px + spare_px / 2,
                        size.width, size.height },
                      .times = { 0, y } };
      g_array_append_val (patches, patch);
    }
  Patch *patch = &g_array_index (patches, Patch, patches->len - 1);
  patch->times.width = MAX (patch->times.width, measure_time (text, entry));
  patch->times.height = y + height - patch->times.y;
  GdkRectangle rows = { patch->whole.x, patch->times.y, patch->whole.width, patch->times.height };
  gdk_rectangle_intersect (&patch->whole, &rows, &patch->picture);
}

static void
find_patches (TmapChatView *view)
{
  const TmapXtext *text = view->text;
  g_array_set_size (view->patches, 0);
  if (g_hash_table_size (view->images->by_slot) == 0 || !gtk_widget_get_mapped (&view->text->widget)
      || !tmap_xtext_is_sound (text))
    return;

  const TmapXtextBuffer *buffer = text->buffer;
  const TmapXtextEntry *entry = buffer->top != NULL ? buffer->top : buffer->first;
  int n_above = buffer->top != NULL ? buffer->top_wrap : (int) gtk_adjustment_get_value (text->scroll);
  int bottom = get_area (view).height;
  for (int y = -n_above * text->line_px - text->cut_px; entry != NULL && y < bottom; entry = entry->next)
    {
      int height = (int) g_slist_length (entry->wraps) * text->line_px;
      if (y + height > 0)
        add_row (view, entry, y, height);
      y += height;
    }
}

const TmapImage *
tmap_chat_view_find_image (const TmapChatView *view, int x, int y)
{
  for (guint i = 0; i < view->painted->len; i++)
    {
      const Patch *patch = &g_array_index (view->painted, Patch, i);
      if (gdk_rectangle_intersect (&patch->picture, &(GdkRectangle){ x, y, 1, 1 }, NULL))
        return tmap_images_get (view->images, patch->slot);
    }
  return NULL;
}

/* Painting */

static void
paint (TmapChatView *view, const GArray *patches, cairo_t *cr)
{
  GdkWindow *window = gtk_widget_get_window (&view->text->widget);
  for (guint i = 0; i < patches->len; i++)
    {
      const Patch *patch = &g_array_index (patches, Patch, i);
      tmap_xtext_set_source_paper (view->text, cr);
      gdk_cairo_rectangle (cr, &patch->times);
      if (view->glass != NULL)
        gdk_cairo_rectangle (cr, &patch->picture);
      cairo_fill (cr);

      TmapImage *image = tmap_images_get (view->images, patch->slot);
      TmapSize size = { patch->whole.width, patch->whole.height };
      cairo_surface_t *surface = image != NULL ? tmap_image_get_surface (image, window, size) : NULL;
      if (surface == NULL)
        continue;
      cairo_set_source_surface (cr, surface, patch->whole.x, patch->whole.y);
      gdk_cairo_rectangle (cr, &patch->picture);
      cairo_fill (cr);
    }
}

#if GTK_MAJOR_VERSION >= 3

static gboolean
on_drawn (GtkWidget *widget, cairo_t *cr, TmapChatView *view)
{
  find_patches (view);
  cairo_save (cr);
  cairo_new_path (cr);
  cairo_set_operator (cr, CAIRO_OPERATOR_OVER);
  paint (view, view->patches, cr);
  cairo_restore (cr);
  return FALSE;
}

static void
hook_painting (TmapChatView *view)
{
  g_signal_connect_after (view->text, "draw", G_CALLBACK (on_drawn), view);
}

static void
repaint (TmapChatView *view)
{
  if (view->is_stale)
    gtk_widget_queue_draw (&view->text->widget);
}

#else

/* In GTK 2 the widget draws straight on the screen, from timers and the mouse, so what is painted after it flickers.
 * The pictures are on a window above it instead, which has their shape and lets the mouse through. */

static gboolean
on_expose (GtkWidget *widget, const GdkEventExpose *event, TmapChatView *view)
{
  if (event->window != view->glass)
    return FALSE;
  gdk_window_begin_paint_region (view->glass, event->region);
  cairo_t *cr = gdk_cairo_create (view->glass);
  paint (view, view->painted, cr);
  cairo_destroy (cr);
  gdk_window_end_paint (view->glass);
  return TRUE;
}

static void
hook_painting (TmapChatView *view)
{
  g_signal_connect (view->text, "expose-event", G_CALLBACK (on_expose), view);
}

static GdkWindow *
make_glass (GtkWidget *widget)
{
  GdkWindowAttr attributes = { .event_mask = GDK_EXPOSURE_MASK,
                               .width = 1,
                               .height = 1,
                               .wclass = GDK_INPUT_OUTPUT,
                               .window_type = GDK_WINDOW_CHILD };
  GdkWindow *glass = gdk_window_new (gtk_widget_get_parent_window (widget), &attributes, 0);
  gdk_window_set_user_data (glass, widget);
  gdk_window_set_back_pixmap (glass, NULL, FALSE);
  GdkRegion *nothing = gdk_region_new ();
  gdk_window_input_shape_combine_region (glass, nothing, 0, 0);
  gdk_region_destroy (nothing);
  return glass;
}

static void
repaint (TmapChatView *view)
{
  if (view->painted->len == 0)
    {
      if (view->glass != NULL)
        gdk_window_hide (view->glass);
      return;
    }
  if (view->glass == NULL)
    view->glass = make_glass (&view->text->widget);
  GdkRegion *shape = gdk_region_new ();
  for (guint i = 0; i < view->painted->len; i++)
    {
      gdk_region_union_with_rect (shape, &g_array_index (view->painted, Patch, i).picture);
      gdk_region_union_with_rect (shape, &g_array_index (view->painted, Patch, i).times);
    }
  GtkAllocation area = get_area (view);
  gdk_window_move_resize (view->glass, area.x, area.y, area.width, area.height);
  gdk_window_shape_combine_region (view->glass, shape, 0, 0);
  gdk_region_destroy (shape);
  gdk_window_show (view->glass);
  gdk_window_invalidate_rect (view->glass, NULL, FALSE);
  gdk_window_process_updates (view->glass, FALSE);
}

#endif

static void
remove_glass (TmapChatView *view)
{
  if (view->glass != NULL)
    gdk_window_set_user_data (view->glass, NULL);
  g_clear_pointer (&view->glass, gdk_window_destroy);
}

/* Following the widget */

static gboolean
needs_arranging (const TmapChatView *view)
{
  return tmap_xtext_is_sound (view->text)
         && (view->arranged_buffer != view->text->buffer
             || !tmap_size_equal (view->arranged_px, measure_text (view, view->text->buffer)));
}

static gboolean
needs_redrawing (const TmapChatView *view, const TmapImage *image)
{
  return !image->is_asked && (image->png == NULL || !tmap_size_equal (image->drawn_for_px, measure_room (view)));
}

static gboolean
has_moved (const TmapChatView *view)
{
  guint n = view->patches->len;
  return n != view->painted->len
         || (n > 0 && memcmp (view->patches->data, view->painted->data, n * sizeof (Patch)) != 0);
}

static gboolean
prepare (GSource *source, int *timeout_ms)
{
  TmapChatView *view = (TmapChatView *) source;
  *timeout_ms = -1;
  if (view->is_stale || needs_arranging (view))
    return TRUE;
  find_patches (view);
  gboolean is_due = has_moved (view);
  for (guint i = 0; i < view->patches->len; i++)
    {
      TmapImage *image = tmap_images_get (view->images, g_array_index (view->patches, Patch, i).slot);
      tmap_images_keep (view->images, image);
      is_due |= needs_redrawing (view, image);
    }
  return is_due;
}

static void
arrange (TmapChatView *view)
{
  view->arranged_buffer = view->text->buffer;
  view->arranged_px = measure_text (view, view->text->buffer);
  view->is_stale = TRUE;
  if (tmap_images_arrange (view->images, view->text->buffer, view->arranged_px))
    tmap_xtext_show_changes (view->text);
}

static gboolean
dispatch (GSource *source, GSourceFunc callback, gpointer data)
{
  TmapChatView *view = (TmapChatView *) source;
  if (needs_arranging (view))
    arrange (view);
  find_patches (view);
  g_array_set_size (view->painted, 0);
  g_array_append_vals (view->painted, view->patches->data, view->patches->len);
  repaint (view);
  view->is_stale = FALSE;

  for (guint i = 0; i < view->painted->len; i++)
    {
      TmapImage *image = tmap_images_get (view->images, g_array_index (view->painted, Patch, i).slot);
      if (image == NULL || !needs_redrawing (view, image))
        continue;
      image->is_asked = TRUE;
      image->drawn_for_px = measure_room (view);
      view->redraw (image, view->data);
    }
  return G_SOURCE_CONTINUE;
}

void
tmap_chat_view_update (TmapChatView *view, TmapXtextBuffer *buffer)
{
  if (!tmap_xtext_is_sound (view->text))
    view->arranged_buffer = NULL;
  else if (buffer == NULL || buffer == view->text->buffer)
    arrange (view);
  else if (buffer->widget == view->text)
    tmap_images_arrange (view->images, buffer, measure_text (view, buffer));
}

gboolean
tmap_chat_view_measure (const TmapChatView *view, TmapSize *character_px, TmapSize *room_px)
{
  if (!tmap_xtext_is_sound (view->text))
    return FALSE;
  *character_px = (TmapSize){ view->text->space_px, view->text->line_px };
  *room_px = measure_room (view);
  return TRUE;
}

static gboolean
on_motion (GtkWidget *widget, const GdkEventMotion *event, TmapChatView *view)
{
  gboolean is_over = tmap_chat_view_find_image (view, (int) event->x, (int) event->y) != NULL;
  if (is_over || view->shows_hand)
    gdk_window_set_cursor (gtk_widget_get_window (widget), is_over ? view->hand : NULL);
  view->shows_hand = is_over;
  return FALSE;
}

static void
on_allocate (TmapChatView *view)
{
  view->is_stale = TRUE;
}

/* Starting and ending */

static void
free_view (TmapChatView *view)
{
  views = g_slist_remove (views, view);
  g_signal_handlers_disconnect_by_data (view->text, view);
  remove_glass (view);
#if GTK_MAJOR_VERSION >= 3
  g_object_unref (view->hand);
#else
  gdk_cursor_unref (view->hand);
#endif
  g_array_unref (view->patches);
  g_array_unref (view->painted);
  g_source_destroy (&view->source);
  g_source_unref (&view->source);
}

TmapChatView *
tmap_chat_view_get (GtkWidget *widget)
{
  for (GSList *item = views; item != NULL; item = item->next)
    if (&((TmapChatView *) item->data)->text->widget == widget)
      return item->data;
  return NULL;
}

TmapChatView *
tmap_chat_view_new (GtkWidget *widget, TmapImages *images, TmapChatViewRedraw redraw, gpointer data)
{
  static GSourceFuncs functions = { .prepare = prepare, .dispatch = dispatch };
  TmapChatView *view = (TmapChatView *) g_source_new (&functions, sizeof (TmapChatView));
  view->text = (TmapXtext *) widget;
  view->images = images;
  view->redraw = redraw;
  view->data = data;
  view->patches = g_array_new (FALSE, FALSE, sizeof (Patch));
  view->painted = g_array_new (FALSE, FALSE, sizeof (Patch));
  view->hand = gdk_cursor_new_for_display (gtk_widget_get_display (widget), GDK_HAND1);
  views = g_slist_prepend (views, view);

  hook_painting (view);
  g_signal_connect (widget, "motion-notify-event", G_CALLBACK (on_motion), view);
  g_signal_connect_swapped (widget, "size-allocate", G_CALLBACK (on_allocate), view);
  g_signal_connect_swapped (widget, "unrealize", G_CALLBACK (remove_glass), view);
  g_signal_connect_swapped (widget, "destroy", G_CALLBACK (free_view), view);
  /* Ahead of GDK's source, which sends the widget's drawing to the screen. */
  g_source_set_priority (&view->source, G_PRIORITY_HIGH);
  g_source_attach (&view->source, NULL);
  return view;
}

void
tmap_chat_view_free_all (TmapImages *images)
{
  g_autoptr (GHashTable) homes = g_hash_table_new (NULL, NULL);
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, images->by_slot);
  for (TmapImage *image; g_hash_table_iter_next (&iter, NULL, (gpointer *) &image);)
    if (image->home != NULL)
      g_hash_table_add (homes, image->home);

  while (views != NULL)
    {
      TmapChatView *view = views->data;
      g_hash_table_iter_init (&iter, homes);
      for (TmapXtextBuffer *home; g_hash_table_iter_next (&iter, (gpointer *) &home, NULL);)
        if (home->widget == view->text && tmap_xtext_is_sound (view->text)
            && tmap_images_arrange (images, home, (TmapSize){ 0 }) && home == view->text->buffer)
          tmap_xtext_show_changes (view->text);
      free_view (view);
    }
}
