#include "map/formats/dungeon/watabou.h"

#include "base/error.h"
#include "base/limits.h"
#include "map/formats/dungeon/plan.h"
#include "map/formats/dungeon/values.h"

#include <math.h>

#define PLAIN_DOOR 1

/* By the number of their type. */
static const struct
{
  TmapFeature feature;
  const char *label, *detail;
} doors[] = {
  { TMAP_FEATURE_FLOOR },
  { TMAP_FEATURE_DOOR },
  { TMAP_FEATURE_FLOOR, .detail = "Archway" },
  { TMAP_FEATURE_STAIRS_UP, .detail = "Entrance" },
  { TMAP_FEATURE_PORTCULLIS },
  { TMAP_FEATURE_DOOR, .label = "Locked" },
  { TMAP_FEATURE_SECRET_DOOR, .label = "Secret door" },
  { TMAP_FEATURE_BARRED_DOOR, .detail = "Barred door" },
  { TMAP_FEATURE_STAIRS_DOWN, .detail = "Exit" },
  { TMAP_FEATURE_STAIRS_DOWN, .detail = "Steps between two rooms" },
};

/* Clockwise, with the sides at the even places. */
static const TmapCell ring[] = { { 0, -1 }, { 1, -1 }, { 1, 0 }, { 1, 1 }, { 0, 1 }, { -1, 1 }, { -1, 0 }, { -1, -1 } };

typedef struct
{
  const TmapJson *root;
  GArray *rects;   /* of TmapRect, in the file's coordinates */
  TmapCell origin; /* the file's cell that is the map's first */
  TmapPlan *plan;
  gboolean has_unknown_door;
} Dungeon;

static TmapCell
place (const Dungeon *dungeon, TmapCell cell)
{
  return (TmapCell){ cell.x - dungeon->origin.x, cell.y - dungeon->origin.y };
}

static gboolean
refuse_item (const char *list, gsize index, const char *expected, GError **error)
{
  return tmap_fail (error, TMAP_ERROR_INVALID, "item %zu of \"%s\" lacks %s", index + 1, list, expected);
}

static gboolean
read_rects (Dungeon *dungeon, GError **error)
{
  const TmapJson *list = tmap_json_get (dungeon->root, "rects");
  gint64 left = G_MAXINT, top = G_MAXINT, right = G_MININT, bottom = G_MININT, n_cells = 0;
  if (tmap_json_count_items (list) == 0)
    return tmap_fail (error, TMAP_ERROR_INVALID, "\"rects\" holds no room; expected a list of rectangles");
  for (gsize i = 0; i < tmap_json_count_items (list); i++)
    {
      TmapCell at = { 0 }, sides = { 0 };
      if (!tmap_value_get_cell (tmap_json_get_item (list, i), "x", "y", &at)
          || !tmap_value_get_cell (tmap_json_get_item (list, i), "w", "h", &sides) || sides.x < 1 || sides.y < 1)
        return refuse_item ("rects", i, "whole numbers x and y, and w and h of 1 or more", error);
      g_array_append_vals (dungeon->rects, &(TmapRect){ at.x, at.y, sides.x, sides.y }, 1);
      left = MIN (left, at.x);
      top = MIN (top, at.y);
      right = MAX (right, at.x + sides.x);
      bottom = MAX (bottom, at.y + sides.y);
      n_cells += MIN ((gint64) sides.x * sides.y, G_MAXINT);
    }
  dungeon->origin = (TmapCell){ (int) left - 1, (int) top - 1 };
  dungeon->plan = tmap_plan_new (right - left + 2, bottom - top + 2, error);
  return dungeon->plan != NULL
         && (n_cells <= TMAP_MAX_MAP_CELLS
             || tmap_fail (error, TMAP_ERROR_LIMIT, "the rooms together cover more cells than the limit of %d",
                           TMAP_MAX_MAP_CELLS));
}

