/* One thread's cache of tiles, flipped, tinted and brought to the size that they have on the screen. */
#pragma once

#include "render/art.h"

#define TMAP_SPRITES_RECENT_BITS 12

/* The most that tmap_sprites_get_image() should be asked for, and the same for a reduction, which is dearer to redo. */
#define TMAP_SPRITE_MAX_PIXELS (1 << 18)
#define TMAP_SPRITE_MAX_REDUCED_PIXELS (1 << 22)

typedef enum
{
  TMAP_SPRITE_PLAIN,   /* of a cell value alone */
  TMAP_SPRITE_VARIANT, /* of a cell value and a variant from the chooser */
  TMAP_SPRITE_MENU,    /* of a cell value, as a palette shows it */
  TMAP_SPRITE_IMAGE,   /* of a whole sheet, whose index is the value */
} TmapSpriteKind;

typedef struct
{
  guint32 value;
  TmapColor tint;
  guint64 variant;
  TmapSpriteKind kind;
} TmapSpriteKey;

typedef struct
{
  TmapPixels pixels;
  TmapCover cover;
  gboolean borrowed; /* the pixels are the sheet's own */
} TmapSpriteImage;

typedef struct
{
  gboolean known;
  gint64 time_ms;
  guint64 variant;
} TmapSpriteMoment;

typedef struct
{
  TmapSpriteKey key;
  gboolean varies, has_mean;
  TmapChannels mean;
  /* At one scale a tile has two widths and two heights, so these are found by the low bit of each. */
  TmapSpriteImage images[4];
  TmapBox box; /* in a tile layer, from the cell's anchor */
  gboolean moves;
  TmapSpriteMoment moments[2]; /* the latest two asked for, of a tile that lists its frames */
  TmapArt art;
  guint32 look_flips, flips; /* applied in this order */
  TmapRaster source;         /* once read */
  guint32 *owned;
} TmapSprite;

/* Its fields are here only so that finding a sprite can be inlined. */
typedef struct TmapSprites
{
  const TmapStage *stage;
  gboolean average, small;
  gint64 work_px; /* pixels read and written so far: see tmap_target_spend() */
  gsize n_bytes;
  int n_sharers; /* threads that draw the same picture, which share the room of two; or 0 */
  GHashTable *all;
  GPtrArray *retired; /* pixels of replaced images, which may still be in use */
  TmapSprite *recent[1 << TMAP_SPRITES_RECENT_BITS];
} TmapSprites;

TmapSprites *tmap_sprites_new (const TmapStage *stage);
void tmap_sprites_free (TmapSprites *sprites);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapSprites, tmap_sprites_free)

/* Sprites and their images last until one of these three is called. The last frees them only if they take too much. */
void tmap_sprites_clear (TmapSprites *sprites);
void tmap_sprites_set_scale (TmapSprites *sprites, double scale, gboolean average);
void tmap_sprites_trim (TmapSprites *sprites);

/* The slow halves of the functions below. */
TmapSprite *tmap_sprites_fetch (TmapSprites *sprites, TmapSpriteKey key);
void tmap_sprites_make_image (TmapSprites *sprites, TmapSprite *sprite, TmapSize size, TmapSpriteImage *image);

static inline guint32
tmap_sprite_key_hash (TmapSpriteKey key)
{
  guint32 variant = (guint32) (key.variant * G_GUINT64_CONSTANT (0xff51afd7ed558ccd) >> 32);
  return (key.value + (key.value >> 28) * 1021 + key.tint * 0x2c1b3c6d + variant + key.kind * 0x297a2d39) * 0x9e3779b1;
}

static inline gboolean
tmap_sprite_key_equal (TmapSpriteKey a, TmapSpriteKey b)
{
  return a.value == b.value && a.tint == b.tint && a.variant == b.variant && a.kind == b.kind;
}

static inline TmapSprite *
tmap_sprites_get (TmapSprites *sprites, TmapSpriteKey key)
{
  TmapSprite **slot = &sprites->recent[tmap_sprite_key_hash (key) >> (32 - TMAP_SPRITES_RECENT_BITS)];
  if (G_UNLIKELY (*slot == NULL || !tmap_sprite_key_equal ((*slot)->key, key)))
    *slot = tmap_sprites_fetch (sprites, key);
  return *slot;
}

/* As tmap_chooser_get_variant(), for a plain @sprite that varies. A long list of frames is read once, not for each
 * cell.
 */
guint64 tmap_sprites_get_variant (TmapSprites *sprites, TmapSprite *sprite, guint layer, TmapCell cell, gint64 time_ms);

/* The sprite that @value shows in @cell of @layer at @time_ms. */
static inline TmapSprite *
tmap_sprites_choose (TmapSprites *sprites, guint layer, TmapCell cell, guint32 value, TmapColor tint, gint64 time_ms)
{
  TmapSprite *sprite = tmap_sprites_get (sprites, (TmapSpriteKey){ value, tint });
  if (!sprite->varies)
    return sprite;
  guint64 variant = tmap_sprites_get_variant (sprites, sprite, layer, cell, time_ms);
  return tmap_sprites_get (sprites, (TmapSpriteKey){ value, tint, variant, TMAP_SPRITE_VARIANT });
}

/* @sprite stretched to @size. It takes the place of an earlier image whose sides differ from these by even numbers. */
static inline const TmapSpriteImage *
tmap_sprites_get_image (TmapSprites *sprites, TmapSprite *sprite, TmapSize size)
{
  TmapSpriteImage *image = &sprite->images[(size.width & 1) + 2 * (size.height & 1)];
  if (G_UNLIKELY (image->pixels.width != size.width || image->pixels.height != size.height))
    tmap_sprites_make_image (sprites, sprite, size, image);
  return image;
}

/* Sets @sprite's .mean to the average of its pixels. */
void tmap_sprites_find_mean (TmapSprites *sprites, TmapSprite *sprite);

/* The pixels of a sprite whose art is TMAP_ART_SHEET, flipped but not yet recoloured by the function after it. */
TmapRaster tmap_sprites_read (TmapSprites *sprites, TmapSprite *sprite);
void tmap_sprite_recolor (const TmapSprite *sprite, TmapPixels pixels);

/* The size of @sprite's art once it is flipped. */
TmapSize tmap_sprite_get_size (const TmapSprite *sprite);

/* @box moved to whole pixels of the picture. A half goes the way that the sprite faces. */
TmapBox tmap_sprite_settle (const TmapSprite *sprite, TmapBox box);
