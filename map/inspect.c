#include "map/inspect.h"

#include "base/text.h"
#include "map/cell-name.h"
#include "map/directions.h"

typedef struct
{
  guint32 bit;
  const char *name;
} BitName;

static const BitName flip_names[] = {
  { TMAP_FLIP_X, "horizontally" },
  { TMAP_FLIP_Y, "vertically" },
  { TMAP_FLIP_DIAGONAL, "diagonally" },
  { 0 },
};

static const BitName hex_flip_names[] = {
  { TMAP_FLIP_X, "horizontally" },
  { TMAP_FLIP_Y, "vertically" },
  { TMAP_FLIP_DIAGONAL, "turned 60°" },
  { TMAP_FLIP_HEX_120, "turned 120°" },
  { 0 },
};

static const BitName wall_names[] = {
  { 1 << TMAP_NORTH, "north" },
  { 1 << TMAP_NORTH_EAST, "north-east" },
  { 1 << TMAP_EAST, "east" },
  { 1 << TMAP_SOUTH_EAST, "south-east" },
  { 1 << TMAP_SOUTH, "south" },
  { 1 << TMAP_SOUTH_WEST, "south-west" },
  { 1 << TMAP_WEST, "west" },
  { 1 << TMAP_NORTH_WEST, "north-west" },
  { 0 },
};

static const char *const object_kinds[] = {
  [TMAP_OBJECT_TILE] = "tile object", [TMAP_OBJECT_RECTANGLE] = "rectangle", [TMAP_OBJECT_ELLIPSE] = "ellipse",
  [TMAP_OBJECT_CAPSULE] = "capsule",  [TMAP_OBJECT_POLYGON] = "polygon",     [TMAP_OBJECT_POLYLINE] = "polyline",
  [TMAP_OBJECT_POINT] = "point",      [TMAP_OBJECT_TEXT] = "text",           [TMAP_OBJECT_DOT] = "dot",
  [TMAP_OBJECT_FILL] = "area",
};

static const char *const grid_kinds[] = {
  [TMAP_GRID_ORTHOGONAL] = "orthogonal", [TMAP_GRID_ISOMETRIC] = "isometric", [TMAP_GRID_STAGGERED] = "staggered",
  [TMAP_GRID_HEXAGONAL] = "hexagonal",   [TMAP_GRID_OBLIQUE] = "oblique",
};

static gboolean
has_text (const char *text)
{
  return text != NULL && *text != '\0';
}

static void
section_free (gpointer data)
{
  TmapSection *section = data;
  g_free (section->title);
  g_clear_pointer (&section->facts, g_ptr_array_unref);
  g_free (section);
}

/* Takes @title. */
static TmapSection *
add_section (GPtrArray *sections, char *title, guint32 id)
{
  TmapSection *section = g_new (TmapSection, 1);
  *section = (TmapSection){ .title = title, .id = id };
  g_ptr_array_add (sections, section);
  return section;
}

static void
add_text (TmapSection *section, const char *name, const char *text)
{
  if (has_text (text))
    tmap_facts_add (&section->facts, name, "%s", text);
}

static void
add_properties (TmapSection *section, const GPtrArray *properties)
{
  for (guint i = 0; properties != NULL && i < properties->len; i++)
    {
      const TmapFact *fact = g_ptr_array_index (properties, i);
      tmap_facts_add (&section->facts, fact->name, "%s", fact->value);
    }
}

static void
add_bits (TmapSection *section, const char *name, guint32 bits, const BitName *names)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (; names->name != NULL; names++)
    if (bits & names->bit)
      g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", names->name);
  add_text (section, name, text->str);
}

static void
add_layer (TmapSection *section, const TmapLayer *layer)
{
  if (has_text (layer->name) || !layer->visible)
    tmap_facts_add (&section->facts, "layer", "%s%s", has_text (layer->name) ? layer->name : "unnamed",
                    layer->visible ? "" : " (hidden)");
}

static guint32
get_number (const TmapMap *map, guint32 id)
{
  guint32 number = 0;
  return tmap_map_find_tileset (map, id, &number) != NULL ? number : id & TMAP_ID_MASK;
}

static const char *
get_tile_name (const TmapMap *map, guint32 id)
{
  const TmapTile *tile = tmap_map_find_tile (map, id);
  return tile != NULL && has_text (tile->name) ? tile->name : NULL;
}

/* A format with notes gives its own ids there; the numbers of its tiles mean nothing to the user. */
static gboolean
shows_numbers (const TmapMap *map)
{
  return map->notes_class == NULL || map->notes_class->describe_cell == NULL;
}

static gboolean
is_worth_naming (const TmapMap *map, guint32 id)
{
  return shows_numbers (map) || get_tile_name (map, id) != NULL;
}