/* A round room keeps the cells whose centres are in its circle, and the middle of each side is one of them. */
static void
lay_floors (Dungeon *dungeon)
{
  for (guint i = 0; i < dungeon->rects->len; i++)
    {
      TmapRect rect = g_array_index (dungeon->rects, TmapRect, i);
      const TmapJson *item = tmap_json_get_item (tmap_json_get (dungeon->root, "rects"), i);
      gboolean is_round = tmap_json_is (tmap_json_get (item, "rotunda"), TMAP_JSON_TRUE) && rect.width == rect.height;
      for (int y = 0; y < rect.height; y++)
        for (int x = 0; x < rect.width; x++)
          if (!is_round || hypot (2 * x + 1 - rect.width, 2 * y + 1 - rect.width) <= rect.width)
            tmap_plan_put (dungeon->plan, place (dungeon, (TmapCell){ rect.x + x, rect.y + y }), TMAP_FEATURE_FLOOR);
    }
}

static gboolean
read_water (Dungeon *dungeon, const TmapJson *item)
{
  TmapCell cell = { 0 };
  if (!tmap_value_get_cell (item, "x", "y", &cell))
    return FALSE;
  if (tmap_plan_get (dungeon->plan, place (dungeon, cell)) == TMAP_FEATURE_FLOOR)
    tmap_plan_put (dungeon->plan, place (dungeon, cell), TMAP_FEATURE_WATER);
  return TRUE;
}

static gboolean
read_door (Dungeon *dungeon, const TmapJson *item)
{
  TmapCell cell = { 0 };
  double number = -1;
  if (!tmap_value_get_cell (item, "x", "y", &cell))
    return FALSE;
  tmap_value_get_number (tmap_json_get (item, "type"), &number);
  gboolean is_known = number >= 0 && (gsize) number < G_N_ELEMENTS (doors) && number == floor (number);
  gsize type = is_known ? (gsize) number : PLAIN_DOOR;
  dungeon->has_unknown_door |= !is_known;
  cell = place (dungeon, cell);
  if (doors[type].feature != TMAP_FEATURE_FLOOR || tmap_plan_get (dungeon->plan, cell) == TMAP_FEATURE_ROCK)
    tmap_plan_put (dungeon->plan, cell, doors[type].feature);
  tmap_plan_note (dungeon->plan, cell, doors[type].label, doors[type].detail);
  return TRUE;
}

static TmapFeature
get_beside (const Dungeon *dungeon, TmapCell cell, TmapCell step)
{
  return tmap_plan_get (dungeon->plan, (TmapCell){ cell.x + step.x, cell.y + step.y });
}

/* Whether a pillar there would leave every way open, and stand clear of the other pillars. */
static gboolean
has_room_for_pillar (const Dungeon *dungeon, TmapCell cell)
{
  int n_stretches = 0; /* of rock round it */
  for (gsize i = 0; i < G_N_ELEMENTS (ring); i++)
    {
      TmapFeature beside = get_beside (dungeon, cell, ring[i]);
      gboolean is_plain = beside == TMAP_FEATURE_ROCK || beside == TMAP_FEATURE_FLOOR || beside == TMAP_FEATURE_WATER;
      if (beside == TMAP_FEATURE_PILLAR || (i % 2 == 0 && !is_plain))
        return FALSE;
      n_stretches += beside == TMAP_FEATURE_ROCK
                     && get_beside (dungeon, cell, ring[(i + 1) % G_N_ELEMENTS (ring)]) != TMAP_FEATURE_ROCK;
    }
  TmapFeature own = tmap_plan_get (dungeon->plan, cell);
  return n_stretches <= 1 && (own == TMAP_FEATURE_FLOOR || own == TMAP_FEATURE_WATER);
}

/* How far the floor runs from @cell by @step. */
static int
measure_floor (const Dungeon *dungeon, TmapCell cell, TmapCell step)
{
  int length = 0;
  while (length < 16 && get_beside (dungeon, cell, (TmapCell){ length * step.x, length * step.y }) != TMAP_FEATURE_ROCK)
    length++;
  return length;
}

