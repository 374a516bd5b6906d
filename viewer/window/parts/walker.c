/* Walk mode: a figure that the keys move about the map. */
#include "map/inspect.h"
#include "map/walk.h"
#include "viewer/window/canvas/pen.h"
#include "viewer/window/parts/parts.h"
#include "viewer/window/widgets.h"

#define FIGURE_SIDE 16
#define FURTHEST_START_CELLS 64

typedef struct
{
  TmapWindow *window;
  TmapCanvas *canvas;
  GtkWidget *label; /* made when first needed */
  TmapCell cell;
  gboolean has_cell, faces_left;
} Walker;

/* clang-format off */
static const char figure[FIGURE_SIDE][FIGURE_SIDE + 1] = {
  "     ######     ",
  "    #hhhhhh#    ",
  "   #hhhhhhhh#   ",
  "   #hhssshsh#   ",
  "   #hss#ss#s#   ",
  "   #hss#ss#s#   ",
  "    #ssssss#    ",
  "    ##cccc##    ",
  "   #cccccccc#   ",
  "  #s#cccccc#s#  ",
  "  #s#bbybbb#s#  ",
  "   ##cccccc##   ",
  "    #tt##tt#    ",
  "    #tt##tt#    ",
  "  ..#bb##bbb#.  ",
  "   ..##..###.   ",
};
/* clang-format on */

static const struct
{
  char key;
  GdkRGBA color;
} paints[] = {
  { '.', { 0, 0, 0, 0.3 } },     { '#', { 0.12, 0.09, 0.16, 1 } }, { 'h', { 0.55, 0.3, 0.14, 1 } },
  { 's', { 1, 0.82, 0.66, 1 } }, { 'c', { 0.88, 0.2, 0.24, 1 } },  { 'b', { 0.33, 0.2, 0.13, 1 } },
  { 'y', { 1, 0.84, 0.25, 1 } }, { 't', { 0.24, 0.33, 0.62, 1 } },
};

/* By direction. The number pad works with Num Lock on or off. */
static const guint direction_keys[TMAP_N_DIRECTIONS][3] = {
  [TMAP_EAST] = { GDK_KEY_Right, GDK_KEY_KP_Right, GDK_KEY_KP_6 },
  [TMAP_SOUTH_EAST] = { GDK_KEY_Page_Down, GDK_KEY_KP_Page_Down, GDK_KEY_KP_3 },
  [TMAP_SOUTH] = { GDK_KEY_Down, GDK_KEY_KP_Down, GDK_KEY_KP_2 },
  [TMAP_SOUTH_WEST] = { GDK_KEY_End, GDK_KEY_KP_End, GDK_KEY_KP_1 },
  [TMAP_WEST] = { GDK_KEY_Left, GDK_KEY_KP_Left, GDK_KEY_KP_4 },
  [TMAP_NORTH_WEST] = { GDK_KEY_Home, GDK_KEY_KP_Home, GDK_KEY_KP_7 },
  [TMAP_NORTH] = { GDK_KEY_Up, GDK_KEY_KP_Up, GDK_KEY_KP_8 },
  [TMAP_NORTH_EAST] = { GDK_KEY_Page_Up, GDK_KEY_KP_Page_Up, GDK_KEY_KP_9 },
};

/* It fills a square cell, and stands on the middle of any other. */
static TmapBox
get_figure_box (const Walker *walker)
{
  const TmapGrid *grid = &tmap_canvas_get_map (walker->canvas)->grid;
  double side = MIN (grid->tile_px.width, grid->tile_px.height);
  TmapPoint center = tmap_pen_get_cell_center (grid, walker->cell);
  double lift = grid->kind == TMAP_GRID_ISOMETRIC || grid->kind == TMAP_GRID_STAGGERED ? 0.875 : 0.5;
  return (TmapBox){ center.x - side / 2, center.y - side * lift, side, side };
}

static void
draw_figure (cairo_t *cr, gpointer data)
{
  const Walker *walker = data;
  TmapBox box = get_figure_box (walker);
  double left, top, right, bottom;
  cairo_clip_extents (cr, &left, &top, &right, &bottom);
  if (box.x > right || box.y > bottom || box.x + box.width < left || box.y + box.height < top)
    return;
  cairo_translate (cr, box.x + (walker->faces_left ? box.width : 0), box.y);
  cairo_scale (cr, box.width / (walker->faces_left ? -FIGURE_SIDE : FIGURE_SIDE), box.height / FIGURE_SIDE);
  cairo_set_antialias (cr, CAIRO_ANTIALIAS_NONE);
  for (gsize i = 0; i < G_N_ELEMENTS (paints); i++)
    {
      for (int y = 0; y < FIGURE_SIDE; y++)
        for (int x = 0; x < FIGURE_SIDE; x++)
          if (figure[y][x] == paints[i].key)
            cairo_rectangle (cr, x, y, 1, 1);
      gdk_cairo_set_source_rgba (cr, &paints[i].color);
      cairo_fill (cr);
    }
}

static void
put (Walker *walker, TmapCell cell)
{
  tmap_canvas_redraw_map (walker->canvas, get_figure_box (walker));
  walker->cell = cell;
  walker->has_cell = TRUE;
  tmap_canvas_redraw_map (walker->canvas, get_figure_box (walker));
  g_autofree char *name = tmap_inspect_dup_cell_name (tmap_canvas_get_map (walker->canvas), cell);
  g_autofree char *text = g_strdup_printf ("Walking at %s", name);
  tmap_label_set (walker->label, text);
}

