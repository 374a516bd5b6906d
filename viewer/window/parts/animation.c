/* Plays the map's animation. A timer runs only while something will move and the window can be seen. */
#include "viewer/window/parts/parts.h"

#define SHORTEST_FRAME_MS 16
#define LONGEST_WAIT_MS (60 * 60 * 1000)

typedef struct
{
  TmapWindow *window;
  TmapCanvas *canvas;
  GtkWidget *button; /* made for the first map that moves */
  gboolean is_paused, is_mapped, is_minimized, is_covered;
  gint64 start_us; /* when, on the monotonic clock, the animation was at 0 */
  guint timer;
} Animation;

static gboolean on_tick (gpointer data);

static gint64
get_next_change (const Animation *animation)
{
  TmapScene *scene = tmap_canvas_get_scene (animation->canvas);
  return scene != NULL ? tmap_scene_get_next_change (scene, tmap_canvas_get_time (animation->canvas)) : -1;
}

static gint64
read_clock_ms (const Animation *animation)
{
  return (g_get_monotonic_time () - animation->start_us) / 1000;
}

static void
schedule (Animation *animation, gint64 next_ms)
{
  g_clear_handle_id (&animation->timer, g_source_remove);
  if (next_ms < 0 || animation->is_paused || !animation->is_mapped || animation->is_minimized || animation->is_covered)
    return;
  gint64 wait_ms =
      MAX (next_ms, tmap_canvas_get_time (animation->canvas) + SHORTEST_FRAME_MS) - read_clock_ms (animation);
  /* Below the priority of drawing, so that a heavy map drops frames rather than never being drawn. */
  animation->timer =
      g_timeout_add_full (G_PRIORITY_DEFAULT_IDLE, CLAMP (wait_ms, 0, LONGEST_WAIT_MS), on_tick, animation, NULL);
}

static gboolean
on_tick (gpointer data)
{
  Animation *animation = data;
  animation->timer = 0;
  tmap_canvas_set_time (animation->canvas, read_clock_ms (animation));
  schedule (animation, get_next_change (animation));
  return G_SOURCE_REMOVE;
}

static void
on_map_changed (gpointer data)
{
  Animation *animation = data;
  gint64 next_ms = get_next_change (animation);
  TmapActions *actions = tmap_window_get_actions (animation->window);
  tmap_actions_set_enabled (actions, "pause", next_ms >= 0);
  if (next_ms >= 0 && animation->button == NULL)
    {
      animation->button = tmap_actions_new_button (actions, "pause", NULL);
      g_object_set (animation->button, "label", "Pause", "relief", GTK_RELIEF_NONE, NULL);
      tmap_window_add_widget (animation->window, TMAP_SLOT_STATUS_END, animation->button);
    }
  if (animation->button != NULL)
    gtk_widget_set_visible (animation->button, next_ms >= 0);
  schedule (animation, next_ms);
}

static void
set_paused (gboolean on, gpointer data)
{
  Animation *animation = data;
  animation->is_paused = on;
  animation->start_us = g_get_monotonic_time () - tmap_canvas_get_time (animation->canvas) * 1000;
  schedule (animation, get_next_change (animation));
}

static gboolean
on_event (GtkWidget *toplevel, GdkEvent *event, Animation *animation)
{
  if (event->type == GDK_MAP || event->type == GDK_UNMAP)
    animation->is_mapped = event->type == GDK_MAP;
  else if (event->type == GDK_WINDOW_STATE)
    animation->is_minimized = (event->window_state.new_window_state & GDK_WINDOW_STATE_ICONIFIED) != 0;
  else if (event->type == GDK_VISIBILITY_NOTIFY)
    animation->is_covered = event->visibility.state == GDK_VISIBILITY_FULLY_OBSCURED;
  else
    return FALSE;
  schedule (animation, get_next_change (animation));
  return FALSE;
}

static void
animation_free (gpointer data)
{
  Animation *animation = data;
  g_clear_handle_id (&animation->timer, g_source_remove);
  g_free (animation);
}

static const TmapAction actions[] = {
  { .name = "pause", .label = "_Pause animation", .keys = "p <Shift>p", .in_menu = TRUE, .toggle = set_paused },
};

static const TmapTool tool = { .map_changed = on_map_changed };
static const TmapPart part = { .free = animation_free };

void
tmap_animation_attach (TmapWindow *window)
{
  Animation *animation = g_new (Animation, 1);
  *animation =
      (Animation){ .window = window, .canvas = tmap_window_get_canvas (window), .start_us = g_get_monotonic_time () };
  tmap_window_add_part (window, &part, animation);
  tmap_canvas_add_tool (animation->canvas, &tool, animation);
  tmap_actions_add (tmap_window_get_actions (window), "View", actions, G_N_ELEMENTS (actions), animation);
  GtkWidget *toplevel = GTK_WIDGET (tmap_window_get_toplevel (window));
  gtk_widget_add_events (toplevel, GDK_VISIBILITY_NOTIFY_MASK);
  g_signal_connect (toplevel, "event", G_CALLBACK (on_event), animation);
}
