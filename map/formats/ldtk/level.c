#include "map/formats/ldtk/level.h"

#include "base/limits.h"
#include "base/text.h"
#include "map/plain-notes.h"
#include "map/text-tree.h"

#include <math.h>

#define NAME_CHARS 80
#define VALUE_CHARS 400
#define PLAIN_COLOR 0xff808080
#define FLIP_X_BIT 1
#define FLIP_Y_BIT 2

typedef struct
{
  TmapProject *project;
  char *name;
  TmapBox box;
  gboolean is_grouped;
  gboolean has_tiles;
} Level;

/* A layer of the level, as the file has it. */
typedef struct
{
  const TmapJson *json, *definition;
  char *name;
  TmapPoint corner; /* in the picture */
  int grid_px;
} Instance;

/* Names are copied many times over, so a long one is cut. */
static char *
dup_name (const TmapJson *object, const char *member, const char *otherwise)
{
  g_autofree char *start = g_strndup (tmap_json_get_text (object, member, otherwise), (gsize) 4 * NAME_CHARS);
  return tmap_text_clean (start, NAME_CHARS);
}

static double
get_item (const TmapJson *array, gsize index, double otherwise)
{
  return tmap_json_to_number (tmap_json_get_item (array, index), otherwise);
}

static TmapPoint
get_pair (const TmapJson *object, const char *name, TmapPoint otherwise)
{
  const TmapJson *pair = tmap_json_get (object, name);
  return (TmapPoint){ get_item (pair, 0, otherwise.x), get_item (pair, 1, otherwise.y) };
}

static double
get_opacity (const TmapJson *object, const char *name)
{
  return fmin (fmax (tmap_json_get_number (object, name, 1), 0), 1);
}

static TmapLayer *
add_layer (const Level *level, TmapLayerKind kind, const char *name)
{
  g_autofree char *path = level->is_grouped ? g_strconcat (level->name, "/", name, NULL) : g_strdup (name);
  TmapLayer *layer = tmap_layer_new (kind, path);
  layer->clip_px = level->box;
  g_ptr_array_add (level->project->map->layers, layer);
  return layer;
}

static TmapObject *
add_object (TmapLayer *layer, TmapObjectKind kind, TmapBox box)
{
  TmapObject *object = tmap_object_new (kind);
  object->position = (TmapPoint){ box.x, box.y };
  object->width = box.width;
  object->height = box.height;
  g_ptr_array_add (layer->objects, object);
  return object;
}

/* The cells whose centres lie in @box, or the nearest one. */
static void
add_note (const Level *level, TmapBox box, const char *name, const char *value)
{
  TmapMap *map = level->project->map;
  double half_px = map->grid.tile_px.width / 2.0;
  TmapPoint low = { box.x + fmin (half_px, box.width / 2), box.y + fmin (half_px, box.height / 2) };
  TmapPoint high = { fmax (box.x + box.width - half_px, low.x), fmax (box.y + box.height - half_px, low.y) };
  TmapCell first = tmap_grid_find_cell (&map->grid, low), last = tmap_grid_find_cell (&map->grid, high);
  tmap_plain_notes_add_area (map, (TmapRect){ first.x, first.y, last.x - first.x + 1, last.y - first.y + 1 }, name,
                             value);
}

static GPtrArray *
list_fields (const Level *level, const TmapJson *owner)
{
  GPtrArray *facts = NULL;
  const TmapJson *fields = tmap_json_get (owner, "fieldInstances");
  for (gsize i = 0; i < tmap_json_count_items (fields) && tmap_project_count (level->project); i++)
    {
      const TmapJson *field = tmap_json_get_item (fields, i), *value = tmap_json_get (field, "__value");
      if (value == NULL || tmap_json_is (value, TMAP_JSON_NULL))
        continue;
      g_autofree char *name = dup_name (field, "__identifier", "field");
      g_autoptr (GString) dumped = g_string_new (tmap_json_to_text (value));
      if (!tmap_json_is (value, TMAP_JSON_STRING))
        tmap_json_append (dumped, value, TRUE);
      g_autofree char *text = tmap_text_clean (dumped->str, VALUE_CHARS);
      tmap_facts_add (&facts, name, "%s", text);
    }
  return facts;
}

/* The background */