static char *
dup_tile_title (const TmapMap *map, guint32 id)
{
  const char *name = get_tile_name (map, id);
  if (name == NULL)
    return g_strdup_printf ("tile %u", get_number (map, id));
  return shows_numbers (map) ? g_strdup_printf ("%s (tile %u)", name, get_number (map, id)) : g_strdup (name);
}

static void
add_tile_facts (TmapSection *section, const TmapMap *map, guint32 id)
{
  guint32 number;
  const TmapTileset *tileset = tmap_map_find_tileset (map, id, &number);
  if (tileset != NULL && shows_numbers (map))
    add_text (section, "tileset", tileset->name);
  add_bits (section, "flipped", id, map->grid.kind == TMAP_GRID_HEXAGONAL ? hex_flip_names : flip_names);
  const TmapTile *tile = tmap_map_find_tile (map, id);
  if (tile == NULL)
    return;
  add_text (section, "sign", tile->sign);
  add_text (section, "blocks", tile->density ? "yes" : NULL);
  add_bits (section, "walls", tile->walls, wall_names);
  add_properties (section, tile->properties);
}

static char *
dup_object_title (const TmapObject *object)
{
  return g_strdup (has_text (object->name)   ? object->name
                   : has_text (object->type) ? object->type
                                             : object_kinds[object->kind]);
}

static void
add_object (GPtrArray *sections, const TmapMap *map, const TmapProbe *place)
{
  const TmapObject *object = place->object;
  guint32 id = object->kind == TMAP_OBJECT_TILE ? object->tile : 0;
  TmapSection *section = add_section (sections, dup_object_title (object), id);
  add_layer (section, tmap_map_get_layer (map, place->object_layer));
  add_text (section, "object", object_kinds[object->kind]);
  add_text (section, "type", object->type);
  add_text (section, "text", object->text != NULL ? object->text->text : NULL);
  tmap_facts_add (&section->facts, "position", "%.10g, %.10g", object->position.x, object->position.y);
  if (object->width > 0 && object->height > 0)
    tmap_facts_add (&section->facts, "size", "%g × %g", object->width, object->height);
  if (object->rotation_deg != 0)
    tmap_facts_add (&section->facts, "rotation", "%g°", object->rotation_deg);
  add_properties (section, object->properties);
  if (id == 0)
    return;
  g_autofree char *tile = dup_tile_title (map, id);
  add_text (section, "shows", tile);
  add_tile_facts (section, map, id);
}

/* The value that @layer draws at @point, and its cell; 0 if it has none there. */
static guint32
find_value (const TmapMap *map, const TmapLayer *layer, TmapPoint point, TmapCell *cell)
{
  if (layer->kind != TMAP_LAYER_TILES)
    return 0;
  *cell = tmap_grid_find_cell (&map->grid, (TmapPoint){ point.x - layer->offset_px.x, point.y - layer->offset_px.y });
  guint32 value = tmap_cells_get (layer->cells, cell->x, cell->y);
  return (value & TMAP_ID_MASK) != 0 ? value : 0;
}

static void
add_tiles (GPtrArray *sections, const TmapMap *map, const TmapChooser *chooser, TmapPoint point, gboolean visible)
{
  for (guint i = map->layers->len; i-- > 0;)
    {
      const TmapLayer *layer = tmap_map_get_layer (map, i);
      TmapCell cell;
      guint32 id = !layer->visible == !visible ? find_value (map, layer, point, &cell) : 0;
      if (id == 0 || !is_worth_naming (map, id))
        continue;
      TmapSection *section = add_section (sections, dup_tile_title (map, id), id);
      add_layer (section, layer);
      add_tile_facts (section, map, id);
      g_autofree char *reason = tmap_chooser_explain (chooser, i, cell);
      add_text (section, "sprite", reason);
    }
}

char *
tmap_inspect_dup_cell_name (const TmapMap *map, TmapCell cell)
{
  return tmap_cell_dup_name ((TmapCell){ cell.x - map->grid.cells.x, cell.y - map->grid.cells.y });
}

GPtrArray *
tmap_inspect_place (const TmapMap *map, const TmapChooser *chooser, const TmapProbe *place)
{
  GPtrArray *sections = g_ptr_array_new_with_free_func (section_free);
  TmapCell cell = tmap_grid_find_cell (&map->grid, place->point);
  if (tmap_rect_contains (map->grid.cells, cell))
    {
      g_autofree char *name = tmap_inspect_dup_cell_name (map, cell);
      TmapSection *section = add_section (sections, g_strdup_printf ("Cell %s", name), 0);
      tmap_facts_add (&section->facts, "x, y", "%d, %d", cell.x, cell.y);
      if (!shows_numbers (map))
        map->notes_class->describe_cell (map->notes, cell, place->with_ids, &section->facts);
    }
  /* The notes have already told of whatever a dot stands for. */
  if (place->object != NULL && (shows_numbers (map) || place->object->kind != TMAP_OBJECT_DOT))
    add_object (sections, map, place);
  add_tiles (sections, map, chooser, place->point, TRUE);
  add_tiles (sections, map, chooser, place->point, FALSE);
  return sections;
}

