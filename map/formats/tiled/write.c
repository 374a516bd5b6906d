#include "map/formats/tiled/write.h"

#include "map/formats/json.h"

#define FORMAT_VERSION "1.8"

static json_t *
make_string (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text != NULL ? text : "", -1);
  return json_string (valid);
}

static json_t *
make_tile (const TmapTile *tile, int number)
{
  json_t *object = json_pack ("{si}", "id", number);
  if (tile->name != NULL)
    json_object_set_new (object, "type", make_string (tile->name));
  if (tile->frames == NULL)
    return object;
  json_t *frames = json_array ();
  for (guint i = 0; i < tile->frames->len; i++)
    {
      TmapFrame frame = g_array_index (tile->frames, TmapFrame, i);
      json_array_append_new (frames, json_pack ("{sI sI}", "tileid", (json_int_t) frame.number, "duration",
                                                (json_int_t) frame.duration_ms));
    }
  json_object_set_new (object, "animation", frames);
  return object;
}

static json_t *
make_tileset (const TmapMap *map, const TmapTileset *tileset)
{
  const TmapSheet *sheet = tmap_map_get_sheet (map, tileset->sheet);
  TmapSize size = tmap_tileset_measure (tileset, sheet->size_px);
  json_t *tiles = json_array ();
  for (int number = 0; number < size.width * size.height; number++)
    if (tmap_tileset_get_tile (tileset, number) != NULL)
      json_array_append_new (tiles, make_tile (tmap_tileset_get_tile (tileset, number), number));
  return json_pack ("{si so so si si si si si si si si so}", "firstgid", (int) tileset->first_id, "name",
                    make_string (tileset->name), "image", make_string (sheet->location), "imagewidth",
                    sheet->size_px.width, "imageheight", sheet->size_px.height, "tilewidth", tileset->tile_px.width,
                    "tileheight", tileset->tile_px.height, "margin", tileset->margin_px, "spacing", tileset->spacing_px,
                    "columns", size.width, "tilecount", size.width * size.height, "tiles", tiles);
}

static json_t *
make_layer (const TmapMap *map, guint index)
{
  const TmapLayer *layer = tmap_map_get_layer (map, index);
  TmapRect cells = map->grid.cells;
  json_t *data = json_array ();
  for (int y = 0; y < cells.height; y++)
    for (int x = 0; x < cells.width; x++)
      json_array_append_new (data, json_integer (tmap_cells_get (layer->cells, x, y)));
  /* Tiled hides a layer that lacks "visible" or "opacity". */
  return json_pack ("{ss si so sb sf si si si si so}", "type", "tilelayer", "id", (int) index + 1, "name",
                    make_string (layer->name), "visible", layer->visible, "opacity", layer->opacity, "x", 0, "y", 0,
                    "width", cells.width, "height", cells.height, "data", data);
}

char *
tmap_tiled_write (const TmapMap *map)
{
  json_t *tilesets = json_array (), *layers = json_array ();
  for (guint i = 0; i < map->tilesets->len; i++)
    json_array_append_new (tilesets, make_tileset (map, g_ptr_array_index (map->tilesets, i)));
  for (guint i = 0; i < map->layers->len; i++)
    json_array_append_new (layers, make_layer (map, i));
  const TmapGrid *grid = &map->grid;
  g_autoptr (json_t) root =
      json_pack ("{ss ss ss ss sb si si si si si si so so}", "type", "map", "version", FORMAT_VERSION, "orientation",
                 "orthogonal", "renderorder", "right-down", "infinite", FALSE, "width", grid->cells.width, "height",
                 grid->cells.height, "tilewidth", grid->tile_px.width, "tileheight", grid->tile_px.height,
                 "nextlayerid", (int) map->layers->len + 1, "nextobjectid", 1, "tilesets", tilesets, "layers", layers);
  g_autofree char *text = json_dumps (root, 0);
  return g_strconcat (text, "\n", NULL);
}
