#include "viewer/window/table/menus.h"

#include "base/text.h"
#include "viewer/window/table/looks.h"
#include "viewer/window/widgets.h"

#define LABEL_CHARS 40
#define KEY "tmap-table-menu"

typedef struct
{
  TmapTablePart *part;
  int n_columns, n_filled;
} Menu;

typedef struct
{
  TmapTablePart *part;
  TmapPlays *plays;
} Choice;

static GtkWidget *
new_menu (TmapTablePart *part, int n_columns)
{
  GtkWidget *menu = g_object_new (GTK_TYPE_MENU, "reserve-toggle-size", n_columns == 1, NULL);
  g_object_set_data_full (G_OBJECT (menu), KEY, g_memdup2 (&(Menu){ part, n_columns }, sizeof (Menu)), g_free);
  return menu;
}

static Menu *
get_menu (GtkWidget *menu)
{
  return g_object_get_data (G_OBJECT (menu), KEY);
}

GtkWidget *
tmap_table_menu_new (TmapTablePart *part)
{
  GtkWidget *menu = new_menu (part, 1);
  gtk_menu_attach_to_widget (GTK_MENU (menu), tmap_canvas_get_widget (part->canvas), NULL);
  g_signal_connect (menu, "selection-done", G_CALLBACK (gtk_widget_destroy), NULL);
  g_signal_connect_object (tmap_canvas_get_widget (part->canvas), "destroy", G_CALLBACK (gtk_widget_destroy), menu,
                           G_CONNECT_SWAPPED);
  return menu;
}

void
tmap_table_menu_show (TmapTablePart *part, GtkWidget *menu, TmapRect cells)
{
  g_autoptr (GdkEvent) event = gtk_get_current_event ();
  if (event != NULL && event->type == GDK_BUTTON_RELEASE)
    {
      gtk_menu_popup_at_pointer (GTK_MENU (menu), event);
      return;
    }
  GdkRectangle area = tmap_table_find_on_canvas (part, tmap_overlay_get_box (tmap_table_part_get_grid (part), cells));
  gtk_menu_popup_at_rect (GTK_MENU (menu), gtk_widget_get_window (tmap_canvas_get_widget (part->canvas)), &area,
                          GDK_GRAVITY_NORTH_EAST, GDK_GRAVITY_NORTH_WEST, event);
  gtk_menu_shell_select_first (GTK_MENU_SHELL (menu), TRUE);
}

static GtkWidget *
attach (GtkWidget *menu, GtkWidget *item, gboolean is_wide)
{
  Menu *own = get_menu (menu);
  if (is_wide)
    own->n_filled = (own->n_filled + own->n_columns - 1) / own->n_columns * own->n_columns;
  int column = own->n_filled % own->n_columns, row = own->n_filled / own->n_columns,
      width = is_wide ? own->n_columns : 1;
  own->n_filled += width;
  gtk_widget_show_all (item);
  if (own->n_columns == 1)
    gtk_menu_shell_append (GTK_MENU_SHELL (menu), item);
  else
    gtk_menu_attach (GTK_MENU (menu), item, column, column + width, row, row + 1);
  return item;
}

static GtkWidget *
add_item (GtkWidget *menu, TmapItemLook look)
{
  g_autofree char *label = tmap_text_clean (look.label, LABEL_CHARS);
  GtkWidget *item =
      look.is_check ? g_object_new (GTK_TYPE_CHECK_MENU_ITEM, "active", look.is_checked, NULL) : gtk_menu_item_new ();
  GtkContainer *row = g_object_new (GTK_TYPE_BOX, "parent", item, "spacing", 6, NULL);
  if (look.image != NULL)
    gtk_container_add (row, look.image);
  if (look.is_picture)
    gtk_widget_set_tooltip_text (item, label);
  else
    gtk_container_add (row, gtk_label_new (label));
  if (look.is_check)
    gtk_menu_set_reserve_toggle_size (GTK_MENU (menu), TRUE);
  return attach (menu, tmap_widget_set_name (item, label), look.is_wide);
}

GtkWidget *
tmap_table_menu_add_heading (GtkWidget *menu, const char *label)
{
  GtkWidget *item = add_item (menu, (TmapItemLook){ label, .is_wide = TRUE });
  gtk_widget_set_sensitive (item, FALSE);
  return item;
}

void
tmap_table_menu_add_line (GtkWidget *menu)
{
  attach (menu, gtk_separator_menu_item_new (), TRUE);
}

GtkWidget *
tmap_table_menu_add_submenu (GtkWidget *menu, const char *label, int n_columns)
{
  GtkWidget *submenu = new_menu (get_menu (menu)->part, n_columns);
  gtk_menu_item_set_submenu (GTK_MENU_ITEM (add_item (menu, (TmapItemLook){ label, .is_wide = TRUE })), submenu);
  return submenu;
}

GtkWidget *
tmap_table_menu_add_call (GtkWidget *menu, TmapItemLook look, void (*call) (gpointer data), gpointer data)
{
  GtkWidget *item = add_item (menu, look);
  g_signal_connect_swapped (item, "activate", G_CALLBACK (call), data);
  return item;
}

static void
play_choice (gpointer data)
{
  const Choice *choice = data;
  const TmapPlay *play = tmap_plays_get (choice->plays, 0);
  if (play->kind <= TMAP_PLAY_HEALTH && play->name == NULL)
    tmap_table_part_play_on_selection (choice->part, *play);
  else
    tmap_table_part_play_all (choice->part, choice->plays);
}

static void
free_choice (gpointer data)
{
  tmap_plays_free (((Choice *) data)->plays);
  g_free (data);
}

GtkWidget *
tmap_table_menu_add_play (GtkWidget *menu, TmapItemLook look, TmapPlay play)
{
  Choice *choice = g_new (Choice, 1);
  *choice = (Choice){ get_menu (menu)->part, tmap_plays_new () };
  tmap_plays_add (choice->plays, play);
  GtkWidget *item = tmap_table_menu_add_call (menu, look, play_choice, choice);
  g_object_set_data_full (G_OBJECT (item), KEY, choice, free_choice);
  return item;
}
