#include "viewer/window/parts/layer-list.h"

#include "base/text.h"
#include "viewer/window/widgets.h"

#define MAX_NAME_CHARS 100
#define MAX_HEIGHT_PX 170

enum
{
  COLUMN_VISIBLE,
  COLUMN_NAME,
  N_COLUMNS
};

struct TmapLayerList
{
  TmapCanvas *canvas;
  GtkWidget *widget, *view;
  GtkListStore *store;  /* topmost first */
  GHashTable *switched; /* a layer's key to its visibility, where the user has changed that from the map's own */
};

/* For each layer, its name and how many below it have the same: what identifies it from one revision to the next. */
static GPtrArray *
list_keys (const TmapMap *map)
{
  GPtrArray *keys = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) counts = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < map->layers->len; i++)
    {
      const char *name = tmap_map_get_layer (map, i)->name != NULL ? tmap_map_get_layer (map, i)->name : "";
      guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, name));
      g_hash_table_insert (counts, (gpointer) name, GUINT_TO_POINTER (count + 1));
      g_ptr_array_add (keys, g_strdup_printf ("%u %s", count, name));
    }
  return keys;
}

void
tmap_layer_list_restore (TmapLayerList *list)
{
  if (g_hash_table_size (list->switched) == 0)
    return;
  const TmapMap *map = tmap_canvas_get_map (list->canvas);
  g_autoptr (GPtrArray) keys = list_keys (map);
  for (guint i = 0; i < keys->len; i++)
    {
      TmapLayer *layer = tmap_map_get_layer (map, i);
      gpointer visible;
      if (!g_hash_table_lookup_extended (list->switched, keys->pdata[i], NULL, &visible))
        continue;
      if (!layer->visible == !visible)
        g_hash_table_remove (list->switched, keys->pdata[i]);
      layer->visible = GPOINTER_TO_INT (visible);
    }
  tmap_canvas_map_changed (list->canvas);
}

static void
on_row_activated (GtkTreeView *view, GtkTreePath *path, GtkTreeViewColumn *column, TmapLayerList *list)
{
  const TmapMap *map = tmap_canvas_get_map (list->canvas);
  guint index = map->layers->len - 1 - gtk_tree_path_get_indices (path)[0];
  TmapLayer *layer = tmap_map_get_layer (map, index);
  g_autoptr (GPtrArray) keys = list_keys (map);
  layer->visible = !layer->visible;
  if (!g_hash_table_remove (list->switched, keys->pdata[index]))
    g_hash_table_insert (list->switched, g_strdup (keys->pdata[index]), GINT_TO_POINTER (layer->visible));
  tmap_canvas_map_changed (list->canvas);
}

/* Rows are changed in place, and only if need be, so that the keyboard's row stays where it is. */
static void
refresh (gpointer data)
{
  TmapLayerList *list = data;
  const TmapMap *map = tmap_canvas_get_map (list->canvas);
  GtkTreeModel *model = GTK_TREE_MODEL (list->store);
  GtkTreeIter row;
  gboolean has_row = gtk_tree_model_get_iter_first (model, &row);
  for (guint i = map != NULL ? map->layers->len : 0; i-- > 0;)
    {
      const TmapLayer *layer = tmap_map_get_layer (map, i);
      g_autofree char *name = layer->name != NULL && *layer->name != '\0'
                                  ? tmap_text_clean (layer->name, MAX_NAME_CHARS)
                                  : g_strdup_printf ("Layer %u", i + 1);
      g_autofree char *old_name = NULL;
      gboolean was_visible;
      if (!has_row)
        gtk_list_store_append (list->store, &row);
      gtk_tree_model_get (model, &row, COLUMN_VISIBLE, &was_visible, COLUMN_NAME, &old_name, -1);
      if (!was_visible != !layer->visible || g_strcmp0 (old_name, name) != 0)
        gtk_list_store_set (list->store, &row, COLUMN_VISIBLE, layer->visible, COLUMN_NAME, name, -1);
      has_row = gtk_tree_model_iter_next (model, &row);
    }
  while (has_row)
    has_row = gtk_list_store_remove (list->store, &row);
}

static const TmapTool tool = { .map_changed = refresh };

static GtkTreeViewColumn *
new_column (void)
{
  GtkTreeViewColumn *column = gtk_tree_view_column_new ();
  GtkCellRenderer *check =
      g_object_new (GTK_TYPE_CELL_RENDERER_TOGGLE, "mode", GTK_CELL_RENDERER_MODE_INERT, "xpad", 8, NULL);
  GtkCellRenderer *name = g_object_new (GTK_TYPE_CELL_RENDERER_TEXT, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  gtk_tree_view_column_pack_start (column, check, FALSE);
  gtk_tree_view_column_pack_start (column, name, TRUE);
  gtk_tree_view_column_add_attribute (column, check, "active", COLUMN_VISIBLE);
  gtk_tree_view_column_add_attribute (column, name, "text", COLUMN_NAME);
  return column;
}

TmapLayerList *
tmap_layer_list_new (TmapCanvas *canvas)
{
  TmapLayerList *list = g_new0 (TmapLayerList, 1);
  list->canvas = canvas;
  list->store = gtk_list_store_new (N_COLUMNS, G_TYPE_BOOLEAN, G_TYPE_STRING);
  list->switched = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  refresh (list);
  list->view = g_object_new (GTK_TYPE_TREE_VIEW, "model", list->store, "headers-visible", FALSE,
                             "activate-on-single-click", TRUE, NULL);
  gtk_tree_view_set_enable_search (GTK_TREE_VIEW (list->view), FALSE);
  gtk_tree_view_append_column (GTK_TREE_VIEW (list->view), new_column ());
  g_signal_connect (tmap_widget_set_name (list->view, "Layers"), "row-activated", G_CALLBACK (on_row_activated), list);
  list->widget =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                    "max-content-height", MAX_HEIGHT_PX, "child", list->view, NULL);
  gtk_widget_show_all (list->widget);
  tmap_canvas_add_tool (canvas, &tool, list);
  return list;
}

void
tmap_layer_list_free (TmapLayerList *list)
{
  g_object_unref (list->store);
  g_hash_table_unref (list->switched);
  g_free (list);
}

GtkWidget *
tmap_layer_list_get_widget (const TmapLayerList *list)
{
  return list->widget;
}

void
tmap_layer_list_focus (TmapLayerList *list)
{
  gtk_widget_grab_focus (list->view);
}
