/* The row of tools, and the pointer and keys that drive the one in hand. */
#include "viewer/window/canvas/pen.h"
#include "viewer/window/editor/forms.h"
#include "viewer/window/editor/gesture.h"
#include "viewer/window/editor/icons.h"
#include "viewer/window/editor/pieces.h"
#include "viewer/window/widgets.h"

#define GHOST_OPACITY 0.65

typedef enum
{
  BRUSH,
  LINE,
  RECTANGLE,
  FRAME,
  FILL,
  ERASER,
  PICKER,
  SELECT,
  N_KINDS
} Kind;

typedef struct Tools Tools;

typedef struct
{
  Tools *tools;
  Kind kind;
} Switch;

struct Tools
{
  TmapEditor *editor;
  Kind kind;
  Switch switches[N_KINDS];
  TmapGesture gesture;
  TmapGestureFunc step; /* of the gesture in progress, or NULL */
  gboolean follows;     /* no button is held: it goes on until the next press or Enter */
  gboolean has_last;    /* the gesture's last cell is one that Shift can draw a line from */
  TmapSpot hover;
};

static void on_switch (gboolean on, gpointer data);

static const struct
{
  TmapAction action;
  TmapGestureFunc step;
  gboolean uses_tile, has_two_ends;
  const char *icon;
} kinds[N_KINDS] = {
  [BRUSH] = { .action = { .name = "brush", .label = "Brush", .keys = "b", .toggle = on_switch, .starts_on = TRUE },
              .step = tmap_gesture_brush,
              .uses_tile = TRUE,
              .icon = "1,14 2,10 11,1 14,4 5,13 1,14;9,3 12,6" },
  [LINE] = { .action = { .name = "line", .label = "Line", .keys = "l", .toggle = on_switch },
             .step = tmap_gesture_line,
             .uses_tile = TRUE,
             .has_two_ends = TRUE,
             .icon = "2,13 13,2;1,12 3,12 3,14 1,14 1,12;12,1 14,1 14,3 12,3 12,1" },
  [RECTANGLE] = { .action = { .name = "rectangle", .label = "Filled rectangle", .keys = "p", .toggle = on_switch },
                  .step = tmap_gesture_rectangle,
                  .uses_tile = TRUE,
                  .has_two_ends = TRUE,
                  .icon = "1,3 14,3 14,12 1,12 1,3;1,7 5,3;1,11 9,3;4,12 13,3;8,12 14,6;12,12 14,10" },
  [FRAME] = { .action = { .name = "frame", .label = "Rectangle outline", .keys = "o", .toggle = on_switch },
              .step = tmap_gesture_frame,
              .uses_tile = TRUE,
              .has_two_ends = TRUE,
              .icon = "1,3 14,3 14,12 1,12 1,3" },
  [FILL] = { .action = { .name = "fill", .label = "Fill", .keys = "f", .toggle = on_switch },
             .step = tmap_gesture_fill,
             .uses_tile = TRUE,
             .icon = "4,1 11,8 6,13 1,8 6,3;1,8 11,8;13,10 14,13 13,14 12,13 13,10" },
  [ERASER] = { .action = { .name = "eraser", .label = "Eraser", .keys = "e", .toggle = on_switch },
               .step = tmap_gesture_erase,
               .icon = "14,14 5,14 1,10 9,2 14,7 7,14;5,6 10,11" },
  [PICKER] = { .action = { .name = "picker", .label = "Pick a tile from the map", .keys = "i", .toggle = on_switch },
               .step = tmap_gesture_pick,
               .icon = "8,5 2,11 1,14 4,13 10,7;7,3 12,8;9,4 12,1 14,3 11,6;10,5 13,2" },
  [SELECT] = { .action = { .name = "select", .label = "Select and move", .keys = "r", .toggle = on_switch },
               .step = tmap_gesture_select,
               .has_two_ends = TRUE,
               .icon = "1,4 1,2 3,2;6,2 9,2;12,2 14,2 14,4;14,7 14,8;14,11 14,13 12,13;9,13 6,13;3,13 1,13 1,11;1,8 "
                       "1,7" },
};

static const TmapAction hints[] = {
  { .label = "Draw a line from the last cell", .keys = "Shift+click" },
  { .label = "Pick the tile under the pointer", .keys = "Right click" },
  { .label = "Use the tool on the marked cell", .keys = "Enter" },
  { .label = "Pan while drawing", .keys = "Space+drag, or middle button" },
};

/* Gestures. */

static void
advance (Tools *tools, TmapCell cell)
{
  tools->step (&tools->gesture, cell);
  tools->gesture.last = cell;
  tmap_editor_show (tools->editor);
}

static void
start (Tools *tools, TmapGestureFunc step, TmapCell from, TmapCell to)
{
  tools->gesture.start = tools->gesture.last = from;
  tools->gesture.selection = tools->editor->selection;
  tools->step = step;
  advance (tools, to);
}

static void
move_to (Tools *tools, TmapCell cell)
{
  if (tools->step != NULL && (cell.x != tools->gesture.last.x || cell.y != tools->gesture.last.y))
    advance (tools, cell);
}

