#include "render/sprites.h"

#include "base/limits.h"
#include "render/box.h"
#include "render/vector.h"

#define MAX_BYTES (48 * TMAP_MEBI)

/* Below this many pixels a cell, strokes give way to their small colour, or are drawn larger and reduced. */
#define SMALL_CELL_PX 8
#define SMALL_ART_PX 16

/* A smaller tile is copied out of its sheet, so that its rows lie together in the processor's cache. */
#define MIN_BORROWED_PIXELS (64 * 64)

/* What making a sprite, and drawing one with cairo, count for beside their pixels. */
#define NEW_SPRITE_WORK_PX 16
#define VECTOR_WORK_PX 1024

static guint
hash_key (gconstpointer key)
{
  return tmap_sprite_key_hash (*(const TmapSpriteKey *) key);
}

static gboolean
equal_keys (gconstpointer a, gconstpointer b)
{
  return tmap_sprite_key_equal (*(const TmapSpriteKey *) a, *(const TmapSpriteKey *) b);
}

static gsize
count_bytes (const TmapSpriteImage *image)
{
  return image->borrowed ? 0 : sizeof (guint32) * image->pixels.width * image->pixels.height;
}

static void
free_sprite (gpointer data)
{
  TmapSprite *sprite = data;
  for (gsize i = 0; i < G_N_ELEMENTS (sprite->images); i++)
    if (!sprite->images[i].borrowed)
      g_free (sprite->images[i].pixels.data);
  g_free (sprite->owned);
  g_free (sprite);
}

TmapSprites *
tmap_sprites_new (const TmapStage *stage)
{
  TmapSprites *sprites = g_new0 (TmapSprites, 1);
  sprites->stage = stage;
  sprites->all = g_hash_table_new_full (hash_key, equal_keys, free_sprite, NULL);
  sprites->retired = g_ptr_array_new_with_free_func (g_free);
  return sprites;
}

void
tmap_sprites_free (TmapSprites *sprites)
{
  if (sprites == NULL)
    return;
  g_hash_table_unref (sprites->all);
  g_ptr_array_unref (sprites->retired);
  g_free (sprites);
}

void
tmap_sprites_clear (TmapSprites *sprites)
{
  if (sprites->n_bytes == 0)
    return;
  g_hash_table_remove_all (sprites->all);
  memset (sprites->recent, 0, sizeof sprites->recent);
  sprites->n_bytes = 0;
}

void
tmap_sprites_set_scale (TmapSprites *sprites, double scale, gboolean average)
{
  gboolean small = sprites->stage->map->grid.tile_px.width * scale < SMALL_CELL_PX;
  average = average && scale < 1;
  if (small != sprites->small || average != sprites->average)
    tmap_sprites_clear (sprites);
  sprites->small = small;
  sprites->average = average;
}

void
tmap_sprites_trim (TmapSprites *sprites)
{
  if (sprites->retired->len > 0)
    g_ptr_array_set_size (sprites->retired, 0);
  if (sprites->n_bytes > (gsize) MAX_BYTES / MAX (sprites->n_sharers / 2, 1))
    tmap_sprites_clear (sprites);
}

static TmapLook
get_menu_look (const TmapStage *stage, guint32 id)
{
  const TmapTile *tile = tmap_map_find_tile (stage->map, id);
  if (tile != NULL && tile->menu_pic.kind != TMAP_PIC_NONE)
    return (TmapLook){ id, tile->menu_pic };
  return tmap_chooser_get_look (stage->chooser, id, tmap_chooser_get_lone_variant (stage->chooser, id));
}

