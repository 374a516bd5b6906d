/* `tilemap-decode TYPE WIDTH HEIGHT SHRINK` reads an image file from standard input. It writes the pixels to standard
 * output as cairo's ARGB32, each the mean of SHRINK by SHRINK of the image's. They come in bands of rows, with this
 * before each band. One that says TMAP_DECODER_DAMAGED is the last. */
#pragma once

#include <stdint.h>

/* SHRINK is a power of two up to this. */
#define TMAP_DECODER_MAX_SHRINK 16

#define TMAP_DECODER_SHRUNK(side_px, shrink) (((side_px) + (shrink) -1) / (shrink))

/* How many rows of that width make a band, other than the last. */
#define TMAP_DECODER_BAND_PIXELS 65536
#define TMAP_DECODER_BAND_ROWS(width_px) (TMAP_DECODER_BAND_PIXELS / (width_px))

enum
{
  TMAP_DECODER_DONE,
  TMAP_DECODER_DAMAGED,
};

typedef struct
{
  uint32_t outcome;
  uint32_t confined;
  char reason[248]; /* not necessarily text, nor ended by a NUL */
} TmapDecoderReply;
