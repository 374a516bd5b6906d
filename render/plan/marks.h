/* What lies on a plan's ground: areas, the last move, labels and pieces. */
#pragma once

#include "render/plan/page.h"

#define TMAP_MARKS_AREA "++"

/* How a piece is written: two columns of letters, on its colour. */
typedef struct
{
  char letters[TMAP_UTF8_BYTES (2)];
  gint32 ink, paper;
} TmapChip;

TmapChip tmap_marks_get_chip (const TmapPiece *piece);

/* Returns the TmapLabels that could not be written whole on the plan, which the overlay lends. */
GPtrArray *tmap_marks_draw (const TmapPage *page);