/* The part that is used may start within a pixel of the image, so the whole pixels round it are drawn, and clipped. */
static void
add_scaled_picture (const Level *level, int sheet, TmapBox part, TmapPoint corner, TmapPoint scale)
{
  const double slack = 1e-6;
  double left = floor (part.x + slack), top = floor (part.y + slack);
  TmapRect source_px = { (int) left, (int) top, (int) (ceil (part.x + part.width - slack) - left),
                         (int) (ceil (part.y + part.height - slack) - top) };
  TmapBox box = { corner.x - (part.x - left) * scale.x, corner.y - (part.y - top) * scale.y, source_px.width * scale.x,
                  source_px.height * scale.y };
  if (tmap_rect_is_empty (source_px) || !(scale.x > 0 && scale.y > 0))
    return;
  TmapLayer *layer = add_layer (level, TMAP_LAYER_OBJECTS, "Picture");
  add_object (layer, TMAP_OBJECT_TILE, box)->tile = tmap_project_cut (level->project, sheet, source_px);
}

static void
add_background (const Level *level, const TmapJson *json)
{
  TmapLayer *layer = add_layer (level, TMAP_LAYER_OBJECTS, "Background");
  layer->properties = list_fields (level, json);
  TmapObject *fill = add_object (layer, TMAP_OBJECT_FILL, level->box);
  fill->color = tmap_project_get_color (json, "__bgColor", 0);
  fill->name = g_strdup (level->name);
  fill->type = g_strdup ("level");
  add_note (level, level->box, "level", level->name);

  const TmapJson *place = tmap_json_get (json, "__bgPos"), *crop = tmap_json_get (place, "cropRect");
  int sheet =
      tmap_project_get_sheet (level->project, crop != NULL ? tmap_json_get_text (json, "bgRelPath", NULL) : NULL);
  if (sheet == TMAP_NO_SHEET)
    return;
  TmapBox part = { get_item (crop, 0, 0), get_item (crop, 1, 0), get_item (crop, 2, 0), get_item (crop, 3, 0) };
  TmapPoint corner = get_pair (place, "topLeftPx", (TmapPoint){ 0, 0 });
  corner = (TmapPoint){ level->box.x + corner.x, level->box.y + corner.y };
  if (!g_str_equal (tmap_json_get_text (json, "bgPos", ""), "Repeat"))
    {
      add_scaled_picture (level, sheet, part, corner, get_pair (place, "scale", (TmapPoint){ 1, 1 }));
      return;
    }
  TmapLayer *pattern = add_layer (level, TMAP_LAYER_IMAGE, "Picture");
  pattern->sheet = sheet;
  pattern->repeat_x = pattern->repeat_y = TRUE;
  pattern->offset_px = (TmapPoint){ corner.x - part.x, corner.y - part.y };
}

/* Tiles */

static const TmapJson *
get_tiles (const TmapJson *instance)
{
  const TmapJson *placed = tmap_json_get (instance, "gridTiles");
  return tmap_json_count_items (placed) > 0 ? placed : tmap_json_get (instance, "autoLayerTiles");
}

static const TmapJson *
find_tileset (const TmapProject *project, const TmapJson *instance)
{
  return tmap_project_find (project, "tilesets", tmap_json_get (instance, "__tilesetDefUid"));
}

static gboolean
has_tiles (const TmapProject *project, const TmapJson *instance)
{
  return tmap_json_count_items (get_tiles (instance)) > 0
         && tmap_json_get_text (find_tileset (project, instance), "relPath", NULL) != NULL;
}

/* How far into its cell a tile of another size starts, along one axis. */
static double
align (const Instance *instance, const char *pivot_name, int tile_px, gboolean is_mirrored)
{
  double pivot = instance->grid_px != tile_px ? tmap_json_get_number (instance->definition, pivot_name, 0) : 0;
  return (is_mirrored ? 1 - pivot : pivot) * (instance->grid_px - tile_px);
}

static void
add_tiles (const Level *level, const Instance *instance, TmapLayer *layer)
{
  const TmapJson *tileset = find_tileset (level->project, instance->json), *tiles = get_tiles (instance->json);
  int sheet = tmap_project_get_sheet (level->project, tmap_json_get_text (tileset, "relPath", NULL));
  int tile_px = (int) fmax (tmap_json_get_number (tileset, "tileGridSize", instance->grid_px), 1);
  tile_px = MIN (tile_px, TMAP_MAX_IMAGE_SIDE_PX);
  for (gsize i = 0; i < tmap_json_count_items (tiles) && tmap_project_count (level->project); i++)
    {
      const TmapJson *tile = tmap_json_get_item (tiles, i);
      TmapPoint at = get_pair (tile, "px", (TmapPoint){ NAN, NAN }),
                from = get_pair (tile, "src", (TmapPoint){ -1, -1 });
      if (isnan (at.x + at.y) || from.x < 0 || from.y < 0)
        {
          tmap_map_warn (level->project->map, "layer '%s' has tiles with no px or src, which are left out",
                         layer->name);
          continue;
        }
      int flips = (int) tmap_json_get_number (tile, "f", 0);
      TmapBox box = { instance->corner.x + at.x + align (instance, "tilePivotX", tile_px, flips & FLIP_X_BIT),
                      instance->corner.y + at.y + align (instance, "tilePivotY", tile_px, flips & FLIP_Y_BIT) };
      TmapObject *object = add_object (layer, TMAP_OBJECT_TILE, box);
      object->opacity = get_opacity (tile, "a");
      object->tile =
          tmap_project_cut (level->project, sheet, (TmapRect){ (int) from.x, (int) from.y, tile_px, tile_px })
          | (flips & FLIP_X_BIT ? TMAP_FLIP_X : 0) | (flips & FLIP_Y_BIT ? TMAP_FLIP_Y : 0);
    }
}

