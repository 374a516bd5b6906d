/* A file is a header and frames, and a frame is a list of chunks. Layers, the palette and tilesets are all declared in
 * the first frame. A cel is what one layer holds in one frame. */
#include "render/images/decoder/aseprite.h"

#include "base/cursor.h"
#include "base/error.h"
#include "base/limits.h"
#include "render/images/decoder/blend.h"

#include <zlib.h>

#define HEADER_BYTES 128
#define CHUNK_HEADER_BYTES 6
#define PALETTE_SIZE 256
#define MOST_INFLATION 1032 /* of deflate */

enum
{
  CHUNK_OLD_PALETTE = 0x0004,
  CHUNK_OLDEST_PALETTE = 0x0011, /* in six bits a channel */
  CHUNK_LAYER = 0x2004,
  CHUNK_CEL = 0x2005,
  CHUNK_PALETTE = 0x2019,
  CHUNK_TILESET = 0x2023,
};

enum
{
  FILE_HAS_LAYER_OPACITY = 1,
  FILE_HAS_GROUP_OPACITY = 2,
  LAYER_IS_VISIBLE = 1,
  LAYER_IS_BACKGROUND = 8,
  LAYER_IS_REFERENCE = 64,
  TILESET_IS_LINKED = 1,
  TILESET_IS_INSIDE = 2,
  COLOR_HAS_NAME = 1,
};

typedef enum
{
  LAYER_IMAGE,
  LAYER_GROUP,
  LAYER_TILEMAP,
} LayerKind;

typedef enum
{
  CEL_RAW,
  CEL_LINKED, /* to an earlier frame, so never in the first */
  CEL_COMPRESSED,
  CEL_TILEMAP,
} CelKind;

/* Its visibility and opacity include those of its groups. */
typedef struct
{
  gboolean is_visible, is_background;
  guint opacity, blend_mode;
  guint32 tileset;
} Layer;

typedef struct
{
  guint layer, opacity, kind;
  TmapCell corner;
  int lift; /* how many layers up or down it is drawn */
  TmapCursor rest;
} Cel;

typedef struct
{
  guint32 id, n_tiles;
  TmapSize tile_px;
  TmapCursor rest;
} Tileset;

typedef struct
{
  TmapSize size_px;
  guint pixel_bytes, flags, clear_index;
  TmapRgba palette[PALETTE_SIZE];
  gboolean has_new_palette;
  GArray *layers, *groups; /* of Layer; the latter holds the latest at each depth */
  GArray *cels, *tilesets;
  guint64 work; /* bytes inflated and pixels drawn */
  TmapRgba *canvas;
} Sprite;

static void
clear_sprite (Sprite *sprite)
{
  g_array_unref (sprite->layers);
  g_array_unref (sprite->groups);
  g_array_unref (sprite->cels);
  g_array_unref (sprite->tilesets);
  g_free (sprite->canvas);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sprite, clear_sprite)

static gboolean
check_whole (const TmapCursor *cursor, GError **error)
{
  return !cursor->is_cut || tmap_fail (error, TMAP_ERROR_INVALID, "it is cut short");
}

/* Chunks */

static void
skip_string (TmapCursor *chunk)
{
  tmap_cursor_take (chunk, tmap_cursor_read (chunk, 2));
}

static TmapSize
read_size (TmapCursor *chunk)
{
  int width = (int) tmap_cursor_read (chunk, 2);
  return (TmapSize){ width, (int) tmap_cursor_read (chunk, 2) };
}

static void
read_old_palette (Sprite *sprite, TmapCursor *chunk, guint most)
{
  guint n_runs = tmap_cursor_read (chunk, 2);
  for (guint run = 0, index = 0; run < n_runs && !chunk->is_cut; run++)
    {
      index += tmap_cursor_read (chunk, 1);
      guint n_colors = tmap_cursor_read (chunk, 1);
      for (guint end = index + (n_colors > 0 ? n_colors : PALETTE_SIZE); index < end; index++)
        {
          TmapRgba color = { .alpha = 255 };
          for (int i = 0; i < 3; i++)
            color.rgb[i] = tmap_cursor_read (chunk, 1) * 255 / most;
          if (index < PALETTE_SIZE && !sprite->has_new_palette)
            sprite->palette[index] = color;
        }
    }
}

