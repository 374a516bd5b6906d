/* Frames of a window, drawn from tiles that are already in the caches. */
#include "render/pixels.h"
#include "render/scene.h"
#include "tests/bench/bench.h"

#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

#define WIDTH_PX 1920
#define HEIGHT_PX 1080
#define SHEET_SIDE 16
#define WATER (SHEET_SIDE * SHEET_SIDE)

typedef struct
{
  TmapScene *scene;
  TmapView view;
  cairo_surface_t *target;
} Frame;

static const TmapRect whole_frame = { 0, 0, WIDTH_PX, HEIGHT_PX };

static cairo_surface_t *
make_sheet (GRand *random, int tile_px)
{
  cairo_surface_t *sheet = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, SHEET_SIDE * tile_px, SHEET_SIDE * tile_px);
  TmapPixels pixels = tmap_pixels_from_surface (sheet);
  for (int i = 0; i < pixels.width * pixels.height; i++)
    pixels.data[i] = 0xff000000 | g_rand_int (random);
  cairo_surface_mark_dirty (sheet);
  return sheet;
}

/* Fields of one tile with a third of their cells random. One tile of the 256 moves. */
static TmapMap *
make_map (GRand *random, int side, int tile_px)
{
  TmapMap *map = tmap_map_new ("tag");
  map->grid = (TmapGrid){ .cells = { 0, 0, side, side }, .tile_px = { tile_px, tile_px } };
  TmapTileset *tileset = tmap_tileset_new ();
  tileset->sheet = tmap_map_add_sheet (map, "sheet");
  tileset->tile_px = map->grid.tile_px;
  TmapTile *water = tmap_tileset_ensure_tile (tileset, WATER - 1);
  water->pic = (TmapPic){ TMAP_PIC_AT };
  water->strip = (TmapStrip){ .frames = 4, .speed = 1 };
  g_ptr_array_add (map->tilesets, tileset);
  TmapLayer *layer = tmap_layer_new (TMAP_LAYER_TILES, "ground");
  layer->cells = tmap_cells_new ((TmapSize){ side, side });
  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++)
      tmap_cells_set (
          layer->cells, x, y,
          1 + (g_rand_int_range (random, 0, 3) == 0 ? g_rand_int_range (random, 0, WATER) : (x ^ y) / 8 % 8));
  g_ptr_array_add (map->layers, layer);
  return map;
}

static Frame
make_frame (int side, int tile_px, double scale)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (8);
  g_autoptr (TmapMap) map = make_map (random, side, tile_px);
  g_autoptr (cairo_surface_t) sheet = make_sheet (random, tile_px);
  Frame frame = { tmap_scene_new (map),
                  { .scale = scale, .average = TRUE },
                  cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH_PX, HEIGHT_PX) };
  tmap_scene_set_sheet (frame.scene, 0, sheet);
  return frame;
}

static void
clear_frame (Frame *frame)
{
  tmap_scene_unref (frame->scene);
  cairo_surface_destroy (frame->target);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Frame, clear_frame)

static void
draw (gpointer data)
{
  Frame *frame = data;
  tmap_scene_draw (frame->scene, &frame->view, frame->target, whole_frame);
}

static void
fill_each_cell (gpointer data)
{
  Frame *frame = data;
  const TmapMap *map = tmap_scene_get_map (frame->scene);
  int tile_px = map->grid.tile_px.width;
  double cell_px = tile_px * frame->view.scale;
  g_autoptr (cairo_t) cr = cairo_create (frame->target);
  cairo_set_antialias (cr, CAIRO_ANTIALIAS_NONE);
  cairo_scale (cr, frame->view.scale, frame->view.scale);
  for (int y = 0; y * cell_px < HEIGHT_PX; y++)
    for (int x = 0; x * cell_px < WIDTH_PX; x++)
      {
        int number = (int) tmap_cells_get (tmap_map_get_layer (map, 0)->cells, x, y) - 1;
        int row = number / SHEET_SIDE, column = number % SHEET_SIDE;
        cairo_set_source_surface (cr, tmap_scene_get_sheet (frame->scene, 0), (x - column) * tile_px,
                                  (y - row) * tile_px);
        cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
        cairo_rectangle (cr, x * tile_px, y * tile_px, tile_px, tile_px);
        cairo_fill (cr);
      }
}

static void
copy_frame (gpointer data)
{
  const Frame *frames = data;
  memcpy (cairo_image_surface_get_data (frames[0].target), cairo_image_surface_get_data (frames[1].target),
          sizeof (guint32) * WIDTH_PX * HEIGHT_PX);
}

static void
tick (gpointer data)
{
  Frame *frame = data;
  frame->view.time_ms += 100;
  g_autoptr (cairo_region_t) changes =
      tmap_scene_find_changes (frame->scene, &frame->view, whole_frame, frame->view.time_ms - 100);
  for (int i = 0; i < cairo_region_num_rectangles (changes); i++)
    {
      cairo_rectangle_int_t rect;
      cairo_region_get_rectangle (changes, i, &rect);
      tmap_scene_draw (frame->scene, &frame->view, frame->target,
                       (TmapRect){ rect.x, rect.y, rect.width, rect.height });
    }
}

