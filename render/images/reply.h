/* `tilemap-decode TYPE WIDTH HEIGHT` reads an image file from standard input. It writes this to standard output, and
 * after TMAP_DECODER_DONE the pixels, row by row, as cairo's ARGB32. */
#pragma once

#include <stdint.h>

enum
{
  TMAP_DECODER_DONE,
  TMAP_DECODER_DAMAGED,
  TMAP_DECODER_NO_LOADER,
};

typedef struct
{
  uint32_t outcome;
  uint32_t confined;
  char reason[248]; /* not necessarily text, nor ended by a NUL */
} TmapDecoderReply;
