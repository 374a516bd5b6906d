#include "map/formats/picture.h"

#include "base/error.h"
#include "base/image-header.h"
#include "base/location.h"
#include "base/text.h"
#include "map/picture-grid.h"
#include "map/plain-notes.h"

#include <math.h>

/* How much longer one side of a cell may be than the other before the grid is likely to be a mistake. */
#define MOST_STRETCH 1.1

static const TmapTraits traits = {
  .options = (const char *const[]){ "grid", "grid-offset", NULL },
  .misfit = "a picture",
  .link_advice = " --grid 70 (the pixels of a cell); with the setting upload-url, post uploads it for you",
};

/* What each of Exif's orientations does. */
static const guint32 turns[] = {
  [2] = TMAP_FLIP_X,
  [3] = TMAP_FLIP_X | TMAP_FLIP_Y,
  [4] = TMAP_FLIP_Y,
  [5] = TMAP_FLIP_DIAGONAL,
  [6] = TMAP_FLIP_DIAGONAL | TMAP_FLIP_X,
  [7] = TMAP_FLIP_DIAGONAL | TMAP_FLIP_X | TMAP_FLIP_Y,
  [8] = TMAP_FLIP_DIAGONAL | TMAP_FLIP_Y,
};

static TmapSheet *
add_sheet (TmapMap *map)
{
  TmapSheet *sheet = tmap_map_get_sheet (map, tmap_map_add_sheet (map, NULL));
  sheet->required = TRUE;
  return sheet;
}

TmapSheet *
tmap_picture_add_layer (TmapMap *map)
{
  TmapLayer *layer = tmap_layer_new (TMAP_LAYER_IMAGE, "Picture");
  g_ptr_array_add (map->layers, layer);
  layer->offset_px = (TmapPoint){ -map->grid.pad_left_px, -map->grid.pad_top_px };
  layer->sheet = (int) map->sheets->len;
  return add_sheet (map);
}

/* A photograph that was taken sideways is one tile object, since only tiles are drawn turned. */
static TmapSheet *
add_turned_layer (TmapMap *map, guint32 flips, TmapSize picture_px)
{
  TmapTileset *tileset = tmap_tileset_new ();
  g_ptr_array_add (map->tilesets, tileset);
  tileset->first_id = 1;
  tileset->sheet = TMAP_NO_SHEET;
  tileset->object_align = TMAP_ALIGN_TOP_LEFT;
  tmap_tileset_ensure_tile (tileset, 0)->pic = (TmapPic){ TMAP_PIC_IMAGE, (int) map->sheets->len };

  TmapObject *object = tmap_object_new (TMAP_OBJECT_TILE);
  object->name = g_strdup ("Picture");
  object->tile = tileset->first_id | flips;
  object->position = (TmapPoint){ -map->grid.pad_left_px, -map->grid.pad_top_px };
  object->width = picture_px.width;
  object->height = picture_px.height;
  TmapLayer *layer = tmap_layer_new (TMAP_LAYER_OBJECTS, "Picture");
  g_ptr_array_add (layer->objects, object);
  g_ptr_array_add (map->layers, layer);
  return add_sheet (map);
}

static gboolean
find_in_name (const char *location, TmapSize picture_px, TmapPictureGrid *given)
{
  g_autofree char *name = location != NULL ? tmap_location_dup_whole_name (location) : NULL;
  return name != NULL && tmap_picture_grid_find_in_name (name, picture_px, given);
}

/* What is typed has been checked, so the value is a link's. */
static gboolean
blame (const char *attribute, const char *value, GError **error)
{
  g_autofree char *quoted = tmap_text_quote (value);
  g_prefix_error (error, "%s is '%s'; ", attribute, quoted);
  return FALSE;
}

static gboolean
choose_grid (const TmapFile *file, const TmapReader *reader, TmapSize picture_px, TmapPictureGrid *given,
             GError **error)
{
  const char *grid = tmap_reader_get_option (reader, "grid"), *offset = tmap_reader_get_option (reader, "grid-offset");
  if (offset != NULL && !tmap_picture_grid_parse_offset (offset, given, error))
    return blame ("gridOffset", offset, error);
  if (grid != NULL)
    return tmap_picture_grid_parse (grid, given, error) || blame ("grid", grid, error);
  /* A link may have the telling name, and lead on to a file that is named by a hash. */
  guint n_links = reader->parents != NULL ? g_strv_length ((GStrv) reader->parents) : 0;
  return (n_links > 0 && find_in_name (reader->parents[n_links - 1], picture_px, given))
         || find_in_name (file->location, picture_px, given) || offset == NULL
         || tmap_fail (error, TMAP_ERROR_INVALID, "the grid has an offset but no size; add --grid 70 or --grid 20x14");
}

static void
describe (TmapMap *map, TmapSize picture_px)
{
  GPtrArray **facts = tmap_plain_notes_get_facts (map);
  TmapPoint cell_px = tmap_grid_get_pitch (&map->grid);
  tmap_facts_add (facts, "picture", "%dx%d px", picture_px.width, picture_px.height);
  if (map->lacks_grid)
    tmap_facts_add (facts, "grid", "none; --grid 70 gives the pixels of a cell, and --grid 20x14 the cells");
  else if (fmax (cell_px.x, cell_px.y) > MOST_STRETCH * fmin (cell_px.x, cell_px.y))
    tmap_map_warn (map, "%dx%d cells on this picture are %.0fx%.0f px, far from square; --grid N gives cells of N px",
                   map->grid.cells.width, map->grid.cells.height, cell_px.x, cell_px.y);
}

static TmapMap *
read_picture (const TmapFile *file, const TmapReader *reader, GError **error)
{
  TmapImageHeader header;
  g_autoptr (GError) failure = NULL;
  if (!tmap_image_header_read (file->bytes, &header, &failure))
    return tmap_fail_null (error, failure->code, "%s%s",
                           failure->code == TMAP_ERROR_LIMIT ? "" : "no map was found: ", failure->message);
  guint32 flips = turns[header.orientation];
  TmapSize size_px =
      flips & TMAP_FLIP_DIAGONAL ? (TmapSize){ header.size_px.height, header.size_px.width } : header.size_px;
  TmapPictureGrid given = { 0 };
  g_autoptr (TmapMap) map = tmap_map_new ("picture");
  map->traits = &traits;
  if (!choose_grid (file, reader, size_px, &given, error)
      || !tmap_picture_grid_lay (&given, size_px, &map->grid, error))
    return NULL;
  map->lacks_grid = !tmap_picture_grid_is_given (&given);
  TmapSheet *sheet = flips != 0 ? add_turned_layer (map, flips, size_px) : tmap_picture_add_layer (map);
  sheet->bytes = g_bytes_ref (file->bytes);
  describe (map, size_px);
  return g_steal_pointer (&map);
}

static gboolean
recognises (GBytes *bytes, G_GNUC_UNUSED const TmapReader *reader)
{
  return tmap_image_header_recognises (bytes);
}

const TmapFormat tmap_format_picture = { .recognises = recognises, .read = read_picture, .holds_picture = TRUE };