/* A column stands on a corner of four cells, and a pillar fills one: that which is towards the nearer walls. */
static gboolean
read_column (Dungeon *dungeon, const TmapJson *item)
{
  TmapPoint point = { 0 };
  if (!tmap_value_get_point (item, "x", "y", &point))
    return FALSE;
  TmapCell corner = place (dungeon, (TmapCell){ (int) floor (point.x), (int) floor (point.y) }), cell = corner;
  TmapCell before = { corner.x - 1, corner.y - 1 };
  /* A row that holds a doorway runs on through it, so the shorter of the two rows at the corner is measured. */
  TmapCell left_below = { before.x, corner.y }, right_above = { corner.x, before.y };
  if (point.x == floor (point.x))
    cell.x -= MIN (measure_floor (dungeon, before, ring[6]), measure_floor (dungeon, left_below, ring[6]))
              < MIN (measure_floor (dungeon, corner, ring[2]), measure_floor (dungeon, right_above, ring[2]));
  if (point.y == floor (point.y))
    cell.y -= MIN (measure_floor (dungeon, before, ring[0]), measure_floor (dungeon, right_above, ring[0]))
              < MIN (measure_floor (dungeon, corner, ring[4]), measure_floor (dungeon, left_below, ring[4]));
  if (has_room_for_pillar (dungeon, cell))
    tmap_plan_put (dungeon->plan, cell, TMAP_FEATURE_PILLAR);
  return TRUE;
}

static gboolean
read_note (Dungeon *dungeon, const TmapJson *item)
{
  TmapPoint point = { 0 };
  if (!tmap_value_get_point (tmap_json_get (item, "pos"), "x", "y", &point))
    return FALSE;
  const char *ref = tmap_value_get_text (item, "ref"), *text = tmap_value_get_text (item, "text");
  g_autofree char *whole = ref != NULL ? g_strconcat (ref, ". ", text, NULL) : g_strdup (text);
  tmap_plan_note (dungeon->plan, place (dungeon, (TmapCell){ (int) floor (point.x), (int) floor (point.y) }), whole,
                  NULL);
  return TRUE;
}

static gboolean
read_lists (Dungeon *dungeon, GError **error)
{
  static const struct
  {
    const char *name, *expected;
    gboolean (*read) (Dungeon *dungeon, const TmapJson *item);
  } lists[] = {
    { "water", "whole numbers x and y", read_water },
    { "doors", "whole numbers x and y", read_door },
    { "columns", "numbers x and y", read_column },
    { "notes", "a pos with numbers x and y", read_note },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    {
      const TmapJson *list = tmap_json_get (dungeon->root, lists[i].name);
      if (list != NULL && !tmap_json_is (list, TMAP_JSON_NULL) && !tmap_json_is (list, TMAP_JSON_ARRAY))
        return tmap_fail (error, TMAP_ERROR_INVALID, "\"%s\" is not a list", lists[i].name);
      for (gsize j = 0; j < tmap_json_count_items (list); j++)
        if (!lists[i].read (dungeon, tmap_json_get_item (list, j)))
          return refuse_item (lists[i].name, j, lists[i].expected, error);
    }
  return TRUE;
}

static TmapMap *
read_watabou (const TmapFile *file, const TmapReader *reader, GError **error)
{
  g_autoptr (TmapJson) root = tmap_value_parse (file->bytes, error);
  g_autoptr (GArray) rects = g_array_new (FALSE, FALSE, sizeof (TmapRect));
  Dungeon dungeon = { .root = root, .rects = rects };
  gboolean has_rooms = root != NULL && read_rects (&dungeon, error);
  g_autoptr (TmapPlan) plan = dungeon.plan;
  if (!has_rooms)
    return NULL;
  lay_floors (&dungeon);
  if (!read_lists (&dungeon, error))
    return NULL;
  tmap_plan_tell (plan, "Story", tmap_value_get_text (root, "story"));
  TmapMap *map = tmap_plan_make_map (plan, "watabou", tmap_value_get_text (root, "title"), reader, error);
  if (map != NULL && dungeon.has_unknown_door)
    tmap_map_warn (map, "a door's type is not one of 0 to %zu, so it is drawn as a plain door",
                   G_N_ELEMENTS (doors) - 1);
  return map;
}

static gboolean
recognise_watabou (GBytes *bytes, const TmapReader *reader)
{
  /* A file that is cut short may have lost its doors. */
  return tmap_json_find_member (bytes, "rects")
         && (tmap_json_find_member (bytes, "doors") || tmap_json_find_member (bytes, "story"));
}

const TmapFormat tmap_format_watabou = { .recognises = recognise_watabou, .read = read_watabou };