static void
read_palette (Sprite *sprite, TmapCursor *chunk)
{
  tmap_cursor_take (chunk, 4);
  guint32 first = tmap_cursor_read (chunk, 4), last = tmap_cursor_read (chunk, 4);
  tmap_cursor_take (chunk, 8);
  sprite->has_new_palette = TRUE;
  for (guint32 index = first; index <= last && index < PALETTE_SIZE; index++)
    {
      guint flags = tmap_cursor_read (chunk, 2);
      for (int i = 0; i < 3; i++)
        sprite->palette[index].rgb[i] = tmap_cursor_read (chunk, 1);
      sprite->palette[index].alpha = tmap_cursor_read (chunk, 1);
      if (flags & COLOR_HAS_NAME)
        skip_string (chunk);
    }
}

static void
read_layer (Sprite *sprite, TmapCursor *chunk)
{
  guint flags = tmap_cursor_read (chunk, 2), kind = tmap_cursor_read (chunk, 2), depth = tmap_cursor_read (chunk, 2);
  read_size (chunk);
  Layer layer = { (flags & (LAYER_IS_VISIBLE | LAYER_IS_REFERENCE)) == LAYER_IS_VISIBLE, flags & LAYER_IS_BACKGROUND };
  layer.blend_mode = tmap_cursor_read (chunk, 2);
  layer.opacity = tmap_cursor_read (chunk, 1);
  if ((sprite->flags & (kind == LAYER_GROUP ? FILE_HAS_GROUP_OPACITY : FILE_HAS_LAYER_OPACITY)) == 0
      || layer.is_background)
    layer.opacity = 255;
  tmap_cursor_take (chunk, 3);
  skip_string (chunk);
  layer.tileset = kind == LAYER_TILEMAP ? tmap_cursor_read (chunk, 4) : 0;

  g_array_set_size (sprite->groups, MIN (depth, sprite->groups->len));
  if (sprite->groups->len > 0)
    {
      const Layer *group = &g_array_index (sprite->groups, Layer, sprite->groups->len - 1);
      layer.is_visible &= group->is_visible;
      layer.opacity = tmap_blend_multiply (layer.opacity, group->opacity);
    }
  g_array_append_val (sprite->groups, layer);
  g_array_append_val (sprite->layers, layer);
}

static void
read_cel (Sprite *sprite, TmapCursor *chunk)
{
  Cel cel = { .layer = tmap_cursor_read (chunk, 2) };
  cel.corner.x = (gint16) tmap_cursor_read (chunk, 2);
  cel.corner.y = (gint16) tmap_cursor_read (chunk, 2);
  cel.opacity = tmap_cursor_read (chunk, 1);
  cel.kind = tmap_cursor_read (chunk, 2);
  cel.lift = (gint16) tmap_cursor_read (chunk, 2);
  tmap_cursor_take (chunk, 5);
  cel.rest = *chunk;
  g_array_append_val (sprite->cels, cel);
}

static void
read_tileset (Sprite *sprite, TmapCursor *chunk)
{
  Tileset tileset = { .id = tmap_cursor_read (chunk, 4) };
  guint32 flags = tmap_cursor_read (chunk, 4);
  tileset.n_tiles = tmap_cursor_read (chunk, 4);
  tileset.tile_px = read_size (chunk);
  tmap_cursor_take (chunk, 16);
  skip_string (chunk);
  tmap_cursor_take (chunk, (flags & TILESET_IS_LINKED ? 8 : 0) + (flags & TILESET_IS_INSIDE ? 4 : 0));
  tileset.rest = *chunk;
  if ((flags & TILESET_IS_INSIDE) && tileset.tile_px.width > 0 && tileset.tile_px.height > 0)
    g_array_append_val (sprite->tilesets, tileset);
}

