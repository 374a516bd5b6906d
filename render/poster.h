/* A picture for people who have no plugin: large enough to play from, with rulers, and small enough to be previewed. */
#pragma once

#include "render/scene.h"

#define TMAP_POSTER_SIDE_PX 2048

typedef struct
{
  GBytes *file;     /* owned */
  const char *type; /* "png", or "jpeg" for a painted map */
  TmapSize size_px;
  TmapSize margin_px; /* that the rulers take, on the left and above */
  double scale;
  TmapPoint corner; /* where the top-left corner of the scene's own picture lies in this one */
} TmapPoster;

/* It is under TMAP_MAX_POSTER_BYTES. A map too large to show in full detail is cropped to what is revealed. */
TmapPoster tmap_poster_draw (TmapScene *scene);

/* From the scene's picture to the poster, and back. */
TmapBox tmap_poster_place (const TmapPoster *poster, TmapBox box);
TmapPoint tmap_poster_find (const TmapPoster *poster, TmapPoint point);
