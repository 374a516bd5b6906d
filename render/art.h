/* What a tile or an image looks like, given the sheets that have arrived. */
#pragma once

#include "render/resample.h"
#include "render/stage.h"

typedef enum
{
  TMAP_ART_NOTHING,
  TMAP_ART_SHEET,
  TMAP_ART_STROKES,
  TMAP_ART_PLACEHOLDER, /* for what is still to come */
  TMAP_ART_CROSS,       /* for what is missing */
} TmapArtKind;

typedef struct
{
  TmapArtKind kind;
  guint32 id;
  const TmapTileset *tileset; /* or NULL */
  const TmapTile *tile;       /* or NULL */
  TmapSize size_px;           /* never empty */
  gboolean unknown;           /* it has no picture, and no warning about a file says why */

  /* TMAP_ART_SHEET */
  TmapPixels sheet;
  guint32 key;
  gboolean quartered;
  TmapCell corners[4]; /* in the sheet, of the whole or of each quarter; they may lie outside it */
} TmapArt;

TmapArt tmap_art_for_look (const TmapStage *stage, const TmapLook *look);
TmapArt tmap_art_for_id (const TmapStage *stage, guint32 id);
TmapArt tmap_art_for_image (const TmapStage *stage, int sheet);

/* The pixels of TMAP_ART_SHEET. If they had to be put together, *@owned is set to memory that the caller frees. */
TmapRaster tmap_art_read (const TmapArt *art, guint32 **owned);

/* Where @art goes in a tile layer, from its cell's anchor, when the cell has @flips. */
TmapBox tmap_art_place (const TmapArt *art, const TmapGrid *grid, guint32 flips);

/* How far @flips turn a tile clockwise about its centre, in degrees: 0 but on a hexagonal grid. */
int tmap_art_get_turn (const TmapGrid *grid, guint32 flips);