static void
describe (const TmapStage *stage, TmapSprite *sprite)
{
  TmapSpriteKey key = sprite->key;
  if (key.kind == TMAP_SPRITE_IMAGE)
    {
      sprite->art = tmap_art_for_image (stage, (int) key.value);
      return;
    }
  TmapLook look = { .id = key.value & TMAP_ID_MASK };
  if (key.kind == TMAP_SPRITE_VARIANT)
    look = tmap_chooser_get_look (stage->chooser, look.id, key.variant);
  else if (key.kind == TMAP_SPRITE_MENU)
    look = get_menu_look (stage, look.id);
  sprite->art = tmap_art_for_look (stage, &look);
  sprite->varies = key.kind == TMAP_SPRITE_PLAIN && tmap_tile_varies (sprite->art.tile);
  sprite->moves = sprite->varies && tmap_tile_get_next_change (sprite->art.tile, 0) >= 0;
  sprite->box = tmap_art_place (&sprite->art, &stage->map->grid, key.value);
  if (sprite->art.kind == TMAP_ART_PLACEHOLDER)
    return;
  sprite->look_flips = look.flips;
  sprite->flips = key.value & TMAP_FLIP_MASK;
  if (stage->map->grid.kind == TMAP_GRID_HEXAGONAL)
    sprite->flips &= ~TMAP_FLIP_DIAGONAL;
}

TmapSprite *
tmap_sprites_fetch (TmapSprites *sprites, TmapSpriteKey key)
{
  TmapSprite *sprite = g_hash_table_lookup (sprites->all, &key);
  if (sprite != NULL)
    return sprite;
  sprite = g_new0 (TmapSprite, 1);
  sprite->key = key;
  describe (sprites->stage, sprite);
  g_hash_table_add (sprites->all, sprite);
  sprites->n_bytes += sizeof *sprite;
  sprites->work_px += NEW_SPRITE_WORK_PX;
  return sprite;
}

guint64
tmap_sprites_get_variant (TmapSprites *sprites, TmapSprite *sprite, guint layer, TmapCell cell, gint64 time_ms)
{
  for (gsize i = 0; i < G_N_ELEMENTS (sprite->moments) && sprite->moments[i].known; i++)
    if (sprite->moments[i].time_ms == time_ms)
      return sprite->moments[i].variant;
  guint64 variant = tmap_chooser_get_variant (sprites->stage->chooser, layer, cell, sprite->art.id, time_ms);
  if (sprite->art.tile->frames != NULL && sprite->art.tile->frames->len > 0)
    {
      sprite->moments[1] = sprite->moments[0];
      sprite->moments[0] = (TmapSpriteMoment){ TRUE, time_ms, variant };
    }
  return variant;
}

static TmapRaster
flip (const TmapSprite *sprite, TmapRaster source)
{
  return tmap_raster_flip (tmap_raster_flip (source, sprite->look_flips), sprite->flips);
}

static TmapSize
flip_size (const TmapSprite *sprite, TmapSize size)
{
  return (sprite->look_flips ^ sprite->flips) & TMAP_FLIP_DIAGONAL ? (TmapSize){ size.height, size.width } : size;
}

TmapSize
tmap_sprite_get_size (const TmapSprite *sprite)
{
  return flip_size (sprite, sprite->art.size_px);
}

TmapBox
tmap_sprite_settle (const TmapSprite *sprite, TmapBox box)
{
  box.x = sprite->flips & TMAP_FLIP_X ? -tmap_snap (-box.x) : tmap_snap (box.x);
  box.y = sprite->flips & TMAP_FLIP_Y ? -tmap_snap (-box.y) : tmap_snap (box.y);
  return box;
}

TmapRaster
tmap_sprites_read (TmapSprites *sprites, TmapSprite *sprite)
{
  if (sprite->source.origin != NULL)
    return sprite->source;
  sprite->source = flip (sprite, tmap_art_read (&sprite->art, &sprite->owned));
  if (sprite->owned != NULL)
    sprites->n_bytes += sizeof (guint32) * sprite->source.width * sprite->source.height;
  return sprite->source;
}

static TmapColor
get_paint (const TmapSprite *sprite)
{
  return sprite->art.tile != NULL ? sprite->art.tile->paint : 0;
}