static void
zoom (gpointer data)
{
  Frame *frame = data;
  frame->view.scale = nextafter (frame->view.scale, 0);
  draw (frame);
}

static void
bench_rows (void)
{
  g_auto (Frame) plain = make_frame (256, 16, 1);
  g_auto (Frame) zoomed = make_frame (256, 16, 1.37);
  TmapBenchWork frame = { "1920x1080 frame at 16 px a cell", draw, &plain };
  draw (&zoomed);
  tmap_bench_compare (frame, (TmapBenchWork){ "one cairo fill per cell", fill_each_cell, &plain }, "10x as fast");
  tmap_bench_compare (frame, (TmapBenchWork){ "memcpy", copy_frame, (Frame[]){ plain, zoomed } }, "none");
  tmap_bench_compare ((TmapBenchWork){ "frame at a scale of 1.37", draw, &zoomed },
                      (TmapBenchWork){ "one cairo fill per cell", fill_each_cell, &zoomed }, "none");
  tmap_bench_compare ((TmapBenchWork){ "animation tick, 1 cell in 768 moving", tick, &plain }, frame, "faster");
}

static void
bench_whole_map (void)
{
  g_auto (Frame) small = make_frame (32, 16, 2);
  g_auto (Frame) large = make_frame (2048, 16, HEIGHT_PX / (2048.0 * 16));
  TmapBenchWork usual = { "frame of a 32x32 map", draw, &small };
  draw (&large);
  tmap_bench_compare ((TmapBenchWork){ "frame of a whole 2048x2048 map", draw, &large }, usual, "at most 3x the time");
  tmap_bench_compare ((TmapBenchWork){ "its first frame at a new scale", zoom, &large }, usual, "under 16 ms");
}

static double
get_cpu_ms (void)
{
  struct timespec now;
  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

/* Layers that are a tenth full. */
static void
add_layers (Frame *frame, int n_layers)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (9);
  TmapMap *map = tmap_scene_get_map (frame->scene);
  int side = map->grid.cells.width;
  while ((int) map->layers->len < n_layers)
    {
      TmapLayer *layer = tmap_layer_new (TMAP_LAYER_TILES, "things");
      layer->cells = tmap_cells_new ((TmapSize){ side, side });
      for (int i = 0; i < side * side / 10; i++)
        tmap_cells_get_array (layer->cells)[g_rand_int_range (random, 0, side * side)] = 1 + i % WATER;
      g_ptr_array_add (map->layers, layer);
    }
  tmap_scene_map_changed (frame->scene);
}

/* From the whole map in to 64 px a cell and out again. No scale comes twice. */
static void
bench_zoom (int n_layers)
{
  const int n_steps = 50;
  const double fitted = HEIGHT_PX / (2048.0 * 16);
  g_auto (Frame) frame = make_frame (2048, 16, fitted);
  add_layers (&frame, n_layers);
  double start_ms = get_cpu_ms (), worst_ms = 0, worst_scale = 0;
  draw (&frame);
  double opening_ms = get_cpu_ms () - start_ms;
  for (int step = 1; step < 2 * n_steps; step++)
    {
      frame.view.scale = fitted * pow (1.1, step <= n_steps ? step : 2 * n_steps - step - 0.5);
      start_ms = get_cpu_ms ();
      draw (&frame);
      double taken_ms = get_cpu_ms () - start_ms;
      worst_scale = taken_ms > worst_ms ? frame.view.scale : worst_scale;
      worst_ms = MAX (worst_ms, taken_ms);
    }
  printf (
      "slowest frame of a zoom on 2048x2048 cells in %d layers: %.1f ms of CPU, at %.1f px a cell (goal: under 16 ms); "
      "the frame that opens it: %.0f ms\n",
      n_layers, worst_ms, 16 * worst_scale, opening_ms);
}

static double
get_allocated_mib (void)
{
  struct mallinfo2 heap = mallinfo2 ();
  return (double) (heap.uordblks + heap.hblkhd) / (1 << 20);
}

static void
bench_largest_tag (void)
{
  const int tile_px = 256, n_steps = 40;
  double before_mib = get_allocated_mib () + sizeof (guint32) * pow (SHEET_SIDE * tile_px, 2) / (1 << 20), peak_mib = 0;
  g_auto (Frame) frame = make_frame (256, tile_px, 1);
  for (int level = -6; level <= 4; level++)
    for (int step = 0; step < n_steps; step++)
      {
        frame.view.scale = pow (1.9, level);
        frame.view.x_px = frame.view.y_px = (gint64) (256.0 * tile_px * frame.view.scale * step / n_steps);
        draw (&frame);
        peak_mib = MAX (peak_mib, get_allocated_mib () - before_mib);
      }
  printf ("panning a map of 65,536 px a side at 11 scales: %.0f MiB beyond its sheet (goal: under 150)\n", peak_mib);
}

TMAP_BENCH (frame)
{
  bench_rows ();
  bench_whole_map ();
  bench_largest_tag ();
  bench_zoom (1);
  bench_zoom (3);
}
