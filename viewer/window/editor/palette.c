/* The tiles to draw with: a grid, or while searching a list with names. Only what is in view is drawn, so a sheet of
 * any size costs the same. */
#include "base/location.h"
#include "base/text.h"
#include "viewer/window/editor/pieces.h"
#include "viewer/window/widgets.h"

#define TILE_PX 32
#define SLOT_PX 38
#define N_COLUMNS 7
#define N_TILES_WHILE_PENDING 256
#define NAME_CHARS 60

typedef struct
{
  TmapEditor *editor;
  GtkWidget *search, *area, *caption;
  GtkAdjustment *scroll;
  GArray *numbers; /* of guint16: the tiles that match */
  int n_columns;
} Palette;

static char *
dup_label (const Palette *palette, guint16 number)
{
  const TmapMap *map = tmap_canvas_get_map (palette->editor->canvas);
  const TmapTile *tile = map != NULL ? tmap_map_find_tile (map, number + 1u) : NULL;
  g_autofree char *name = tmap_text_clean (tile != NULL && tile->name != NULL ? tile->name : "", NAME_CHARS);
  if (name[strspn (name, "0123456789")] == '\0')
    return g_strdup_printf ("Tile %u", number);
  return g_strdup_printf ("%s (%u)", name, number);
}

static guint
count_tiles (const Palette *palette)
{
  const TmapMap *map = tmap_canvas_get_map (palette->editor->canvas);
  if (map == NULL || map->tilesets->len == 0)
    return 0;
  const TmapTileset *tileset = g_ptr_array_index (map->tilesets, 0);
  if (tileset->sheet == TMAP_NO_SHEET || tmap_map_get_sheet (map, tileset->sheet)->size_px.width == 0)
    return N_TILES_WHILE_PENDING;
  TmapSize size = tmap_tileset_measure (tileset, tmap_map_get_sheet (map, tileset->sheet)->size_px);
  return MIN (size.width * size.height, G_MAXUINT16 + 1);
}

static gboolean
is_offered (const Palette *palette, guint16 number, const char *query)
{
  /* A built-in sheet's last row is not full. */
  if (tmap_location_is_builtin (tmap_editor_get_tag (palette->editor)->tiles)
      && tmap_map_find_tile (tmap_canvas_get_map (palette->editor->canvas), number + 1u) == NULL)
    return FALSE;
  g_autofree char *label = *query != '\0' ? dup_label (palette, number) : NULL;
  g_autofree char *folded = label != NULL ? g_utf8_casefold (label, -1) : NULL;
  return folded == NULL || strstr (folded, query) != NULL;
}

static int
find_chosen (const Palette *palette)
{
  for (guint i = 0; i < palette->numbers->len; i++)
    if (g_array_index (palette->numbers, guint16, i) == palette->editor->tile)
      return (int) i;
  return -1;
}

static void
show_choice (Palette *palette)
{
  g_autofree char *label = dup_label (palette, palette->editor->tile);
  tmap_label_set (palette->caption, palette->numbers->len > 0 ? label : "No tile matches");
  atk_object_set_description (gtk_widget_get_accessible (palette->area), label);
  gtk_widget_queue_draw (palette->area);
}

static void
refill (gpointer data)
{
  Palette *palette = data;
  g_autofree char *query = g_strstrip (g_utf8_casefold (gtk_entry_get_text (GTK_ENTRY (palette->search)), -1));
  g_array_set_size (palette->numbers, 0);
  for (guint i = 0, n_tiles = count_tiles (palette); i < n_tiles; i++)
    if (is_offered (palette, (guint16) i, query))
      g_array_append_vals (palette->numbers, &(guint16){ (guint16) i }, 1);
  palette->n_columns = *query != '\0' ? 1 : N_COLUMNS;
  int n_rows = ((int) palette->numbers->len + palette->n_columns - 1) / palette->n_columns;
  gtk_widget_set_size_request (palette->area, N_COLUMNS * SLOT_PX, n_rows * SLOT_PX);
  show_choice (palette);
}

static TmapRect
get_slot (const Palette *palette, int index)
{
  int width_px = gtk_widget_get_allocated_width (palette->area) / palette->n_columns;
  return (TmapRect){ index % palette->n_columns * width_px, index / palette->n_columns * SLOT_PX, width_px, SLOT_PX };
}