void
tmap_sprite_recolor (const TmapSprite *sprite, TmapPixels pixels)
{
  tmap_pixels_recolor (pixels, get_paint (sprite), sprite->key.tint);
}

static void
resample (TmapSprites *sprites, TmapRaster source, gboolean average, TmapPixels out)
{
  TmapBox place = tmap_box_from_rect (tmap_pixels_get_rect (out));
  sprites->work_px += (gint64) out.width * out.height;
  if (average && (out.width < source.width || out.height < source.height))
    {
      sprites->work_px += (gint64) source.width * source.height;
      tmap_resample_average (source, place, out);
    }
  else
    tmap_resample_nearest (source, place, out);
}

static void
render (TmapSprites *sprites, TmapSprite *sprite, gboolean average, TmapPixels out)
{
  if (sprite->art.kind == TMAP_ART_NOTHING)
    tmap_pixels_fill (out, 0);
  else if (sprite->art.kind == TMAP_ART_SHEET)
    resample (sprites, tmap_sprites_read (sprites, sprite), average, out);
  else
    {
      TmapSize size = { out.width, out.height };
      if (MAX (out.width, out.height) < SMALL_CELL_PX)
        size = (TmapSize){ SMALL_ART_PX, SMALL_ART_PX };
      TmapPixels drawn = tmap_pixels_new (flip_size (sprite, size));
      tmap_vector_draw (&sprite->art, &sprites->stage->map->grid, sprites->small, drawn);
      sprites->work_px += VECTOR_WORK_PX;
      resample (sprites, flip (sprite, tmap_raster_from_pixels (drawn)), TRUE, out);
      g_free (drawn.data);
    }
  tmap_sprite_recolor (sprite, out);
}

static gboolean
can_borrow (TmapSprites *sprites, TmapSprite *sprite, TmapSize size)
{
  if (sprite->art.kind != TMAP_ART_SHEET || size.width * size.height < MIN_BORROWED_PIXELS)
    return FALSE;
  TmapRaster source = tmap_sprites_read (sprites, sprite);
  return source.width == size.width && source.height == size.height && source.step_x == 1 && source.key == 0
         && sprite->key.tint == 0xffffffff && get_paint (sprite) == 0;
}

/* Where two averaged tiles meet on a slant, each only partly covers the pixels, and the ground would show through. */
static gboolean
has_slanted_seams (const TmapSprites *sprites, const TmapSprite *sprite)
{
  return sprites->average && sprite->key.kind != TMAP_SPRITE_IMAGE && sprite->art.kind == TMAP_ART_SHEET
         && sprites->stage->map->grid.kind != TMAP_GRID_ORTHOGONAL;
}

void
tmap_sprites_make_image (TmapSprites *sprites, TmapSprite *sprite, TmapSize size, TmapSpriteImage *image)
{
  sprites->n_bytes -= count_bytes (image);
  if (count_bytes (image) > 0)
    g_ptr_array_add (sprites->retired, image->pixels.data);
  image->borrowed = can_borrow (sprites, sprite, size);
  if (image->borrowed)
    image->pixels = (TmapPixels){ (guint32 *) sprite->source.origin, sprite->source.step_y, size.width, size.height };
  else
    {
      image->pixels = tmap_pixels_new (size);
      render (sprites, sprite, sprites->average, image->pixels);
      if (has_slanted_seams (sprites, sprite))
        tmap_pixels_harden (image->pixels);
    }
  image->cover = tmap_pixels_find_cover (image->pixels);
  sprites->n_bytes += count_bytes (image);
}

void
tmap_sprites_find_mean (TmapSprites *sprites, TmapSprite *sprite)
{
  guint32 mean = 0;
  render (sprites, sprite, TRUE, (TmapPixels){ &mean, 1, 1, 1 });
  sprite->mean = tmap_pixel_to_channels (mean);
  sprite->has_mean = TRUE;
}
