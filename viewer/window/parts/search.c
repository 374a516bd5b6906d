/* The Find bar, which is built when first opened, and the outlines of its matches. */
#include "base/limits.h"
#include "map/find.h"
#include "viewer/window/canvas/pen.h"
#include "viewer/window/parts/parts.h"
#include "viewer/window/widgets.h"

#define MAX_QUERY_CHARS 200
#define SMALLEST_MATCH_PX 3

typedef struct
{
  TmapWindow *window;
  TmapCanvas *canvas;
  GtkWidget *bar, *entry, *count;
  GArray *matches; /* of TmapMatch; NULL if they must be found again */
  char *query;     /* that the current match is for */
  guint current;
} Search;

static gboolean
is_open (const Search *search)
{
  return search->bar != NULL && gtk_widget_get_visible (search->bar);
}

static void
show_count (Search *search)
{
  guint n_matches = search->matches->len;
  gboolean is_blank = *search->query == '\0';
  g_autofree char *text = n_matches > 0 ? g_strdup_printf ("%u of %u%s", search->current + 1, n_matches,
                                                           n_matches >= TMAP_MAX_MATCHES ? "+" : "")
                                        : g_strdup (is_blank ? "" : "Not found");
  tmap_label_set (search->count, text);
  GtkStyleContext *style = gtk_widget_get_style_context (search->entry);
  if (n_matches == 0 && !is_blank)
    gtk_style_context_add_class (style, GTK_STYLE_CLASS_ERROR);
  else
    gtk_style_context_remove_class (style, GTK_STYLE_CLASS_ERROR);
}

static void
ensure_matches (Search *search)
{
  if (search->matches != NULL)
    return;
  search->matches = tmap_find (tmap_canvas_get_map (search->canvas), search->query);
  if (search->current >= search->matches->len)
    search->current = 0;
}

static TmapBox
get_box (const Search *search, const TmapMatch *match)
{
  TmapScene *scene = tmap_canvas_get_scene (search->canvas);
  if (match->object != NULL)
    return tmap_scene_get_object_box (scene, match->layer, match->object);
  TmapBox box = tmap_pen_get_cell_box (&tmap_scene_get_map (scene)->grid, match->cell);
  return (TmapBox){ box.x + match->offset_px.x, box.y + match->offset_px.y, box.width, box.height };
}

static void
go_to_current (Search *search)
{
  show_count (search);
  tmap_canvas_redraw_overlays (search->canvas);
  if (search->matches->len == 0)
    return;
  TmapBox box = get_box (search, &g_array_index (search->matches, TmapMatch, search->current));
  tmap_canvas_set_mark (search->canvas, &(TmapPoint){ box.x + box.width / 2, box.y + box.height / 2 });
  tmap_canvas_close_in (search->canvas, box);
}

/* Starts again if the text is new, and says whether it was. */
static gboolean
take_query (Search *search)
{
  const char *query = gtk_entry_get_text (GTK_ENTRY (search->entry));
  if (g_str_equal (query, search->query) || tmap_canvas_get_scene (search->canvas) == NULL)
    return FALSE;
  g_free (search->query);
  search->query = g_strdup (query);
  search->current = 0;
  g_clear_pointer (&search->matches, g_array_unref);
  ensure_matches (search);
  go_to_current (search);
  return TRUE;
}

static void
step (Search *search, int direction)
{
  if (!is_open (search))
    tmap_actions_set_on (tmap_window_get_actions (search->window), "find-bar", TRUE);
  /* The entry reports its text after a pause, which Enter can overtake. */
  if (tmap_canvas_get_scene (search->canvas) == NULL || take_query (search))
    return;
  ensure_matches (search);
  if (search->matches->len > 0)
    search->current = (search->current + search->matches->len + direction) % search->matches->len;
  go_to_current (search);
}

static void
find_next (gpointer data)
{
  step (data, 1);
}

static void
find_previous (gpointer data)
{
  step (data, -1);
}

static void
close_bar (Search *search)
{
  take_query (search);
  tmap_actions_set_on (tmap_window_get_actions (search->window), "find-bar", FALSE);
}

static gboolean
on_bar_key (GtkWidget *widget, GdkEventKey *event, Search *search)
{
  gboolean is_enter = event->keyval == GDK_KEY_Return || event->keyval == GDK_KEY_KP_Enter;
  if (event->keyval == GDK_KEY_Up || (is_enter && event->state & GDK_SHIFT_MASK))
    find_previous (search);
  else if (event->keyval == GDK_KEY_Down || is_enter)
    find_next (search);
  else
    return FALSE;
  return TRUE;
}