/* The values of an IntGrid */

typedef struct
{
  gint64 first, length; /* in cells, counted along the rows */
  int value;
} Run;

/* Before 1.0 the values have no numbers, and count from 1. */
static GTree *
index_meanings (const Level *level, const Instance *instance)
{
  GTree *meanings = tmap_text_tree_new (NULL);
  const TmapJson *values = tmap_json_get (instance->definition, "intGridValues");
  for (gsize i = 0; i < tmap_json_count_items (values) && tmap_project_count (level->project); i++)
    {
      int value = (int) tmap_json_get_number (tmap_json_get_item (values, i), "value", (double) i + 1);
      g_tree_insert (meanings, g_strdup_printf ("%d", value), (gpointer) tmap_json_get_item (values, i));
    }
  return meanings;
}

static void
add_run (const Level *level, const Instance *instance, GTree *meanings, Run run, int width, TmapLayer *layer)
{
  if (run.value == 0 || !tmap_project_count (level->project))
    return;
  g_autofree char *number = g_strdup_printf ("%d", run.value);
  const TmapJson *meaning = g_tree_lookup (meanings, number);
  g_autofree char *name = dup_name (meaning, "identifier", number);
  gint64 column = run.first % width, row = run.first / width;
  TmapBox box = { instance->corner.x + (double) column * instance->grid_px,
                  instance->corner.y + (double) row * instance->grid_px, (double) run.length * instance->grid_px,
                  instance->grid_px };
  add_note (level, box, instance->name, name);
  if (layer == NULL)
    return;
  TmapObject *fill = add_object (layer, TMAP_OBJECT_FILL, box);
  fill->color = tmap_project_get_color (meaning, "color", PLAIN_COLOR);
  fill->name = g_steal_pointer (&name);
}

/* They go to the inspector, and as colours to @layer unless that is NULL. */
static void
add_values (const Level *level, const Instance *instance, TmapLayer *layer)
{
  const TmapJson *dense = tmap_json_get (instance->json, "intGridCsv");
  const TmapJson *values = dense != NULL ? dense : tmap_json_get (instance->json, "intGrid");
  int width = (int) fmax (tmap_json_get_number (instance->json, "__cWid", 1), 1);
  g_autoptr (GTree) meanings = index_meanings (level, instance);
  Run run = { 0 };
  for (gsize i = 0; i < tmap_json_count_items (values); i++)
    {
      const TmapJson *item = tmap_json_get_item (values, i);
      Run cell = dense != NULL ? (Run){ (gint64) i, 1, (int) tmap_json_to_number (item, 0) }
                               : (Run){ (gint64) tmap_json_get_number (item, "coordId", 0), 1,
                                        (int) tmap_json_get_number (item, "v", -1) + 1 };
      if (cell.value == run.value && cell.first == run.first + run.length && cell.first % width != 0)
        run.length++;
      else
        {
          add_run (level, instance, meanings, run, width, layer);
          run = cell;
        }
    }
  add_run (level, instance, meanings, run, width, layer);
}

/* Entities */

static void
add_entity_picture (const Level *level, const TmapJson *tile, const TmapObject *entity, TmapLayer *layer)
{
  const TmapJson *tileset = tmap_project_find (level->project, "tilesets", tmap_json_get (tile, "tilesetUid"));
  const TmapJson *old = tmap_json_get (tile, "srcRect");
  TmapRect source_px = { (int) tmap_json_get_number (tile, "x", get_item (old, 0, 0)),
                         (int) tmap_json_get_number (tile, "y", get_item (old, 1, 0)),
                         (int) tmap_json_get_number (tile, "w", get_item (old, 2, 0)),
                         (int) tmap_json_get_number (tile, "h", get_item (old, 3, 0)) };
  int sheet = tmap_project_get_sheet (level->project, tmap_json_get_text (tileset, "relPath", NULL));
  if (sheet == TMAP_NO_SHEET || tmap_rect_is_empty (source_px))
    return;
  double scale = fmin (entity->width / source_px.width, entity->height / source_px.height);
  TmapBox box = { .width = source_px.width * scale, .height = source_px.height * scale };
  box.x = entity->position.x + (entity->width - box.width) / 2;
  box.y = entity->position.y + (entity->height - box.height) / 2;
  add_object (layer, TMAP_OBJECT_TILE, box)->tile = tmap_project_cut (level->project, sheet, source_px);
}

