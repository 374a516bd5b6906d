/* Fits a picture of characters to the colours that a client or a terminal has. */
#pragma once

#include "base/tty/blocks.h"

typedef enum
{
  TMAP_PICTURE_BLOCKS_PALETTE, /* a few colours, by their places in a list */
  TMAP_PICTURE_BLOCKS_256,     /* xterm's colours 16 to 255 */
  TMAP_PICTURE_BLOCKS_RGB,     /* 0xRRGGBB */
} TmapPictureKind;

typedef struct
{
  TmapPictureKind kind;
  const guint32 *colors; /* that list, as 0xRRGGBB */
  int n_colors;
} TmapPalette;

/* What terminals commonly show for ANSI's colours: the eight plain ones, and then the bright. */
extern const guint32 tmap_ansi_colors[16];

/* Half blocks, one for each column and each two rows. @rgba holds @size_px pixels of R, G, B, A. */
TmapBlocks *tmap_palette_make_mosaic (TmapPalette palette, const guint8 *rgba, TmapSize size_px);

/* Turns the colours of @plan into @palette's. A letter that stood out from its paper still does. */
void tmap_palette_fit_plan (TmapPalette palette, TmapBlocks *plan);