static int
find_slot (const Palette *palette, int x, int y)
{
  int column = x / MAX (get_slot (palette, 0).width, 1), index = y / SLOT_PX * palette->n_columns + column;
  return x >= 0 && y >= 0 && column < palette->n_columns && index < (int) palette->numbers->len ? index : -1;
}

static void
draw_slot (const Palette *palette, cairo_t *cr, int index)
{
  guint16 number = g_array_index (palette->numbers, guint16, index);
  TmapRect slot = get_slot (palette, index);
  GtkStyleContext *style = gtk_widget_get_style_context (palette->area);
  gtk_style_context_save (style);
  if (number == palette->editor->tile)
    {
      gtk_style_context_set_state (style, gtk_style_context_get_state (style) | GTK_STATE_FLAG_SELECTED);
      gtk_render_background (style, cr, slot.x, slot.y, slot.width, slot.height);
      if (gtk_widget_has_visible_focus (palette->area))
        gtk_render_focus (style, cr, slot.x, slot.y, slot.width, slot.height);
    }
  int inset_px = (SLOT_PX - TILE_PX) / 2, left_px = palette->n_columns > 1 ? (slot.width - TILE_PX) / 2 : inset_px;
  TmapBox box = { slot.x + left_px, slot.y + inset_px, TILE_PX, TILE_PX };
  cairo_set_source_rgb (cr, 0.55, 0.55, 0.55);
  cairo_rectangle (cr, box.x, box.y, box.width, box.height);
  cairo_fill (cr);
  tmap_scene_draw_tile (tmap_canvas_get_scene (palette->editor->canvas), number + 1u, cr, box);
  if (palette->n_columns == 1)
    {
      g_autofree char *label = dup_label (palette, number);
      g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (palette->area, label);
      int height_px = 0;
      pango_layout_get_pixel_size (layout, NULL, &height_px);
      int top_px = slot.y + (SLOT_PX - height_px) / 2;
      gtk_render_layout (style, cr, SLOT_PX + 2 * inset_px, top_px, layout);
    }
  gtk_style_context_restore (style);
}

static gboolean
on_draw (GtkWidget *area, cairo_t *cr, Palette *palette)
{
  GdkRectangle clip = { 0 };
  gdk_cairo_get_clip_rectangle (cr, &clip);
  gtk_render_background (gtk_widget_get_style_context (area), cr, clip.x, clip.y, clip.width, clip.height);
  int end = MIN (((clip.y + clip.height) / SLOT_PX + 1) * palette->n_columns, (int) palette->numbers->len);
  for (int i = MAX (clip.y, 0) / SLOT_PX * palette->n_columns; i < end; i++)
    draw_slot (palette, cr, i);
  return FALSE;
}

static void
choose (Palette *palette, int index)
{
  if (index < 0 || index >= (int) palette->numbers->len)
    return;
  tmap_editor_choose (palette->editor, palette->editor->layer, g_array_index (palette->numbers, guint16, index));
}

static void
go_and_draw (Palette *palette)
{
  tmap_tools_take_up_tile (palette->editor);
  gtk_widget_grab_focus (tmap_canvas_get_widget (palette->editor->canvas));
}

static gboolean
on_press (GtkWidget *area, GdkEventButton *event, Palette *palette)
{
  int index = find_slot (palette, (int) event->x, (int) event->y);
  choose (palette, index);
  if (index >= 0)
    go_and_draw (palette);
  return TRUE;
}

static void
accept_search (Palette *palette)
{
  if (palette->numbers->len == 0)
    return;
  choose (palette, MAX (find_chosen (palette), 0));
  gtk_entry_set_text (GTK_ENTRY (palette->search), "");
  go_and_draw (palette);
}

