/* A picture made of coloured characters: a mosaic of half blocks, or a plan. */
#pragma once

#include "base/shapes.h"

/* The window's own colour. */
#define TMAP_BLOCK_CLEAR (-1)
/* The letter of the column that a wide letter runs on into. Nothing is printed for it. */
#define TMAP_BLOCK_TAKEN 0

/* One column of a row. Colours are 0xRRGGBB, until a palette turns them into its numbers. */
typedef struct
{
  gunichar letter;
  gint32 ink, paper;
} TmapBlock;

typedef struct
{
  TmapSize size; /* in characters */
  TmapBlock *data;
} TmapBlocks;

/* All blank and clear. */
TmapBlocks *tmap_blocks_new_blank (TmapSize size);
void tmap_blocks_free (TmapBlocks *blocks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapBlocks, tmap_blocks_free)

static inline TmapBlock *
tmap_blocks_get (const TmapBlocks *blocks, int x, int y)
{
  return &blocks->data[(gsize) y * blocks->size.width + x];
}

/* The columns that tmap_blocks_write() takes for @text, which is UTF-8. */
int tmap_blocks_measure_text (const char *text);

/* Writes as much of @text from @x, @y as the row has room for. Characters that take no column are left out. */
void tmap_blocks_write (TmapBlocks *blocks, int x, int y, const char *text, gint32 ink, gint32 paper);

/* For the link. Unpacking gives NULL unless @bytes holds @size blocks of printable letters. */
GBytes *tmap_blocks_pack (const TmapBlocks *blocks);
TmapBlocks *tmap_blocks_unpack (GBytes *bytes, TmapSize size);

/* Appends a client's or a terminal's codes for a pair of colours. */
typedef void (*TmapPen) (GString *out, gint32 foreground, gint32 background);

/* Appends @n_blocks as text that ends in the window's own colours, with @space for each blank. */
void tmap_blocks_append_row (GString *out, const TmapBlock *row, int n_blocks, TmapPen pen, const char *space);