static gboolean
read_chunk (Sprite *sprite, TmapCursor *file, GError **error)
{
  guint32 size = tmap_cursor_read (file, 4), kind = tmap_cursor_read (file, 2);
  TmapCursor chunk = { .size = MAX (size, CHUNK_HEADER_BYTES) - CHUNK_HEADER_BYTES };
  chunk.data = tmap_cursor_take (file, chunk.size);
  if (!check_whole (file, error))
    return FALSE;
  if (kind == CHUNK_OLD_PALETTE || kind == CHUNK_OLDEST_PALETTE)
    read_old_palette (sprite, &chunk, kind == CHUNK_OLD_PALETTE ? 255 : 63);
  else if (kind == CHUNK_PALETTE)
    read_palette (sprite, &chunk);
  else if (kind == CHUNK_LAYER)
    read_layer (sprite, &chunk);
  else if (kind == CHUNK_CEL)
    read_cel (sprite, &chunk);
  else if (kind == CHUNK_TILESET)
    read_tileset (sprite, &chunk);
  return check_whole (&chunk, error);
}

static gboolean
read_first_frame (Sprite *sprite, TmapCursor file, GError **error)
{
  tmap_cursor_take (&file, 8);
  TmapSize size_px = read_size (&file);
  guint depth = tmap_cursor_read (&file, 2);
  sprite->pixel_bytes = depth / 8;
  sprite->flags = tmap_cursor_read (&file, 4);
  tmap_cursor_take (&file, 10);
  sprite->clear_index = tmap_cursor_read (&file, 1);
  tmap_cursor_take (&file, HEADER_BYTES - file.offset + 6);
  guint32 n_old = tmap_cursor_read (&file, 2);
  tmap_cursor_take (&file, 4);
  guint32 n_new = tmap_cursor_read (&file, 4);
  if (!check_whole (&file, error))
    return FALSE;
  if (size_px.width != sprite->size_px.width || size_px.height != sprite->size_px.height)
    return tmap_fail (error, TMAP_ERROR_INVALID, "it gives two different sizes");
  if (depth != 8 && depth != 16 && depth != 32)
    return tmap_fail (error, TMAP_ERROR_INVALID, "it has %u bits a pixel; expected 8, 16 or 32", depth);
  for (guint32 i = 0; i < (n_new > 0 ? n_new : n_old); i++)
    if (!read_chunk (sprite, &file, error))
      return FALSE;
  return TRUE;
}

/* Drawing */

static gboolean
spend (Sprite *sprite, guint64 amount, GError **error)
{
  sprite->work += MIN (amount, G_MAXUINT32);
  return sprite->work <= TMAP_MAX_DECODER_BYTES
         || tmap_fail (error, TMAP_ERROR_LIMIT, "its layers together pass the limit of %d MiB",
                       TMAP_MAX_DECODER_BYTES / TMAP_MEBI);
}

/* The @n_items of @item_bytes each that the rest of a chunk holds. */
static guint8 *
inflate_rest (Sprite *sprite, TmapCursor rest, guint64 n_items, guint item_bytes, GError **error)
{
  gsize n_packed = tmap_cursor_count_left (&rest);
  if (n_items > (guint64) n_packed * MOST_INFLATION / MAX (item_bytes, 1))
    return tmap_fail_null (error, TMAP_ERROR_INVALID, "a layer has less data than its size needs");
  if (!spend (sprite, n_items * item_bytes, error))
    return NULL;
  uLongf size = n_items * item_bytes;
  g_autofree guint8 *bytes = g_try_malloc (size + 1);
  if (bytes == NULL)
    return tmap_fail_null (error, TMAP_ERROR_LIMIT, "a layer is far larger than the picture");
  if (uncompress (bytes, &size, tmap_cursor_take (&rest, n_packed), n_packed) != Z_OK || size != n_items * item_bytes)
    return tmap_fail_null (error, TMAP_ERROR_INVALID, "a layer's compressed pixels cannot be read");
  return g_steal_pointer (&bytes);
}

