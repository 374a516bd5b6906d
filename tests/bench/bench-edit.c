/* Editing the largest map. The peers do without the dirty rectangles: they choose and draw everything again. */
#include "map/edit/paint.h"
#include "map/formats/tag-map.h"
#include "tests/bench/bench.h"
#include "viewer/load/load.h"

#include <string.h>

#define SIDE TMAP_MAX_TAG_SIDE_CELLS
#define N_LAYERS 3
#define WATER 1
#define TREE 4
#define WALL 5

static const TmapRect screen = { 0, 0, 1920, 1080 };

typedef struct
{
  TmapEdit *edit;
  TmapScene *scene;
  cairo_surface_t *target;
  int n_steps;
} Work;

static void
show_dirty (Work *work)
{
  TmapChange change = tmap_edit_take_change (work->edit);
  tmap_edit_apply (work->edit, &change, tmap_scene_get_map (work->scene));
  TmapBox box = tmap_scene_cells_changed (work->scene, 0, change.cells[0]);
  TmapRect area =
      tmap_rect_intersect ((TmapRect){ (int) box.x, (int) box.y, (int) box.width, (int) box.height }, screen);
  if (!tmap_rect_is_empty (area))
    tmap_scene_draw (work->scene, &(TmapView){ .scale = 1 }, work->target, area);
}

static void
show_all (Work *work)
{
  tmap_edit_take_change (work->edit);
  tmap_edit_apply (work->edit, &(TmapChange){ .whole = TRUE }, tmap_scene_get_map (work->scene));
  tmap_scene_map_changed (work->scene);
  tmap_scene_draw (work->scene, &(TmapView){ .scale = 1 }, work->target, screen);
}

static void
step (Work *work)
{
  TmapCell cell = { 10 + work->n_steps++ % 100, 30 };
  tmap_edit_put (work->edit, 0, cell, tmap_edit_get (work->edit, 0, cell) == WATER ? 0 : WATER);
}

static void
brush (gpointer work)
{
  step (work);
  show_dirty (work);
}

static void
brush_and_redraw (gpointer work)
{
  step (work);
  show_all (work);
}

static void
flood (Work *work)
{
  TmapCell corner = { 0, 0 };
  tmap_paint_fill (work->edit, (TmapInk){ 0, tmap_edit_get (work->edit, 0, corner) == WATER ? 0 : WATER }, 0, corner);
  tmap_edit_finish (work->edit);
}

static void
fill (gpointer work)
{
  flood (work);
  show_dirty (work);
}

static void
fill_and_redraw (gpointer work)
{
  flood (work);
  show_all (work);
}

TMAP_BENCH (edit)
{
  g_autoptr (TmapTag) tag =
      tmap_tag_new (NULL, "builtin:terrain", (TmapSize){ 16, 16 }, (TmapSize){ SIDE, SIDE }, N_LAYERS);
  for (int i = 0; i < SIDE * SIDE; i++)
    {
      tmap_tag_get_layer (tag, 1)[i] = i / SIDE % 9 == 0 ? WALL : 0;
      tmap_tag_get_layer (tag, 2)[i] = i % 7 == 0 ? TREE : 0;
    }
  g_autofree char *text = tmap_tag_write (tag, NULL, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (TmapLoad) load = tmap_load_new (&(TmapSource){ .bytes = bytes }, NULL, NULL);
  if (tmap_load_wait (load).state != TMAP_LOAD_DONE)
    g_error ("the map does not load");
  g_autoptr (TmapEdit) edit = tmap_edit_new (tag);
  g_autoptr (cairo_surface_t) target = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, screen.width, screen.height);
  Work work = { edit, tmap_load_get_scene (load), target, 0 };
  tmap_bench_compare ((TmapBenchWork){ "fill a 256x256 map of 3 layers, and draw 1920x1080 of it", fill, &work },
                      (TmapBenchWork){ "with the scene made again", fill_and_redraw, &work }, "20 ms");
  tmap_bench_compare ((TmapBenchWork){ "one brush step on that map, drawn", brush, &work },
                      (TmapBenchWork){ "with the scene made again", brush_and_redraw, &work }, "16 ms");
}
