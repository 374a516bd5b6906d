/* Each codec gives the first picture in a file to rows.h, or gives up there. The process ends straight afterwards, so
 * nothing is freed. */
#pragma once

#include "base/shapes.h"

typedef struct
{
  const guint8 *data;
  gsize size;
  TmapSize size_px; /* as its header gave it */
} TmapImageFile;

void tmap_codec_png (TmapImageFile file);
void tmap_codec_jpeg (TmapImageFile file);
void tmap_codec_gif (TmapImageFile file);
void tmap_codec_bmp (TmapImageFile file);
void tmap_codec_webp (TmapImageFile file);
void tmap_codec_aseprite (TmapImageFile file);