static void
add_entity (const Level *level, const Instance *instance, const TmapJson *json, TmapLayer *layer)
{
  const TmapJson *kind = tmap_project_find (level->project, "entities", tmap_json_get (json, "defUid"));
  TmapPoint at = get_pair (json, "px", (TmapPoint){ 0, 0 });
  TmapPoint pivot =
      get_pair (json, "__pivot",
                (TmapPoint){ tmap_json_get_number (kind, "pivotX", 0), tmap_json_get_number (kind, "pivotY", 0) });
  TmapObject *entity = tmap_object_new (TMAP_OBJECT_RECTANGLE);
  entity->width = fmax (tmap_json_get_number (json, "width", tmap_json_get_number (kind, "width", 0)), 1);
  entity->height = fmax (tmap_json_get_number (json, "height", tmap_json_get_number (kind, "height", 0)), 1);
  entity->position = (TmapPoint){ instance->corner.x + at.x - pivot.x * entity->width,
                                  instance->corner.y + at.y - pivot.y * entity->height };
  entity->name = dup_name (json, "__identifier", "Entity");
  entity->type = g_strdup ("entity");
  entity->color = tmap_project_get_color (json, "__smartColor", tmap_project_get_color (kind, "color", PLAIN_COLOR));
  entity->properties = list_fields (level, json);
  add_entity_picture (level, tmap_json_get (json, "__tile"), entity, layer);
  g_ptr_array_add (layer->objects, entity);
  add_note (level, (TmapBox){ entity->position.x, entity->position.y, entity->width, entity->height }, "entity",
            entity->name);
}

/* The level */

static void
add_instance (const Level *level, const TmapJson *json)
{
  g_autofree char *name = dup_name (json, "__identifier", "Layer");
  const Instance instance = {
    .json = json,
    .definition = tmap_project_find (level->project, "layers", tmap_json_get (json, "layerDefUid")),
    .name = name,
    .corner = { level->box.x + tmap_json_get_number (json, "__pxTotalOffsetX", 0),
                level->box.y + tmap_json_get_number (json, "__pxTotalOffsetY", 0) },
    .grid_px = (int) fmax (tmap_json_get_number (json, "__gridSize", level->project->map->grid.tile_px.width), 1),
  };
  TmapLayer *layer = add_layer (level, TMAP_LAYER_OBJECTS, name);
  layer->opacity = get_opacity (json, "__opacity");
  layer->visible = !tmap_json_is (tmap_json_get (json, "visible"), TMAP_JSON_FALSE);

  gboolean is_art = has_tiles (level->project, json);
  if (is_art)
    add_tiles (level, &instance, layer);
  else if (tmap_json_count_items (get_tiles (json)) > 0 && layer->visible)
    tmap_map_warn (level->project->map, "the tiles of layer '%s' are left out: %s", name,
                   tmap_json_get_text (find_tileset (level->project, json), "embedAtlas", NULL) != NULL
                       ? "their sheet is built into LDtk"
                       : "the project names no sheet for them");
  add_values (level, &instance, is_art ? NULL : layer);
  const TmapJson *entities = tmap_json_get (json, "entityInstances");
  for (gsize i = 0; i < tmap_json_count_items (entities) && tmap_project_count (level->project); i++)
    add_entity (level, &instance, tmap_json_get_item (entities, i), layer);

  /* The editor's exports leave out entities and plain colours. A level that has no tiles would then be blank. */
  if (tmap_json_count_items (entities) > 0 || (!is_art && level->has_tiles))
    {
      layer->is_for_windows = layer->visible;
      layer->visible = FALSE;
    }
  if (tmap_json_count_items (entities) > 0)
    layer->clip_px = (TmapBox){ 0 };
  if (layer->objects->len == 0)
    g_ptr_array_remove_index (level->project->map->layers, level->project->map->layers->len - 1);
}

void
tmap_level_add (TmapProject *project, const TmapJson *json, TmapBox box, gboolean is_grouped)
{
  g_autofree char *name = dup_name (json, "identifier", "Level");
  Level level = { project, name, box, is_grouped };
  const TmapJson *instances = tmap_json_get (json, "layerInstances");
  for (gsize i = 0; i < tmap_json_count_items (instances); i++)
    level.has_tiles |= has_tiles (project, tmap_json_get_item (instances, i));
  add_background (&level, json);
  for (gsize i = tmap_json_count_items (instances); i-- > 0 && tmap_project_count (project);)
    add_instance (&level, tmap_json_get_item (instances, i));
}
