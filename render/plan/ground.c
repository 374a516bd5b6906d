#include "render/plan/ground.h"

#include "render/box.h"
#include "render/pixels.h"
#include "render/preview.h"

/* All are among xterm's 256 colours. */
#define FLOOR 0x262626
#define DOT 0x808080
#define WALL 0x9e9e9e
#define DOOR 0xd7af00
#define GLASS 0x5fd7ff
#define GREEN 0x5faf5f
#define WOOD 0xd7af87
#define GOLD 0xffd700

/* Tiles with no role are sampled from a picture with about so many pixels to a cell's side. */
#define SAMPLES_A_CELL 2

/* Each can be told from the others by its letters alone, and in 8 colours. Walls are solid where there is colour. */
typedef struct
{
  const char *letters;
  gint32 ink, paper;
} Look;

static const Look fog = { "░░", 0x8787af, 0x3a3a3a };

static const Look looks[TMAP_N_TILE_ROLES] = {
  [TMAP_TILE_NONE] = { "  ", TMAP_PLAN_BLACK, TMAP_PLAN_BLACK },
  [TMAP_TILE_UNKNOWN] = { "· ", DOT, FLOOR },
  [TMAP_TILE_FLOOR] = { "· ", DOT, FLOOR },
  [TMAP_TILE_THING] = { "* ", WOOD, FLOOR },
  [TMAP_TILE_PLANT] = { "\" ", GREEN, FLOOR },
  [TMAP_TILE_WATER] = { "~~", 0x87d7ff, 0x005faf },
  [TMAP_TILE_HAZARD] = { "^^", 0xffff5f, 0xd70000 },
  [TMAP_TILE_PIT] = { "::", DOT, TMAP_PLAN_BLACK },
  [TMAP_TILE_TRAP] = { "^ ", 0xff5f5f, FLOOR },
  [TMAP_TILE_STAIRS_UP] = { "<<", TMAP_PLAN_WHITE, FLOOR },
  [TMAP_TILE_STAIRS_DOWN] = { ">>", TMAP_PLAN_WHITE, FLOOR },
  [TMAP_TILE_TREE] = { "/\\", 0x87d75f, 0x005f00 },
  [TMAP_TILE_OBSTACLE] = { "()", WOOD, FLOOR },
  [TMAP_TILE_FIGURE] = { "@ ", 0xff87d7, FLOOR },
  [TMAP_TILE_OPEN_DOOR] = { "][", DOOR, FLOOR },
  [TMAP_TILE_GATE] = { "||", TMAP_PLAN_BLACK, DOOR },
  [TMAP_TILE_WINDOW] = { "==", 0x005f87, WALL },
  [TMAP_TILE_DOOR] = { "[]", TMAP_PLAN_BLACK, DOOR },
  [TMAP_TILE_SECRET_DOOR] = { "SS", 0x585858, WALL },
  [TMAP_TILE_WALL] = { "##", WALL, WALL },
  [TMAP_TILE_VOID] = { "  ", TMAP_PLAN_BLACK, TMAP_PLAN_BLACK },
};

/* Within a role, by a part of the tile's name. */
static const struct
{
  TmapTileRole role;
  const char *word;
  Look look;
} variants[] = {
  { TMAP_TILE_FLOOR, "bridge", { "==", WOOD, FLOOR } },
  { TMAP_TILE_FLOOR, "grass", { "· ", GREEN, FLOOR } },
  { TMAP_TILE_FLOOR, "road", { "··", WOOD, FLOOR } },
  { TMAP_TILE_FLOOR, "cobbles", { "··", DOT, FLOOR } },
  { TMAP_TILE_FLOOR, "sand", { "· ", GOLD, FLOOR } },
  { TMAP_TILE_FLOOR, "dirt", { "· ", WOOD, FLOOR } },
  { TMAP_TILE_THING, "gold", { "$ ", GOLD, FLOOR } },
  { TMAP_TILE_OBSTACLE, "chest", { "$$", GOLD, FLOOR } },
  { TMAP_TILE_HAZARD, "acid", { "^^", TMAP_PLAN_BLACK, 0x5faf00 } },
  { TMAP_TILE_WALL, "roof", { "##", 0x875f00, 0x875f00 } },
  { TMAP_TILE_WALL, "hedge", { "##", 0x005f00, 0x005f00 } },
};

/* The name of the topmost tile of @cell that has one, or "". */
static const char *
find_name (const TmapMap *map, TmapCell cell)
{
  for (guint i = map->layers->len; i-- > 0;)
    {
      const TmapLayer *layer = tmap_map_get_layer (map, i);
      if (layer->kind != TMAP_LAYER_TILES || !layer->visible)
        continue;
      const TmapTile *tile = tmap_map_find_tile (
          map, tmap_cells_get (layer->cells, map->grid.cells.x + cell.x, map->grid.cells.y + cell.y));
      if (tile != NULL && tile->name != NULL)
        return tile->name;
    }
  return "";
}

