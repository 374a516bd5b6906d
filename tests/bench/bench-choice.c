/* Choosing sprites, beside the plain way: compare names and try the rules in order, cell by cell. */
#include "map/choice.h"
#include "map/directions.h"
#include "map/transform.h"
#include "tests/bench/bench.h"

#define SIDE 256
#define N_TILES 8

typedef struct
{
  TmapMap *map;
  TmapCells *cells;
  TmapChooser *chooser;
  guint n_edits;
  guint64 sink;
} Work;

static GArray *
make_rules (GRand *random, guint n_rules)
{
  GArray *rules = tmap_rules_new ();
  for (guint i = 0; i < n_rules; i++)
    {
      guint8 filled = g_rand_int (random);
      GArray *pics = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (TmapPic)), 1);
      g_array_append_vals (rules, &(TmapRule){ filled, ~filled, TMAP_TRANSFORM_ROTATED, pics, .position = i + 1 }, 1);
    }
  return rules;
}

/* Noise in which every tile joins, half by rules and half by layout: the worst case for any shortcut over runs. */
static Work
start_work (guint n_rules)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  Work work = { .map = tmap_map_new ("town"), .cells = tmap_cells_new ((TmapSize){ SIDE, SIDE }) };
  work.map->grid.cells = (TmapRect){ 0, 0, SIDE, SIDE };
  TmapTileset *tileset = tmap_tileset_new ();
  g_ptr_array_add (work.map->tilesets, tileset);
  for (guint32 number = 0; number < N_TILES; number++)
    {
      TmapTile *tile = tmap_tileset_ensure_tile (tileset, number);
      tile->name = g_strdup_printf ("kind %u", number / 4);
      tile->autotile_layout = 4;
      tile->rules = make_rules (random, number % 2 == 0 ? n_rules : 0);
    }
  for (int i = 0; i < SIDE * SIDE; i++)
    tmap_cells_get_array (work.cells)[i] = g_rand_int_range (random, 1, N_TILES + 1);
  TmapLayer *layer = tmap_layer_new (TMAP_LAYER_TILES, "Turf");
  layer->cells = work.cells;
  g_ptr_array_add (work.map->layers, layer);
  work.chooser = tmap_chooser_new (work.map);
  return work;
}

static void
end_work (Work *work)
{
  tmap_chooser_free (work->chooser);
  tmap_map_unref (work->map);
}

static guint64
choose_by_table (const Work *work, TmapCell cell)
{
  return tmap_chooser_get_variant (work->chooser, 0, cell, tmap_cells_get (work->cells, cell.x, cell.y), 0);
}

static guint64
choose_plainly (const Work *work, TmapCell cell)
{
  const TmapTile *tile = tmap_map_find_tile (work->map, tmap_cells_get (work->cells, cell.x, cell.y));
  guint8 mask = 0;
  for (int direction = 0; direction < TMAP_N_DIRECTIONS; direction++)
    {
      TmapCell step = tmap_direction_get_step (direction);
      const TmapTile *other =
          tmap_map_find_tile (work->map, tmap_cells_get (work->cells, cell.x + step.x, cell.y + step.y));
      mask |= (other != NULL && g_str_equal (other->name, tile->name)) << direction;
    }
  for (guint i = 0; i < tile->rules->len; i++)
    {
      const TmapRule *rule = &g_array_index (tile->rules, TmapRule, i);
      for (const TmapOrientation *const *way = tmap_transform_get_orientations (rule->transform); *way != NULL; way++)
        if (tmap_orientation_apply (*way, rule->filled) == mask)
          return i;
    }
  TmapLookPart parts[4];
  return tmap_autotile_get_parts (tile->autotile_layout, mask, parts);
}

static void
choose_all (Work *work, TmapRect cells, guint64 (*choose) (const Work *work, TmapCell cell))
{
  for (int y = cells.y; y < cells.y + cells.height; y++)
    for (int x = cells.x; x < cells.x + cells.width; x++)
      work->sink += choose (work, (TmapCell){ x, y });
}

static void
choose_map (gpointer data)
{
  Work *work = data;
  tmap_chooser_free (work->chooser);
  work->chooser = tmap_chooser_new (work->map);
  choose_all (work, work->map->grid.cells, choose_by_table);
}

static void
choose_map_plainly (gpointer data)
{
  Work *work = data;
  choose_all (work, work->map->grid.cells, choose_plainly);
}

static TmapCell
edit (Work *work)
{
  guint32 hash = tmap_mix (work->n_edits++, 0, 0);
  TmapCell cell = { 1 + (int) (hash % (SIDE - 2)), 1 + (int) (hash / SIDE % (SIDE - 2)) };
  tmap_cells_set (work->cells, cell.x, cell.y, 1 + (hash >> 24) % N_TILES);
  return cell;
}

static void
choose_edit (gpointer data)
{
  Work *work = data;
  TmapCell cell = edit (work);
  choose_all (work, tmap_chooser_update (work->chooser, 0, (TmapRect){ cell.x, cell.y, 1, 1 }), choose_by_table);
}

static void
choose_edit_plainly (gpointer data)
{
  TmapCell cell = edit (data);
  choose_all (data, (TmapRect){ cell.x - 1, cell.y - 1, 3, 3 }, choose_plainly);
}

TMAP_BENCH (choice)
{
  Work few = start_work (15), many = start_work (10000);
  const char *peer = "trying the rules in each cell";
  tmap_bench_compare ((TmapBenchWork){ "choose the tiles of a 256x256 map", choose_map, &few },
                      (TmapBenchWork){ peer, choose_map_plainly, &few }, "under 5 ms");
  tmap_bench_compare ((TmapBenchWork){ "choose after one edit, 15 rules a tile", choose_edit, &few },
                      (TmapBenchWork){ peer, choose_edit_plainly, &few }, "under 10 µs");
  tmap_bench_compare ((TmapBenchWork){ "choose after one edit, 10,000 rules a tile", choose_edit, &many },
                      (TmapBenchWork){ peer, choose_edit_plainly, &many }, "under 10 µs");
  end_work (&few);
  end_work (&many);
}