static void
build (Search *search)
{
  TmapActions *actions = tmap_window_get_actions (search->window);
  search->bar = tmap_widget_add_class (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10), "tmap-toolbar");
  GtkWidget *linked = g_object_new (GTK_TYPE_BOX, "visible", TRUE, NULL);
  gtk_box_set_center_widget (GTK_BOX (search->bar), tmap_widget_add_class (linked, GTK_STYLE_CLASS_LINKED));
  search->entry =
      g_object_new (GTK_TYPE_SEARCH_ENTRY, "max-width-chars", 32, "max-length", MAX_QUERY_CHARS, "tooltip-text",
                    "A name, a text, a tile's number or a cell such as b2", "parent", linked, "visible", TRUE, NULL);
  tmap_widget_set_name (search->entry, "Find");
  gtk_container_add (GTK_CONTAINER (linked), tmap_actions_new_button (actions, "find-previous", "go-up-symbolic"));
  gtk_container_add (GTK_CONTAINER (linked), tmap_actions_new_button (actions, "find-next", "go-down-symbolic"));
  search->count = tmap_widget_add_class (tmap_line_new (NULL), GTK_STYLE_CLASS_DIM_LABEL);
  gtk_box_pack_end (GTK_BOX (search->bar), search->count, TRUE, TRUE, 0);

  g_signal_connect_swapped (search->entry, "search-changed", G_CALLBACK (take_query), search);
  g_signal_connect_swapped (search->entry, "next-match", G_CALLBACK (find_next), search);
  g_signal_connect_swapped (search->entry, "previous-match", G_CALLBACK (find_previous), search);
  g_signal_connect_swapped (search->entry, "stop-search", G_CALLBACK (close_bar), search);
  g_signal_connect (search->entry, "key-press-event", G_CALLBACK (on_bar_key), search);
  tmap_window_add_widget (search->window, TMAP_SLOT_TOP, search->bar);
}

static void
set_open (gboolean on, gpointer data)
{
  Search *search = data;
  if (search->bar == NULL)
    build (search);
  gtk_widget_set_visible (search->bar, on);
  gtk_widget_grab_focus (on ? search->entry : tmap_canvas_get_widget (search->canvas));
  tmap_canvas_redraw_overlays (search->canvas);
}

static void
start (gpointer data)
{
  Search *search = data;
  tmap_actions_set_on (tmap_window_get_actions (search->window), "find-bar", TRUE);
  gtk_widget_grab_focus (search->entry);
}

static gboolean
on_canvas_key (const GdkEventKey *event, gpointer data)
{
  if (event->keyval != GDK_KEY_Escape || !is_open (data))
    return FALSE;
  close_bar (data);
  return TRUE;
}

static void
on_map_changed (gpointer data)
{
  Search *search = data;
  g_clear_pointer (&search->matches, g_array_unref);
  if (!is_open (search))
    return;
  ensure_matches (search);
  show_count (search);
  tmap_canvas_redraw_overlays (search->canvas);
}

static void
trace_match (cairo_t *cr, const Search *search, const TmapPen *pen, const TmapMatch *match)
{
  TmapBox box = get_box (search, match), frame = pen->box;
  if (box.x > frame.x + frame.width || box.y > frame.y + frame.height || box.x + box.width < frame.x
      || box.y + box.height < frame.y)
    return;
  double least = SMALLEST_MATCH_PX * pen->pixel;
  if (match->object != NULL || pen->cell_px < SMALLEST_MATCH_PX)
    {
      tmap_pen_trace_box (cr, pen, (TmapBox){ box.x, box.y, MAX (box.width, least), MAX (box.height, least) });
      return;
    }
  cairo_save (cr);
  cairo_translate (cr, match->offset_px.x, match->offset_px.y);
  tmap_pen_trace_cell (cr, &tmap_canvas_get_map (search->canvas)->grid, match->cell);
  cairo_restore (cr);
}

static void
draw (cairo_t *cr, const TmapPen *pen, gpointer data)
{
  Search *search = data;
  if (!is_open (search))
    return;
  ensure_matches (search);
  for (guint i = 0; i < search->matches->len; i++)
    trace_match (cr, search, pen, &g_array_index (search->matches, TmapMatch, i));
  cairo_set_antialias (cr, CAIRO_ANTIALIAS_NONE);
  cairo_set_source_rgba (cr, 1, 0.87, 0.1, 0.5);
  cairo_fill (cr);
}

static void
search_free (gpointer data)
{
  Search *search = data;
  g_clear_pointer (&search->matches, g_array_unref);
  g_free (search->query);
  g_free (search);
}

static const TmapAction actions[] = {
  { .name = "find-bar", .label = "Find", .toggle = set_open },
  { .name = "find", .label = "_Find…", .keys = "<Control>f slash", .in_menu = TRUE, .activate = start },
  { .name = "find-next", .label = "Next match", .keys = "F3", .activate = find_next },
  { .name = "find-previous", .label = "Previous match", .keys = "<Shift>F3", .activate = find_previous },
};

static const TmapTool tool = { .key = on_canvas_key, .map_changed = on_map_changed, .draw = draw };
static const TmapPart part = { .free = search_free };

void
tmap_search_attach (TmapWindow *window)
{
  Search *search = g_new (Search, 1);
  *search = (Search){ .window = window, .canvas = tmap_window_get_canvas (window), .query = g_strdup ("") };
  TmapActions *all = tmap_window_get_actions (window);
  tmap_window_add_part (window, &part, search);
  tmap_canvas_add_tool (search->canvas, &tool, search);
  tmap_actions_add (all, "Inspect", actions, G_N_ELEMENTS (actions), search);
  tmap_window_add_widget (window, TMAP_SLOT_HEADER_END,
                          tmap_actions_new_button (all, "find-bar", "edit-find-symbolic"));
}