static void
stop (Tools *tools)
{
  tools->step = NULL;
  tools->follows = FALSE;
  g_clear_pointer (&tools->gesture.clip, tmap_tag_free);
}

static void
finish (Tools *tools)
{
  TmapGestureFunc step = tools->step;
  if (step == NULL)
    return;
  stop (tools);
  tools->has_last = step != tmap_gesture_pick;
  tmap_editor_commit (tools->editor);
  if (step == tmap_gesture_pick)
    tmap_tools_take_up_tile (tools->editor);
}

static void
cancel (gpointer data)
{
  Tools *tools = data;
  if (tools->step == NULL)
    return;
  stop (tools);
  tmap_edit_revert (tools->editor->edit);
  tmap_editor_select (tools->editor, tools->gesture.selection);
  tmap_editor_show (tools->editor);
}

/* Input. */

/* Walking and preparing a game have the pointer and the keys while they last. */
static gboolean
is_laid_down (const Tools *tools)
{
  return tmap_actions_is_on (tools->editor->actions, "walk") || tmap_actions_is_on (tools->editor->actions, "prepare");
}

static gboolean
on_press (const TmapPointer *pointer, gpointer data)
{
  Tools *tools = data;
  TmapCell cell = pointer->spot.cell;
  if (is_laid_down (tools))
    return FALSE;
  if (tools->follows && pointer->button == GDK_BUTTON_PRIMARY)
    {
      move_to (tools, cell);
      tools->follows = FALSE;
    }
  else if (tools->follows)
    cancel (tools);
  else if (pointer->button == GDK_BUTTON_SECONDARY)
    start (tools, tmap_gesture_pick, cell, cell);
  else if (pointer->button != GDK_BUTTON_PRIMARY)
    return FALSE;
  else if (tools->kind == BRUSH && (pointer->modifiers & GDK_SHIFT_MASK) != 0)
    start (tools, tmap_gesture_line, tools->has_last ? tools->gesture.last : cell, cell);
  else
    start (tools, kinds[tools->kind].step, cell, cell);
  if (tools->step == tmap_gesture_brush || tools->step == tmap_gesture_erase)
    tmap_canvas_trace_drag (tools->editor->canvas);
  return TRUE;
}

static void
on_drag (const TmapPointer *pointer, gpointer tools)
{
  move_to (tools, pointer->spot.cell);
}

static void
on_release (const TmapPointer *pointer, gpointer data)
{
  Tools *tools = data;
  if (tools->follows)
    return;
  move_to (tools, pointer->spot.cell);
  finish (tools);
}

static gboolean
on_key (const GdkEventKey *event, gpointer data)
{
  Tools *tools = data;
  gboolean is_enter = event->keyval == GDK_KEY_Return || event->keyval == GDK_KEY_KP_Enter;
  TmapSpot spot;
  if ((event->state & (GDK_CONTROL_MASK | GDK_MOD1_MASK)) != 0 || is_laid_down (tools))
    return FALSE;
  if (event->keyval == GDK_KEY_Escape && tools->follows)
    cancel (tools);
  else if (event->keyval == GDK_KEY_Escape && !tmap_rect_is_empty (tools->editor->selection))
    tmap_editor_select (tools->editor, (TmapRect){ 0 });
  else if (is_enter && tools->follows)
    finish (tools);
  else if (is_enter && tools->step == NULL && tmap_canvas_get_spot (tools->editor->canvas, &spot))
    {
      start (tools, kinds[tools->kind].step, spot.cell, spot.cell);
      tools->follows = TRUE;
      if (!kinds[tools->kind].has_two_ends)
        finish (tools);
    }
  else
    return FALSE;
  return TRUE;
}

static void
redraw_hover (const Tools *tools)
{
  const TmapMap *map = tmap_canvas_get_map (tools->editor->canvas);
  if (map != NULL && tools->hover.inside)
    tmap_canvas_redraw_overlay (tools->editor->canvas, tmap_pen_get_cell_box (&map->grid, tools->hover.cell));
}

static void
on_spot_changed (const TmapSpot *spot, gpointer data)
{
  Tools *tools = data;
  redraw_hover (tools);
  tools->hover = spot != NULL ? *spot : (TmapSpot){ 0 };
  redraw_hover (tools);
  if (spot != NULL && tools->follows)
    move_to (tools, spot->cell);
  gboolean can_move =
      tools->kind == SELECT && tools->hover.inside && tmap_rect_contains (tools->editor->selection, tools->hover.cell);
  if (tools->step == NULL && !tmap_actions_is_on (tools->editor->actions, "prepare"))
    tmap_canvas_set_cursor (tools->editor->canvas, can_move ? "move" : "crosshair");
}

