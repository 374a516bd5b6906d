#include "map/formats/dungeon/plan.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/location.h"
#include "base/text.h"
#include "map/builtin.h"
#include "map/formats/tag-map.h"
#include "map/plain-notes.h"

#define TILES "builtin:dungeon"

/* A released tile keeps its number. */
enum
{
  TILE_FLOOR = 0,
  TILE_WALL = 1,
  TILE_WATER = 3,
  TILE_DOORWAY = 4,
  TILE_DIRT = 5,
  TILE_CAVE_WALL = 6,
  TILE_STAIRS_DOWN_ON_FLOOR = 12,
  TILE_STAIRS_UP_ON_FLOOR = 13,
  TILE_SECRET_DOOR = 23,
  TILE_IRON_DOOR = 27,
  TILE_PORTCULLIS = 28,
  TILE_STAIRS_DOWN = 29,
  TILE_STAIRS_UP = 30,
  TILE_PILLAR = 37,
  TILE_SPIKES = 66,
};

/* Rock is wall all through, rather than void behind a wall, so that its shape tells nothing of what lies behind. */
static const struct
{
  guint16 lower, upper;
} looks[] = {
  [TMAP_FEATURE_ROCK] = { TILE_WALL },
  [TMAP_FEATURE_FLOOR] = { TILE_FLOOR },
  [TMAP_FEATURE_WATER] = { TILE_WATER },
  [TMAP_FEATURE_DOOR] = { TILE_DOORWAY },
  [TMAP_FEATURE_BARRED_DOOR] = { TILE_FLOOR, TILE_IRON_DOOR },
  [TMAP_FEATURE_PORTCULLIS] = { TILE_FLOOR, TILE_PORTCULLIS },
  [TMAP_FEATURE_STAIRS_UP] = { TILE_FLOOR, TILE_STAIRS_UP },
  [TMAP_FEATURE_STAIRS_DOWN] = { TILE_FLOOR, TILE_STAIRS_DOWN },
  [TMAP_FEATURE_PILLAR] = { TILE_FLOOR, TILE_PILLAR },
};

/* The first three are TmapFeatures. In .stairs_beneath and .secret, 0 is none. */
typedef struct
{
  guint8 seen, stairs_beneath, secret;
  guint8 has_label, has_detail;
} Square;

typedef struct
{
  TmapCell cell;
  const char *heading; /* if set, it is about the whole dungeon */
  const char *label, *detail;
} Note;

struct TmapPlan
{
  TmapSize size;
  Square *squares;
  gboolean is_cave, has_too_many_notes;
  GArray *notes;
  GStringChunk *texts;
};

TmapPlan *
tmap_plan_new (gint64 width, gint64 height, GError **error)
{
  if (width < 1 || height < 1)
    return tmap_fail_null (error, TMAP_ERROR_INVALID, "the dungeon has no cells");
  if (MAX (width, height) > TMAP_MAX_DUNGEON_SIDE_CELLS)
    return tmap_fail_null (error, TMAP_ERROR_LIMIT,
                           "the dungeon is %" G_GINT64_FORMAT "x%" G_GINT64_FORMAT " cells; the limit is %d a side",
                           width, height, TMAP_MAX_DUNGEON_SIDE_CELLS);
  TmapPlan *plan = g_new (TmapPlan, 1);
  *plan = (TmapPlan){ .size = { (int) width, (int) height },
                      .squares = g_new0 (Square, (gsize) (width * height)),
                      .notes = g_array_new (FALSE, FALSE, sizeof (Note)),
                      .texts = g_string_chunk_new (TMAP_MAX_DUNGEON_NOTE_CHARS) };
  return plan;
}

void
tmap_plan_free (TmapPlan *plan)
{
  g_free (plan->squares);
  g_array_unref (plan->notes);
  g_string_chunk_free (plan->texts);
  g_free (plan);
}

void
tmap_plan_make_cave (TmapPlan *plan)
{
  plan->is_cave = TRUE;
}

static Square *
find_square (const TmapPlan *plan, TmapCell cell)
{
  gboolean is_inside = tmap_rect_contains ((TmapRect){ 0, 0, plan->size.width, plan->size.height }, cell);
  return is_inside ? &plan->squares[cell.y * plan->size.width + cell.x] : NULL;
}

static gboolean
is_stairs (TmapFeature feature)
{
  return feature == TMAP_FEATURE_STAIRS_UP || feature == TMAP_FEATURE_STAIRS_DOWN;
}

static gboolean
is_gate (TmapFeature feature)
{
  return feature == TMAP_FEATURE_BARRED_DOOR || feature == TMAP_FEATURE_PORTCULLIS;
}

void
tmap_plan_put (TmapPlan *plan, TmapCell cell, TmapFeature feature)
{
  Square *square = find_square (plan, cell);
  if (square == NULL || square->secret == TMAP_FEATURE_SECRET_DOOR)
    return;
  if (feature == TMAP_FEATURE_SECRET_DOOR)
    {
      square->seen = square->stairs_beneath = TMAP_FEATURE_ROCK;
      square->secret = feature;
    }
  else if (feature == TMAP_FEATURE_TRAP)
    square->secret = square->seen == TMAP_FEATURE_FLOOR ? feature : square->secret;
  else if (is_stairs (feature) && is_gate (square->seen))
    square->stairs_beneath = feature;
  else
    {
      square->stairs_beneath = is_gate (feature) && is_stairs (square->seen) ? square->seen : 0;
      square->seen = feature;
    }
}