static void
put_pixel (Sprite *sprite, const Cel *cel, TmapCell at, const guint8 *bytes)
{
  const Layer *layer = &g_array_index (sprite->layers, Layer, cel->layer);
  TmapRgba pixel = sprite->palette[bytes[0]];
  if (sprite->pixel_bytes == 4)
    pixel = (TmapRgba){ { bytes[0], bytes[1], bytes[2] }, bytes[3] };
  else if (sprite->pixel_bytes == 2)
    pixel = (TmapRgba){ { bytes[0], bytes[0], bytes[0] }, bytes[1] };
  else if (bytes[0] == sprite->clear_index && !layer->is_background)
    return;
  TmapRgba *below = &sprite->canvas[(gsize) at.y * sprite->size_px.width + at.x];
  *below = tmap_blend_pixel (*below, pixel, layer->blend_mode, tmap_blend_multiply (layer->opacity, cel->opacity));
}

static TmapRect
clip (const Sprite *sprite, const Cel *cel, gint64 width, gint64 height)
{
  return tmap_rect_intersect (
      (TmapRect){ cel->corner.x, cel->corner.y, (int) MIN (width, G_MAXINT), (int) MIN (height, G_MAXINT) },
      (TmapRect){ 0, 0, sprite->size_px.width, sprite->size_px.height });
}

static gboolean
draw_image (Sprite *sprite, Cel cel, GError **error)
{
  TmapSize size = read_size (&cel.rest);
  guint64 n_pixels = (guint64) size.width * size.height;
  g_autofree guint8 *inflated = NULL;
  const guint8 *pixels = cel.kind == CEL_RAW ? tmap_cursor_take (&cel.rest, n_pixels * sprite->pixel_bytes) : NULL;
  if (!check_whole (&cel.rest, error))
    return FALSE;
  if (cel.kind != CEL_RAW
      && (pixels = inflated = inflate_rest (sprite, cel.rest, n_pixels, sprite->pixel_bytes, error)) == NULL)
    return FALSE;
  TmapRect part = clip (sprite, &cel, size.width, size.height);
  for (int y = part.y; y < part.y + part.height; y++)
    for (int x = part.x; x < part.x + part.width; x++)
      put_pixel (sprite, &cel, (TmapCell){ x, y },
                 pixels + ((gsize) (y - cel.corner.y) * size.width + (x - cel.corner.x)) * sprite->pixel_bytes);
  return TRUE;
}

typedef struct
{
  guint32 number, flip_x, flip_y, flip_diagonal;
} TileMasks;

/* Which pixel of @tileset the tile @value shows at @within; or -1. */
static gint64
find_tile_pixel (const Tileset *tileset, TileMasks masks, guint32 value, TmapCell within)
{
  TmapSize size = tileset->tile_px;
  within = (TmapCell){ value & masks.flip_x ? size.width - 1 - within.x : within.x,
                       value & masks.flip_y ? size.height - 1 - within.y : within.y };
  if (value & masks.flip_diagonal)
    within = (TmapCell){ within.y, within.x };
  guint32 number = value & masks.number;
  return number < tileset->n_tiles && within.x < size.width && within.y < size.height
             ? ((gint64) number * size.height + within.y) * size.width + within.x
             : -1;
}

static const Tileset *
find_tileset (const Sprite *sprite, guint32 id)
{
  for (guint i = 0; i < sprite->tilesets->len; i++)
    if (g_array_index (sprite->tilesets, Tileset, i).id == id)
      return &g_array_index (sprite->tilesets, Tileset, i);
  return NULL;
}