static void
draw (cairo_t *cr, const TmapPen *pen, gpointer data)
{
  const Tools *tools = data;
  const TmapEditor *editor = tools->editor;
  const TmapGrid *grid = &tmap_canvas_get_map (editor->canvas)->grid;
  if (tools->hover.inside && tools->step == NULL && kinds[tools->kind].uses_tile && !is_laid_down (tools))
    {
      TmapBox box = tmap_pen_get_cell_box (grid, tools->hover.cell);
      cairo_save (cr);
      cairo_rectangle (cr, box.x, box.y, box.width, box.height);
      cairo_clip (cr);
      cairo_push_group (cr);
      tmap_scene_draw_tile (tmap_canvas_get_scene (editor->canvas), editor->tile + 1u, cr, box);
      cairo_pop_group_to_source (cr);
      cairo_paint_with_alpha (cr, GHOST_OPACITY);
      cairo_restore (cr);
    }
  if (tmap_rect_is_empty (editor->selection))
    return;
  TmapBox box = tmap_grid_get_box (grid, editor->selection);
  cairo_rectangle (cr, box.x, box.y, box.width, box.height);
  cairo_set_source_rgba (cr, pen->accent.red, pen->accent.green, pen->accent.blue, 0.2);
  cairo_fill_preserve (cr);
  tmap_pen_stroke (cr, pen, &(GdkRGBA){ 1, 1, 1, 1 });
}

static const TmapTool canvas_tool = {
  .press = on_press,
  .drag = on_drag,
  .release = on_release,
  .cancel = cancel,
  .key = on_key,
  .spot_changed = on_spot_changed,
  .draw = draw,
};

/* The row. */

static void
on_switch (gboolean on, gpointer data)
{
  const Switch *turned = data;
  Tools *tools = turned->tools;
  Kind before = tools->kind;
  tmap_actions_set_on (tools->editor->actions, "walk", FALSE);
  tmap_actions_set_on (tools->editor->actions, "prepare", FALSE);
  if (!on && turned->kind == before)
    tmap_actions_set_on (tools->editor->actions, kinds[before].action.name, TRUE);
  if (!on || turned->kind == before)
    return;
  cancel (tools);
  tools->kind = turned->kind;
  tmap_actions_set_on (tools->editor->actions, kinds[before].action.name, FALSE);
  if (tools->kind != SELECT)
    tmap_editor_select (tools->editor, (TmapRect){ 0 });
  redraw_hover (tools);
  gtk_widget_grab_focus (tmap_canvas_get_widget (tools->editor->canvas));
}

static void
on_editor_event (TmapEditorEvent event, gpointer data)
{
  Tools *tools = data;
  /* What a held button has drawn so far is work; what only follows the pointer is not. */
  if (event == TMAP_EDITOR_SETTLING && tools->follows)
    cancel (tools);
  else if (event == TMAP_EDITOR_SETTLING)
    finish (tools);
  else if (event == TMAP_EDITOR_CHOSEN)
    redraw_hover (tools);
}

static void
free_tools (gpointer data)
{
  stop (data);
  g_free (data);
}

static const TmapPart part = { .free = free_tools };

void
tmap_tools_take_up_tile (TmapEditor *editor)
{
  const Tools *tools = tmap_window_find_part (editor->window, &part);
  tmap_actions_set_on (editor->actions, "walk", FALSE);
  if (!kinds[tools->kind].uses_tile)
    tmap_actions_set_on (editor->actions, kinds[BRUSH].action.name, TRUE);
}

void
tmap_tools_stamp (TmapEditor *editor, const TmapTag *clip)
{
  Tools *tools = tmap_window_find_part (editor->window, &part);
  tmap_editor_settle (editor);
  tmap_actions_set_on (editor->actions, kinds[SELECT].action.name, TRUE);
  TmapCell cell = tools->hover.inside ? tools->hover.cell : (TmapCell){ clip->size.width / 2, clip->size.height / 2 };
  tools->gesture.clip = tmap_tag_copy (clip);
  tools->follows = TRUE;
  start (tools, tmap_gesture_stamp, cell, cell);
  gtk_widget_grab_focus (tmap_canvas_get_widget (editor->canvas));
}

GtkWidget *
tmap_tools_new (TmapEditor *editor)
{
  Tools *tools = g_new0 (Tools, 1);
  tools->editor = tools->gesture.editor = editor;
  tmap_window_add_part (editor->window, &part, tools);
  tmap_editor_watch (editor, on_editor_event, tools);
  tmap_canvas_add_tool (editor->canvas, &canvas_tool, tools);

  GtkWidget *row = tmap_form_new_linked_row ();
  gtk_box_set_homogeneous (GTK_BOX (row), TRUE);
  for (Kind kind = BRUSH; kind < N_KINDS; kind++)
    {
      tools->switches[kind] = (Switch){ tools, kind };
      tmap_actions_add (editor->actions, "Tools", &kinds[kind].action, 1, &tools->switches[kind]);
      GtkWidget *button = tmap_actions_new_button (editor->actions, kinds[kind].action.name, NULL);
      g_object_set (button, "label", NULL, "image", tmap_icon_new (kinds[kind].icon), "always-show-image", TRUE, NULL);
      gtk_container_add (GTK_CONTAINER (row), button);
    }
  tmap_actions_add (editor->actions, "Tools", hints, G_N_ELEMENTS (hints), NULL);
  return row;
}
