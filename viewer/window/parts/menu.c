/* The menu and the list of shortcuts. Both are made from the window's actions each time that they are asked for. */
#include "viewer/window/parts/parts.h"
#include "viewer/window/widgets.h"

#define N_HELP_COLUMNS 2
#define HELP_MAX_HEIGHT_PX 620

typedef struct
{
  TmapWindow *window;
  GtkWidget *button;
  GtkWidget *popup; /* the latest, which the button owns */
} Menu;

static GtkWidget *
new_item (const TmapListedAction *listed)
{
  const TmapAction *row = listed->row;
  GtkWidget *item = row->toggle != NULL ? gtk_check_menu_item_new_with_mnemonic (row->label)
                                        : gtk_menu_item_new_with_mnemonic (row->label);
  g_autofree char *action_name = g_strconcat ("win.", row->name, NULL);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (item), action_name);
  if (listed->keys[0] != NULL)
    {
      guint key;
      GdkModifierType modifiers;
      gtk_accelerator_parse (listed->keys[0], &key, &modifiers);
      gtk_accel_label_set_accel (GTK_ACCEL_LABEL (gtk_bin_get_child (GTK_BIN (item))), key, modifiers);
    }
  return item;
}

static GtkMenu *
build_popup (Menu *menu)
{
  g_clear_pointer (&menu->popup, gtk_widget_destroy);
  menu->popup = gtk_menu_new ();
  gtk_menu_attach_to_widget (GTK_MENU (menu->popup), menu->button, NULL);
  g_autoptr (GArray) list = tmap_actions_list (tmap_window_get_actions (menu->window));
  const char *heading = NULL;
  for (guint i = 0; i < list->len; i++)
    {
      const TmapListedAction *listed = &g_array_index (list, TmapListedAction, i);
      if (!listed->row->in_menu)
        continue;
      if (heading != NULL && !g_str_equal (heading, listed->heading))
        gtk_container_add (GTK_CONTAINER (menu->popup), gtk_separator_menu_item_new ());
      heading = listed->heading;
      gtk_container_add (GTK_CONTAINER (menu->popup), new_item (listed));
    }
  gtk_widget_show_all (menu->popup);
  return GTK_MENU (menu->popup);
}

static void
show_menu (gpointer data)
{
  Menu *menu = data;
  gtk_menu_popup_at_widget (build_popup (menu), menu->button, GDK_GRAVITY_SOUTH_EAST, GDK_GRAVITY_NORTH_EAST, NULL);
}

/* The canvas has already offered the press to its tools. */
static gboolean
on_canvas_press (GtkWidget *canvas, GdkEvent *event, Menu *menu)
{
  if (!gdk_event_triggers_context_menu (event))
    return FALSE;
  gtk_menu_popup_at_pointer (build_popup (menu), event);
  return TRUE;
}

static void
add_help_row (GtkGrid *grid, int column, int row, const TmapListedAction *listed)
{
  g_autofree char *label = tmap_label_dup_plain (listed->row->label);
  g_autofree char *key =
      listed->row->name != NULL ? tmap_actions_dup_key_label (listed->keys[0]) : g_strdup (listed->row->keys);
  GtkWidget *cap = g_object_new (GTK_TYPE_LABEL, "label", key, "halign", GTK_ALIGN_END, NULL);
  gtk_grid_attach (grid, tmap_widget_add_class (cap, "tmap-key"), 2 * column, row, 1, 1);
  gtk_grid_attach (grid, g_object_new (GTK_TYPE_LABEL, "label", label, "xalign", 0.0, "margin-end", 18, NULL),
                   2 * column + 1, row, 1, 1);
}

/* Each section goes beneath the shortest column. */
static GtkWidget *
build_help (const GArray *list)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 5, "column-spacing", 10, "margin", 18, NULL);
  int heights[N_HELP_COLUMNS] = { 0 };
  int column = 0;
  const char *heading = NULL;
  for (guint i = 0; i < list->len; i++)
    {
      const TmapListedAction *listed = &g_array_index (list, TmapListedAction, i);
      if (listed->row->name != NULL && listed->keys[0] == NULL)
        continue;
      if (g_strcmp0 (heading, listed->heading) != 0)
        {
          heading = listed->heading;
          for (int other = 0; other < N_HELP_COLUMNS; other++)
            column = heights[other] < heights[column] ? other : column;
          heights[column] += heights[column] > 0;
          gtk_grid_attach (grid, tmap_heading_new (heading), 2 * column + 1, heights[column]++, 1, 1);
        }
      add_help_row (grid, column, heights[column]++, listed);
    }
  gtk_grid_set_row_homogeneous (grid, TRUE);
  return GTK_WIDGET (grid);
}

static void
show_help (gpointer data)
{
  Menu *menu = data;
  g_autoptr (GArray) list = tmap_actions_list (tmap_window_get_actions (menu->window));
  GtkWidget *dialog = g_object_new (GTK_TYPE_DIALOG, "use-header-bar", TRUE, "title", "Keyboard shortcuts", "modal",
                                    TRUE, "transient-for", tmap_window_get_toplevel (menu->window),
                                    "destroy-with-parent", TRUE, "resizable", FALSE, NULL);
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                      "propagate-natural-height", TRUE, "max-content-height", HELP_MAX_HEIGHT_PX, NULL);
  gtk_container_add (GTK_CONTAINER (scroller), build_help (list));
  gtk_container_add (GTK_CONTAINER (gtk_dialog_get_content_area (GTK_DIALOG (dialog))), scroller);
  g_signal_connect (dialog, "response", G_CALLBACK (gtk_widget_destroy), NULL);
  gtk_widget_show_all (dialog);
}

static void
close_window (gpointer data)
{
  Menu *menu = data;
  gtk_window_close (tmap_window_get_toplevel (menu->window));
}

static const TmapAction actions[] = {
  { .name = "menu", .label = "Menu", .keys = "F10 Menu", .activate = show_menu },
  { .name = "help",
    .label = "_Keyboard shortcuts",
    .keys = "F1 question <Control>question",
    .in_menu = TRUE,
    .activate = show_help },
  { .name = "close", .label = "Cl_ose", .keys = "<Control>w <Control>q", .in_menu = TRUE, .activate = close_window },
};

static const TmapPart part = { .free = g_free };

void
tmap_menu_attach (TmapWindow *window)
{
  Menu *menu = g_new0 (Menu, 1);
  menu->window = window;
  tmap_window_add_part (window, &part, menu);
  tmap_actions_add (tmap_window_get_actions (window), TMAP_LAST_HEADING, actions, G_N_ELEMENTS (actions), menu);
  menu->button = tmap_actions_new_button (tmap_window_get_actions (window), "menu", "open-menu-symbolic");
  tmap_window_add_widget (window, TMAP_SLOT_HEADER_END, menu->button);
  g_signal_connect (tmap_canvas_get_widget (tmap_window_get_canvas (window)), "button-press-event",
                    G_CALLBACK (on_canvas_press), menu);
}