static char *
dup_topmost_title (const TmapMap *map, const TmapProbe *place)
{
  for (guint i = map->layers->len; i-- > 0;)
    {
      const TmapLayer *layer = tmap_map_get_layer (map, i);
      if (place->object != NULL && place->object_layer == i)
        return dup_object_title (place->object);
      TmapCell cell;
      guint32 id = layer->visible ? find_value (map, layer, place->point, &cell) : 0;
      if (id != 0 && is_worth_naming (map, id))
        return dup_tile_title (map, id);
    }
  return NULL;
}

/* The notes on @cell in one line, or NULL if there are none. */
static char *
dup_notes_line (const TmapMap *map, TmapCell cell)
{
  g_autoptr (GPtrArray) facts = NULL;
  if (!shows_numbers (map))
    map->notes_class->describe_cell (map->notes, cell, FALSE, &facts);
  if (facts == NULL || facts->len == 0)
    return NULL;
  GString *line = g_string_new (NULL);
  for (guint i = 0; i < facts->len; i++)
    {
      const TmapFact *fact = g_ptr_array_index (facts, i);
      g_string_append_printf (line, "%s%s: %s", i > 0 ? " · " : "", fact->name, fact->value);
    }
  return g_string_free (line, FALSE);
}

char *
tmap_inspect_dup_summary (const TmapMap *map, const TmapProbe *place)
{
  TmapCell cell = tmap_grid_find_cell (&map->grid, place->point);
  g_autofree char *thing = dup_topmost_title (map, place);
  if (!tmap_rect_contains (map->grid.cells, cell))
    return g_strdup (thing != NULL ? thing : "");
  g_autofree char *name = tmap_inspect_dup_cell_name (map, cell);
  g_autofree char *notes = dup_notes_line (map, cell);
  return g_strjoin (" · ", name, notes != NULL ? notes : thing, NULL);
}

static void
add_owner_of_properties (GPtrArray *sections, const char *kind, const char *name, const GPtrArray *properties)
{
  if (properties != NULL && properties->len > 0)
    add_properties (add_section (sections, g_strjoin (" ", kind, name, NULL), 0), properties);
}

GPtrArray *
tmap_inspect_map (const TmapMap *map, gboolean with_ids)
{
  GPtrArray *sections = g_ptr_array_new_with_free_func (section_free);
  TmapSection *section = add_section (sections, g_strdup ("Map"), 0);
  const TmapGrid *grid = &map->grid;
  add_text (section, "name", map->name);
  add_text (section, "format", map->format);
  tmap_facts_add (&section->facts, "cells", "%d × %d", grid->cells.width, grid->cells.height);
  tmap_facts_add (&section->facts, "grid", "%s, %d × %d px", grid_kinds[grid->kind], grid->tile_px.width,
                  grid->tile_px.height);
  add_properties (section, map->properties);
  if (map->notes_class != NULL && map->notes_class->describe_map != NULL)
    map->notes_class->describe_map (map->notes, with_ids, &section->facts);

  for (guint i = map->layers->len; i-- > 0;)
    {
      const TmapLayer *layer = tmap_map_get_layer (map, i);
      add_owner_of_properties (sections, "Layer", layer->name, layer->properties);
    }
  for (guint i = 0; i < map->tilesets->len; i++)
    {
      const TmapTileset *tileset = g_ptr_array_index (map->tilesets, i);
      add_owner_of_properties (sections, "Tileset", tileset->name, tileset->properties);
    }
  return sections;
}

char *
tmap_sections_dup_text (const GPtrArray *sections)
{
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < sections->len; i++)
    {
      const TmapSection *section = g_ptr_array_index (sections, i);
      g_autofree char *title = tmap_text_clean (section->title, 0);
      g_string_append_printf (text, "%s\n", title);
      for (guint j = 0; section->facts != NULL && j < section->facts->len; j++)
        {
          const TmapFact *fact = g_ptr_array_index (section->facts, j);
          g_autofree char *name = tmap_text_clean (fact->name, 0), *value = tmap_text_clean (fact->value, 0);
          g_string_append_printf (text, "  %s: %s\n", name, value);
        }
    }
  return g_string_free (text, FALSE);
}