static void
step (Walker *walker, int direction)
{
  const TmapMap *map = tmap_canvas_get_map (walker->canvas);
  int dx = tmap_direction_get_step (direction).x;
  if (dx != 0)
    walker->faces_left = dx < 0;
  /* The keys name ways across the screen, and an isometric map is turned by an eighth. */
  if (map->grid.kind == TMAP_GRID_ISOMETRIC)
    direction = (direction + TMAP_N_DIRECTIONS - 1) % TMAP_N_DIRECTIONS;

  TmapCell cell = walker->cell;
  g_autoptr (GPtrArray) messages = g_ptr_array_new ();
  tmap_walk_step (map, &cell, direction, messages);
  put (walker, cell);
  tmap_canvas_reveal (walker->canvas, get_figure_box (walker));
  g_ptr_array_add (messages, NULL);
  g_autofree char *text = g_strjoinv (" — ", (char **) messages->pdata);
  tmap_window_notify (walker->window, *text != '\0' ? text : NULL);
}

static gboolean
on_key (const GdkEventKey *event, gpointer data)
{
  Walker *walker = data;
  if (event->keyval == GDK_KEY_Escape)
    {
      tmap_actions_set_on (tmap_window_get_actions (walker->window), "walk", FALSE);
      return TRUE;
    }
  if (event->state & gtk_accelerator_get_default_mod_mask ())
    return FALSE;
  for (int direction = 0; direction < TMAP_N_DIRECTIONS; direction++)
    for (gsize i = 0; i < G_N_ELEMENTS (direction_keys[0]); i++)
      if (direction_keys[direction][i] == event->keyval)
        {
          step (walker, direction);
          return TRUE;
        }
  return FALSE;
}

static gboolean
on_press (const TmapPointer *pointer, gpointer data)
{
  gboolean is_jump = pointer->twice && pointer->button == GDK_BUTTON_PRIMARY && pointer->spot.inside;
  if (is_jump)
    put (data, pointer->spot.cell);
  return is_jump;
}

/* The nearest cell to @wanted that can be stood on, or if none is near, the nearest in the map. */
static TmapCell
find_room (const TmapMap *map, TmapCell wanted)
{
  TmapRect range = map->grid.cells;
  wanted = (TmapCell){ CLAMP (wanted.x, range.x, range.x + range.width - 1),
                       CLAMP (wanted.y, range.y, range.y + range.height - 1) };
  for (int reach = 0; reach <= FURTHEST_START_CELLS; reach++)
    for (int dy = -reach; dy <= reach; dy++)
      for (int side = -1; side <= 1; side += 2)
        {
          TmapCell cell = { wanted.x + side * (reach - ABS (dy)), wanted.y + dy };
          if (tmap_rect_contains (range, cell) && !tmap_walk_get_obstacles (map, cell).dense)
            return cell;
        }
  return wanted;
}

static TmapCell
choose_start (const Walker *walker)
{
  const TmapViewport *viewport = tmap_canvas_get_viewport (walker->canvas);
  TmapSpot spot;
  if (tmap_canvas_get_mark (walker->canvas, &spot))
    return spot.cell;
  if (walker->has_cell)
    return walker->cell;
  TmapPoint middle = { viewport->size_px.width / 2.0, viewport->size_px.height / 2.0 };
  return tmap_grid_find_cell (&tmap_canvas_get_map (walker->canvas)->grid, tmap_viewport_to_picture (viewport, middle));
}

static void
on_map_changed (gpointer data)
{
  Walker *walker = data;
  const TmapMap *map = tmap_canvas_get_map (walker->canvas);
  if (!tmap_rect_is_empty (map->grid.cells))
    put (walker, find_room (map, walker->cell));
}

static const TmapTool tool = {
  .press = on_press, .key = on_key, .map_changed = on_map_changed, .draw_figures = draw_figure
};

static void
set_walking (gboolean on, gpointer data)
{
  Walker *walker = data;
  const TmapMap *map = tmap_canvas_get_map (walker->canvas);
  if (walker->label == NULL)
    {
      walker->label = gtk_label_new (NULL);
      tmap_window_add_widget (walker->window, TMAP_SLOT_STATUS_END, walker->label);
    }
  gtk_widget_set_visible (walker->label, on);
  tmap_window_notify (walker->window, NULL);
  if (!on)
    tmap_canvas_remove_tool (walker->canvas, &tool, walker);
  else if (map == NULL || tmap_rect_is_empty (map->grid.cells))
    tmap_actions_set_on (tmap_window_get_actions (walker->window), "walk", FALSE);
  else
    {
      put (walker, find_room (map, choose_start (walker)));
      tmap_canvas_set_mark (walker->canvas, NULL);
      tmap_canvas_add_tool (walker->canvas, &tool, walker);
      tmap_canvas_close_in (walker->canvas, get_figure_box (walker));
      gtk_widget_grab_focus (tmap_canvas_get_widget (walker->canvas));
      tmap_window_notify (walker->window, "Walk with the arrows or the number pad. Esc stops.");
    }
}

static const TmapAction actions[] = {
  { .name = "walk", .label = "_Walk", .keys = "w", .in_menu = TRUE, .toggle = set_walking },
  { .label = "Step", .keys = "Arrows, or number pad" },
  { .label = "Step diagonally", .keys = "Home, End, PgUp, PgDn" },
  { .label = "Jump to a cell", .keys = "Double click" },
};

static const TmapPart part = { .free = g_free };

void
tmap_walker_attach (TmapWindow *window)
{
  Walker *walker = g_new (Walker, 1);
  *walker = (Walker){ .window = window, .canvas = tmap_window_get_canvas (window) };
  TmapActions *all = tmap_window_get_actions (window);
  tmap_window_add_part (window, &part, walker);
  tmap_actions_add (all, "Walk", actions, G_N_ELEMENTS (actions), walker);
  tmap_window_add_widget (window, TMAP_SLOT_HEADER_START, tmap_actions_new_button (all, "walk", NULL));
}