static void
draw_role (const TmapPage *page, const TmapMap *map, TmapCell cell, TmapTileRole role)
{
  const char *name = find_name (map, cell);
  Look look = looks[role];
  for (gsize i = 0; i < G_N_ELEMENTS (variants); i++)
    if (variants[i].role == role && strstr (name, variants[i].word) != NULL)
      look = variants[i].look;
  char start[] = { g_ascii_tolower (name[0]), g_ascii_tolower (name[name[0] != '\0']), '\0' };
  if (role == TMAP_TILE_FIGURE && g_ascii_isalpha (start[0]) && g_ascii_isalpha (start[1]))
    look.letters = start;
  /* The owner sees through the fog, which keeps its colours, and its letters where the ground has none. */
  if (tmap_overlay_is_covered (page->overlay, cell))
    look = (Look){ role == TMAP_TILE_FLOOR ? fog.letters : look.letters, look.ink == look.paper ? DOT : fog.ink,
                   fog.paper };
  tmap_page_write (page, cell, look.letters, look.ink, look.paper);
}

static TmapRect
get_map_cells (const TmapPage *page)
{
  TmapRect all = page->site->grid.cells;
  return (TmapRect){ all.x + page->cells.x, all.y + page->cells.y, page->cells.width, page->cells.height };
}

/* The picture's colour, darkened so that pieces and walls stand out. */
static void
draw_unknown (const TmapPage *page, TmapPixels picture, TmapCell cell)
{
  const TmapGrid *grid = &page->site->grid;
  TmapBox all = tmap_grid_get_box (grid, get_map_cells (page));
  TmapBox box = tmap_overlay_get_box (grid, (TmapRect){ cell.x, cell.y, 1, 1 });
  double x = (box.x + box.width / 2 - all.x) / all.width * picture.width;
  double y = (box.y + box.height / 2 - all.y) / all.height * picture.height;
  guint32 pixel =
      tmap_pixels_get_row (picture, (int) CLAMP (y, 0, picture.height - 1))[(int) CLAMP (x, 0, picture.width - 1)];
  if (pixel >> 24 == 0)
    return;
  gint32 color = (gint32) (pixel & 0xffffff), paper = tmap_page_mix (color, tmap_page_mix (color, TMAP_PLAN_BLACK));
  tmap_page_write (page, cell, "· ", tmap_page_mix (paper, tmap_page_choose_ink (paper)), paper);
}

static double
turn (TmapPoint from, TmapPoint to, TmapPoint point)
{
  return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

static gboolean
parts (const TmapWall *wall, TmapCell cell, TmapCell other)
{
  TmapPoint a = { cell.x + 0.5, cell.y + 0.5 }, b = { other.x + 0.5, other.y + 0.5 };
  return (turn (wall->from, wall->to, a) > 0) != (turn (wall->from, wall->to, b) > 0)
         && turn (a, b, wall->from) * turn (a, b, wall->to) <= 0;
}

/* A cell shows the walls on its east and south sides, as the lines ▕ and ▁. */
static void
draw_thin_wall (const TmapPage *page, const TmapWall *wall)
{
  gboolean is_door = wall->kind == TMAP_WALL_DOOR;
  gint32 ink = is_door ? DOOR : wall->kind == TMAP_WALL_WINDOW ? GLASS : TMAP_PLAN_WHITE;
  TmapRect near =
      tmap_box_clip (tmap_box_grow (tmap_box_around ((TmapPoint[]){ wall->from, wall->to }, 2), 1), page->cells);
  for (int i = 0; i < near.width * near.height; i++)
    {
      TmapCell cell = { near.x + i % near.width, near.y + i / near.width };
      TmapCell east = { cell.x + 1, cell.y }, south = { cell.x, cell.y + 1 };
      TmapBlock *blocks = tmap_page_get_cell (page, cell);
      gboolean is_covered = tmap_page_is_fog (page, cell);
      if (parts (wall, cell, south) && !(is_covered && tmap_overlay_is_covered (page->overlay, south)))
        {
          blocks[0] = (TmapBlock){ !is_door ? 0x2581 : wall->is_open ? '.' : '=', ink, blocks[0].paper };
          if (blocks[1].letter == ' ' || blocks[1].ink == fog.ink)
            blocks[1] = blocks[0];
        }
      if (parts (wall, cell, east) && !(is_covered && tmap_overlay_is_covered (page->overlay, east)))
        blocks[1] = (TmapBlock){ !is_door ? 0x2595 : wall->is_open ? ':' : ']', ink, blocks[1].paper };
    }
}

void
tmap_ground_draw (const TmapPage *page, TmapScene *scene)
{
  TmapRect cells = page->cells;
  g_autoptr (cairo_surface_t) picture = NULL;
  for (int i = 0; i < cells.width * cells.height; i++)
    {
      TmapCell cell = { cells.x + i % cells.width, cells.y + i / cells.width };
      TmapTileRole role = tmap_site_get_role (page->site, cell);
      if (tmap_page_is_fog (page, cell))
        {
          tmap_page_write (page, cell, fog.letters, fog.ink, fog.paper);
          continue;
        }
      draw_role (page, tmap_scene_get_map (scene), cell, role);
      if (role > TMAP_TILE_UNKNOWN)
        continue;
      int n_samples = page->site->grid.kind == TMAP_GRID_ORTHOGONAL ? 1 : SAMPLES_A_CELL;
      if (picture == NULL)
        picture = tmap_preview_draw (scene, get_map_cells (page),
                                     (TmapSize){ cells.width * n_samples, cells.height * n_samples });
      draw_unknown (page, tmap_pixels_from_surface (picture), cell);
    }
  for (guint i = 0; i < page->site->walls->len; i++)
    draw_thin_wall (page, &g_array_index (page->site->walls, TmapWall, i));
}