TmapFeature
tmap_plan_get (const TmapPlan *plan, TmapCell cell)
{
  const Square *square = find_square (plan, cell);
  return square != NULL ? square->seen : TMAP_FEATURE_ROCK;
}

/* The generators wrap and indent their prose. */
static const char *
keep_text (TmapPlan *plan, const char *text)
{
  if (text == NULL)
    return NULL;
  g_autofree char *clean = tmap_text_clean (text, TMAP_MAX_DUNGEON_NOTE_CHARS);
  char *end = clean;
  for (const char *p = clean; *p != '\0'; p++)
    if (*p != ' ' || (end > clean && end[-1] != ' '))
      *end++ = *p;
  *end = '\0';
  return g_string_chunk_insert (plan->texts, g_strchomp (clean));
}

static void
add_note (TmapPlan *plan, Note note)
{
  plan->has_too_many_notes |= plan->notes->len == TMAP_MAX_DUNGEON_NOTES;
  if (plan->has_too_many_notes)
    return;
  note =
      (Note){ note.cell, keep_text (plan, note.heading), keep_text (plan, note.label), keep_text (plan, note.detail) };
  g_array_append_val (plan->notes, note);
}

void
tmap_plan_note (TmapPlan *plan, TmapCell cell, const char *label, const char *detail)
{
  Square *square = find_square (plan, cell);
  if (square == NULL)
    return;
  Note note = { cell, .label = square->has_label ? NULL : label, .detail = square->has_detail ? NULL : detail };
  square->has_label |= label != NULL;
  square->has_detail |= detail != NULL;
  if (note.label != NULL || note.detail != NULL)
    add_note (plan, note);
}

void
tmap_plan_tell (TmapPlan *plan, const char *heading, const char *text)
{
  if (text != NULL && *text != '\0')
    add_note (plan, (Note){ .heading = heading, .detail = text });
}

static guint16
choose_lower (const TmapPlan *plan, Square square)
{
  guint16 tile = looks[square.seen].lower;
  if (square.stairs_beneath != 0)
    return square.stairs_beneath == TMAP_FEATURE_STAIRS_UP ? TILE_STAIRS_UP_ON_FLOOR : TILE_STAIRS_DOWN_ON_FLOOR;
  return !plan->is_cave ? tile : tile == TILE_WALL ? TILE_CAVE_WALL : tile == TILE_FLOOR ? TILE_DIRT : tile;
}

static TmapTag *
make_tag (const TmapPlan *plan)
{
  TmapTag *tag = tmap_tag_new (NULL, TILES, (TmapSize){ TMAP_BUILTIN_TILE_PX, TMAP_BUILTIN_TILE_PX }, plan->size, 2);
  guint16 *lower = tmap_tag_get_layer (tag, 0), *upper = tmap_tag_get_layer (tag, 1);
  tag->n_layers = 1;
  for (int at = 0; at < plan->size.width * plan->size.height; at++)
    {
      lower[at] = choose_lower (plan, plan->squares[at]);
      upper[at] = looks[plan->squares[at].seen].upper;
      tag->n_layers = upper[at] != 0 ? 2 : tag->n_layers;
    }
  return tag;
}

static void
add_owners_part (const TmapPlan *plan, TmapMap *map)
{
  map->secrets = tmap_map_secrets_new ();
  for (int at = 0; at < plan->size.width * plan->size.height; at++)
    {
      gboolean is_trap = plan->squares[at].secret == TMAP_FEATURE_TRAP;
      TmapSecretTile tile = { .cell = { at % plan->size.width, at / plan->size.width },
                              .layer = is_trap,
                              .value = is_trap ? TILE_SPIKES : TILE_SECRET_DOOR };
      if (plan->squares[at].secret != 0)
        g_array_append_val (map->secrets->tiles, tile);
    }
  for (guint i = 0; i < plan->notes->len; i++)
    {
      const Note *note = &g_array_index (plan->notes, Note, i);
      const char *text = note->detail != NULL ? note->detail : note->label;
      if (note->heading != NULL)
        tmap_facts_add (tmap_plain_notes_get_facts (map), note->heading, "%s", text);
      else
        tmap_plain_notes_add_area (map, (TmapRect){ note->cell.x, note->cell.y, 1, 1 }, "Note", text);
      if (note->label != NULL)
        tmap_map_secrets_add_label (map->secrets, note->cell, note->label);
    }
  if (plan->has_too_many_notes)
    tmap_map_warn (map, "the dungeon has more notes than the limit of %d; the rest are left out",
                   TMAP_MAX_DUNGEON_NOTES);
}

TmapMap *
tmap_plan_make_map (const TmapPlan *plan, const char *format, const char *name, const TmapReader *reader,
                    GError **error)
{
  static const TmapTraits traits = { .has_tag_cells = TRUE };
  const char *tiles = tmap_reader_get_option (reader, "tiles");
  if (tmap_location_is_builtin (tiles) && g_ascii_strcasecmp (tiles, TILES) != 0)
    return tmap_fail_null (error, TMAP_ERROR_USAGE, "a generated dungeon is laid out in " TILES "; leave out --tiles");
  g_autoptr (TmapTag) tag = make_tag (plan);
  TmapMap *map = tmap_tag_to_map (tag, NULL, reader, error);
  if (map == NULL)
    return NULL;
  map->format = format;
  map->traits = &traits;
  g_free (map->name);
  map->name = name != NULL && *name != '\0' ? g_strdup (name) : NULL;
  if (reader->parents == NULL)
    add_owners_part (plan, map);
  return map;
}