static gboolean
draw_tilemap (Sprite *sprite, Cel cel, GError **error)
{
  TmapSize size = read_size (&cel.rest);
  guint value_bytes = tmap_cursor_read (&cel.rest, 2) / 8;
  TileMasks masks;
  masks.number = tmap_cursor_read (&cel.rest, 4);
  masks.flip_x = tmap_cursor_read (&cel.rest, 4);
  masks.flip_y = tmap_cursor_read (&cel.rest, 4);
  masks.flip_diagonal = tmap_cursor_read (&cel.rest, 4);
  tmap_cursor_take (&cel.rest, 10);
  const Tileset *tileset = find_tileset (sprite, g_array_index (sprite->layers, Layer, cel.layer).tileset);
  if (tileset == NULL || value_bytes < 1 || value_bytes > 4)
    return tmap_fail (error, TMAP_ERROR_INVALID, "a tilemap layer has its tiles in another file, or none");

  TmapSize tile_px = tileset->tile_px;
  TmapRect part = clip (sprite, &cel, (gint64) size.width * tile_px.width, (gint64) size.height * tile_px.height);
  g_autofree guint8 *values = NULL, *pixels = NULL;
  if (!spend (sprite, (guint64) part.width * part.height + sprite->tilesets->len, error)
      || (values = inflate_rest (sprite, cel.rest, (guint64) size.width * size.height, value_bytes, error)) == NULL
      || (pixels = inflate_rest (sprite, tileset->rest, (guint64) tileset->n_tiles * tile_px.width * tile_px.height,
                                 sprite->pixel_bytes, error))
             == NULL)
    return FALSE;
  for (int y = part.y; y < part.y + part.height; y++)
    for (int x = part.x; x < part.x + part.width; x++)
      {
        TmapCell at = { x - cel.corner.x, y - cel.corner.y };
        gsize index = (gsize) (at.y / tile_px.height) * size.width + at.x / tile_px.width;
        gint64 pixel = find_tile_pixel (tileset, masks, tmap_little_endian (values + index * value_bytes, value_bytes),
                                        (TmapCell){ at.x % tile_px.width, at.y % tile_px.height });
        if (pixel >= 0)
          put_pixel (sprite, &cel, (TmapCell){ x, y }, pixels + pixel * sprite->pixel_bytes);
      }
  return TRUE;
}

static int
compare_cels (gconstpointer first, gconstpointer second)
{
  const Cel *a = first, *b = second;
  int rise = (int) a->layer + a->lift - (int) b->layer - b->lift;
  return rise != 0 ? rise : a->lift - b->lift;
}

guint8 *
tmap_aseprite_decode (const guint8 *data, gsize size, TmapSize size_px, GError **error)
{
  g_auto (Sprite) sprite = { .size_px = size_px,
                             .layers = g_array_new (FALSE, FALSE, sizeof (Layer)),
                             .groups = g_array_new (FALSE, FALSE, sizeof (Layer)),
                             .cels = g_array_new (FALSE, FALSE, sizeof (Cel)),
                             .tilesets = g_array_new (FALSE, FALSE, sizeof (Tileset)) };
  if (!read_first_frame (&sprite, (TmapCursor){ data, size }, error))
    return NULL;
  sprite.canvas = g_new0 (TmapRgba, (gsize) size_px.width * size_px.height);
  g_array_sort (sprite.cels, compare_cels);
  for (guint i = 0; i < sprite.cels->len; i++)
    {
      Cel cel = g_array_index (sprite.cels, Cel, i);
      if (cel.layer >= sprite.layers->len)
        return tmap_fail_null (error, TMAP_ERROR_INVALID, "it has pixels in a layer that it does not declare");
      if (cel.kind != CEL_LINKED && g_array_index (sprite.layers, Layer, cel.layer).is_visible
          && !(cel.kind == CEL_TILEMAP ? draw_tilemap : draw_image) (&sprite, cel, error))
        return NULL;
    }
  return (guint8 *) g_steal_pointer (&sprite.canvas);
}