static gboolean
on_key (GtkWidget *widget, GdkEventKey *event, Palette *palette)
{
  guint key = event->keyval;
  int step = ((key == GDK_KEY_Down) - (key == GDK_KEY_Up)) * palette->n_columns;
  if (widget == palette->area)
    step += (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  if (step != 0)
    choose (palette, find_chosen (palette) < 0 ? 0 : find_chosen (palette) + step);
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    accept_search (palette);
  else if (key == GDK_KEY_Escape)
    {
      gtk_entry_set_text (GTK_ENTRY (palette->search), "");
      gtk_widget_grab_focus (tmap_canvas_get_widget (palette->editor->canvas));
    }
  else
    return FALSE;
  return TRUE;
}

/* The first match is chosen as the user types, and a tile whose whole name was typed before any other. */
static void
on_search_changed (GtkEntry *search, Palette *palette)
{
  refill (palette);
  if (palette->n_columns > 1)
    return;
  g_autofree char *whole = g_strconcat (gtk_entry_get_text (search), " (", NULL);
  int best = 0;
  for (int i = MIN ((int) palette->numbers->len, N_TILES_WHILE_PENDING); i-- > 0;)
    {
      g_autofree char *label = dup_label (palette, g_array_index (palette->numbers, guint16, i));
      best = g_ascii_strncasecmp (label, whole, strlen (whole)) == 0 ? i : best;
    }
  choose (palette, best);
}

static gboolean
on_tooltip (GtkWidget *area, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip, Palette *palette)
{
  int index = by_keyboard ? find_chosen (palette) : find_slot (palette, x, y);
  if (index < 0 || palette->n_columns == 1)
    return FALSE;
  g_autofree char *label = dup_label (palette, g_array_index (palette->numbers, guint16, index));
  TmapRect slot = get_slot (palette, index);
  gtk_tooltip_set_text (tooltip, label);
  gtk_tooltip_set_tip_area (tooltip, &(GdkRectangle){ slot.x, slot.y, slot.width, slot.height });
  return TRUE;
}

static void
on_editor_event (TmapEditorEvent event, gpointer data)
{
  Palette *palette = data;
  if (event != TMAP_EDITOR_CHOSEN)
    return;
  show_choice (palette);
  TmapRect slot = get_slot (palette, find_chosen (palette));
  if (find_chosen (palette) >= 0)
    gtk_adjustment_clamp_page (palette->scroll, slot.y, slot.y + slot.height);
}

static void
focus_search (gpointer data)
{
  gtk_widget_grab_focus (((Palette *) data)->search);
}

static void
free_palette (gpointer data)
{
  g_array_unref (((Palette *) data)->numbers);
  g_free (data);
}

static const TmapPart part = { .load_changed = refill, .free = free_palette };

static const TmapAction actions[] = {
  { .name = "find-tile", .label = "Search the tiles", .keys = "t slash", .activate = focus_search },
};

GtkWidget *
tmap_palette_new (TmapEditor *editor)
{
  Palette *palette = g_new0 (Palette, 1);
  palette->editor = editor;
  palette->numbers = g_array_new (FALSE, FALSE, sizeof (guint16));
  tmap_window_add_part (editor->window, &part, palette);
  tmap_editor_watch (editor, on_editor_event, palette);
  tmap_actions_add (editor->actions, "Tools", actions, G_N_ELEMENTS (actions), palette);

  GtkWidget *column = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  palette->search =
      g_object_new (GTK_TYPE_SEARCH_ENTRY, "parent", column, "placeholder-text", "Search tiles (T)", NULL);
  GtkScrolledWindow *scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "parent", column, "hscrollbar-policy", GTK_POLICY_NEVER, "shadow-type",
                    GTK_SHADOW_IN, "vexpand", TRUE, "min-content-height", 2 * SLOT_PX, NULL);
  palette->scroll = gtk_scrolled_window_get_vadjustment (scroller);
  palette->area = g_object_new (GTK_TYPE_DRAWING_AREA, "can-focus", TRUE, "has-tooltip", TRUE, NULL);
  gtk_widget_add_events (palette->area, GDK_BUTTON_PRESS_MASK);
  gtk_container_add (GTK_CONTAINER (scroller), tmap_widget_add_class (palette->area, GTK_STYLE_CLASS_VIEW));
  palette->caption = tmap_heading_new (NULL);
  gtk_container_add (GTK_CONTAINER (column), palette->caption);
  tmap_widget_set_name (palette->search, "Search tiles");
  tmap_widget_set_name (palette->area, "Tiles");

  g_signal_connect (palette->search, "changed", G_CALLBACK (on_search_changed), palette);
  g_signal_connect (palette->search, "key-press-event", G_CALLBACK (on_key), palette);
  g_signal_connect (palette->area, "key-press-event", G_CALLBACK (on_key), palette);
  g_signal_connect (palette->area, "draw", G_CALLBACK (on_draw), palette);
  g_signal_connect (palette->area, "button-press-event", G_CALLBACK (on_press), palette);
  g_signal_connect (palette->area, "query-tooltip", G_CALLBACK (on_tooltip), palette);
  refill (palette);
  gtk_widget_show_all (column);
  return column;
}
