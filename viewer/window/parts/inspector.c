#include "viewer/window/parts/inspector.h"

#include "viewer/window/widgets.h"

#define TILE_PX 32
#define NAME_WIDTH_CHARS 11
#define MAX_ROWS 200
#define SHOWN_TEXT_KEY "tmap-shown-text"
#define SCENE_KEY "tmap-scene"
#define TILE_KEY "tmap-tile"

TmapProbe
tmap_inspector_find_place (TmapScene *scene, TmapPoint point)
{
  TmapProbe place = { .point = point };
  place.object = tmap_scene_find_object (scene, point, &place.object_layer);
  return place;
}

GPtrArray *
tmap_inspector_gather (TmapCanvas *canvas, gboolean with_ids)
{
  TmapScene *scene = tmap_canvas_get_scene (canvas);
  TmapSpot spot;
  if (scene == NULL)
    return g_ptr_array_new ();
  if (tmap_canvas_get_spot (canvas, &spot))
    {
      TmapProbe place = tmap_inspector_find_place (scene, spot.point);
      place.with_ids = with_ids;
      g_autoptr (GPtrArray) sections =
          tmap_inspect_place (tmap_scene_get_map (scene), tmap_scene_get_chooser (scene), &place);
      if (sections->len > 0)
        return g_steal_pointer (&sections);
    }
  return tmap_inspect_map (tmap_scene_get_map (scene), with_ids);
}

static gboolean
on_draw_tile (GtkWidget *area, cairo_t *cr, GObject *inspector)
{
  guint32 id = GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (area), TILE_KEY));
  cairo_set_source_rgba (cr, 0.5, 0.5, 0.5, 0.18);
  cairo_paint (cr);
  tmap_scene_draw_tile (g_object_get_data (inspector, SCENE_KEY), id, cr, (TmapBox){ 0, 0, TILE_PX, TILE_PX });
  return TRUE;
}

static GtkWidget *
new_title (GtkWidget *inspector, const TmapSection *section, gboolean is_first)
{
  GtkWidget *row = g_object_new (GTK_TYPE_BOX, "spacing", 8, "margin-top", is_first ? 0 : 12, "margin-bottom", 2, NULL);
  if (section->id != 0)
    {
      GtkWidget *tile = g_object_new (GTK_TYPE_DRAWING_AREA, "width-request", TILE_PX, "height-request", TILE_PX,
                                      "valign", GTK_ALIGN_CENTER, "parent", row, NULL);
      g_object_set_data (G_OBJECT (tile), TILE_KEY, GUINT_TO_POINTER (section->id));
      g_signal_connect (tile, "draw", G_CALLBACK (on_draw_tile), inspector);
    }
  GtkWidget *title = tmap_widget_add_class (tmap_paragraph_new (section->title), "tmap-heading");
  g_object_set (title, "valign", GTK_ALIGN_CENTER, "parent", row, NULL);
  return row;
}

static void
add_fact (GtkGrid *grid, int row, const char *name, const char *value)
{
  GtkWidget *label = tmap_widget_add_class (tmap_paragraph_new (name), GTK_STYLE_CLASS_DIM_LABEL);
  g_object_set (label, "hexpand", FALSE, "width-chars", NAME_WIDTH_CHARS, NULL);
  gtk_grid_attach (grid, label, 0, row, 1, 1);
  gtk_grid_attach (grid, tmap_paragraph_new (value), 1, row, 1, 1);
}

static GtkWidget *
build_table (GtkWidget *inspector, const GPtrArray *sections)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 2, "column-spacing", 8, "margin", 12, NULL);
  int row = 0;
  for (guint i = 0; i < sections->len && row < MAX_ROWS; i++)
    {
      const TmapSection *section = g_ptr_array_index (sections, i);
      gtk_grid_attach (grid, new_title (inspector, section, i == 0), 0, row++, 2, 1);
      for (guint j = 0; section->facts != NULL && j < section->facts->len && row < MAX_ROWS; j++)
        {
          const TmapFact *fact = g_ptr_array_index (section->facts, j);
          add_fact (grid, row++, fact->name, fact->value);
        }
    }
  if (row >= MAX_ROWS)
    add_fact (grid, row, "…", "Copy details has the rest");
  gtk_widget_show_all (GTK_WIDGET (grid));
  return GTK_WIDGET (grid);
}

static void
drop_scene (gpointer scene)
{
  tmap_scene_unref (scene);
}

void
tmap_inspector_show (GtkWidget *inspector, TmapScene *scene, const GPtrArray *sections)
{
  GObject *object = G_OBJECT (inspector);
  g_autofree char *text = tmap_sections_dup_text (sections);
  if (g_object_get_data (object, SCENE_KEY) == scene
      && g_strcmp0 (g_object_get_data (object, SHOWN_TEXT_KEY), text) == 0)
    return;
  g_object_set_data_full (object, SHOWN_TEXT_KEY, g_steal_pointer (&text), g_free);
  g_object_set_data_full (object, SCENE_KEY, tmap_scene_ref (scene), drop_scene);
  GtkWidget *viewport = gtk_bin_get_child (GTK_BIN (inspector));
  tmap_container_clear (viewport);
  gtk_container_add (GTK_CONTAINER (viewport), build_table (inspector, sections));
}

GtkWidget *
tmap_inspector_new (void)
{
  GtkWidget *inspector =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "vexpand", TRUE, NULL);
  gtk_container_add (GTK_CONTAINER (inspector), g_object_new (GTK_TYPE_VIEWPORT, "shadow-type", GTK_SHADOW_NONE, NULL));
  gtk_widget_show_all (inspector);
  return tmap_widget_set_name (inspector, "Inspector");
}
