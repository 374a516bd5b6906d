/* Play on the largest map, with 200 tokens in sight and half of it under fog. */
#include "map/figure.h"
#include "render/box.h"
#include "table/lay.h"
#include "tests/bench/bench.h"
#include "viewer/load/load.h"

#include <string.h>

#define SIDE TMAP_MAX_TAG_SIDE_CELLS
#define N_TOKENS 200
#define N_SHAPES 20
#define WATER 1
#define TREE 4

static const TmapRect screen = { 0, 0, 1920, 1080 };

typedef struct
{
  TmapTable *tables[2]; /* shown in turn */
  TmapScene *scene;
  cairo_surface_t *target;
  double scale;
  guint n_turns;
  int n_drawn_cells;
} Work;

static TmapScene *
load_scene (const TmapTag *tag)
{
  g_autofree char *text = tmap_tag_write (tag, NULL, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (TmapLoad) load = tmap_load_new (&(TmapSource){ .bytes = bytes }, NULL, NULL);
  if (tmap_load_wait (load).state != TMAP_LOAD_DONE)
    g_error ("the map does not load");
  return tmap_scene_ref (tmap_load_get_scene (load));
}

static TmapTable *
make_table (const TmapTag *map, int first_token_x, TmapRect also_revealed)
{
  TmapTable *table = tmap_table_new (map);
  tmap_table_ensure_fog (table);
  for (int i = 0; i < SIDE * SIDE; i++)
    table->covered[i] = (i % SIDE / 16 + i / SIDE / 16) % 2 == 1
                        && !tmap_rect_contains (also_revealed, (TmapCell){ i % SIDE, i / SIDE });
  tmap_table_erase_covered (table);
  for (int i = 0; i < N_TOKENS; i++)
    {
      TmapToken token = { .cell = { i == 0 ? first_token_x : i % 20 * 6, i / 20 * 6 }, .side = 1 };
      g_snprintf (token.name, sizeof token.name, "Orc %d", i);
      tmap_tokens_put (table->tokens, &token);
    }
  return table;
}

static void
draw_area (const Work *work, TmapRect area)
{
  tmap_scene_draw (work->scene, &(TmapView){ .scale = work->scale, .average = TRUE }, work->target, area);
}

static void
draw_frame (gpointer work)
{
  draw_area (work, screen);
}

static GArray *
lay_next (Work *work)
{
  g_autoptr (TmapOverlay) overlay = tmap_table_make_overlay (work->tables[++work->n_turns % 2]);
  return tmap_scene_set_overlay (work->scene, overlay);
}

/* As in a window, areas that overlap are drawn once. */
static void
turn (gpointer data)
{
  Work *work = data;
  g_autoptr (GArray) boxes = lay_next (work);
  g_autoptr (cairo_region_t) stale = cairo_region_create ();
  for (guint i = 0; i < boxes->len; i++)
    {
      TmapRect area = tmap_box_clip (g_array_index (boxes, TmapBox, i), screen);
      cairo_region_union_rectangle (stale, &(cairo_rectangle_int_t){ area.x, area.y, area.width, area.height });
    }
  work->n_drawn_cells = 0;
  for (int i = 0; i < cairo_region_num_rectangles (stale); i++)
    {
      cairo_rectangle_int_t area;
      cairo_region_get_rectangle (stale, i, &area);
      draw_area (work, (TmapRect){ area.x, area.y, area.width, area.height });
      work->n_drawn_cells += area.width * area.height / (16 * 16);
    }
}

static void
turn_and_redraw (gpointer data)
{
  Work *work = data;
  g_array_unref (lay_next (work));
  draw_frame (work);
}

static void
compare_turns (const char *what, Work work)
{
  turn (&work);
  turn (&work);
  g_autofree char *name = g_strdup_printf ("%s, which draws %d cells", what, work.n_drawn_cells);
  tmap_bench_compare ((TmapBenchWork){ name, turn, &work },
                      (TmapBenchWork){ "with the whole frame drawn", turn_and_redraw, &work }, "only its cells");
}

/* Every piece has a figure, a number, health and a condition. */
static void
lay_fight (TmapScene *scene, const TmapTable *table)
{
  g_autoptr (TmapOverlay) overlay = tmap_table_make_overlay (table);
  g_auto (GStrv) figures = tmap_figure_list (), conditions = tmap_condition_list ();
  for (guint i = 0; i < overlay->pieces->len; i++)
    {
      TmapPiece *piece = tmap_overlay_get_piece (overlay, i);
      g_strlcpy (piece->figure, figures[i % g_strv_length (figures)], sizeof piece->figure);
      g_strlcpy (piece->conditions[0], conditions[i % g_strv_length (conditions)], sizeof piece->conditions[0]);
      g_snprintf (piece->badge, sizeof piece->badge, "%u", i % 30);
      piece->n_conditions = 1;
      piece->health = (int) i;
      piece->max_health = N_TOKENS;
    }
  for (int i = 0; i < N_SHAPES; i++)
    g_array_append_vals (overlay->shapes,
                         &(TmapShape){ i % 4, 4 + i % 4 * 2, { 6 + i * 5, 8 + i % 5 * 12 }, { 60, 30 }, 0xfff08a24u },
                         1);
  g_array_unref (tmap_scene_set_overlay (scene, overlay));
}

TMAP_BENCH (table)
{
  g_autoptr (TmapTag) map = tmap_tag_new (NULL, "builtin:terrain", (TmapSize){ 16, 16 }, (TmapSize){ SIDE, SIDE }, 2);
  for (int i = 0; i < SIDE * SIDE; i++)
    {
      tmap_tag_get_layer (map, 0)[i] = i / SIDE % 9 < 2 ? WATER : 0;
      tmap_tag_get_layer (map, 1)[i] = i % 7 == 0 ? TREE : 0;
    }
  g_autoptr (TmapTable) table = make_table (map, 0, (TmapRect){ 0 }), moved = make_table (map, 3, (TmapRect){ 0 });
  g_autoptr (TmapTable) revealed = make_table (map, 0, (TmapRect){ 16, 4, 4, 4 });
  g_autoptr (TmapScene) scene = load_scene (map), bare = load_scene (map);
  g_autoptr (cairo_surface_t) target = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, screen.width, screen.height);
  compare_turns ("a move on a 256x256 table", (Work){ { table, moved }, scene, target, 1 });
  compare_turns ("a reveal of 4x4 cells on it", (Work){ { table, revealed }, scene, target, 1 });
  lay_fight (scene, table);
  tmap_bench_compare ((TmapBenchWork){ "a 1920x1080 frame of it with 200 figures, 20 shapes and fog", draw_frame,
                                       &(Work){ { 0 }, scene, target, 1 } },
                      (TmapBenchWork){ "the map alone", draw_frame, &(Work){ { 0 }, bare, target, 1 } }, "4 ms");
  tmap_bench_compare (
      (TmapBenchWork){ "the same with all of the map in sight", draw_frame, &(Work){ { 0 }, scene, target, 0.25 } },
      (TmapBenchWork){ "the map alone", draw_frame, &(Work){ { 0 }, bare, target, 0.25 } }, "16 ms");
}
