/* The module "webp": puts frames together as a lossless animation that loops. */
#pragma once

#include "base/shapes.h"

typedef struct TmapWebp TmapWebp;

typedef struct
{
  TmapWebp *(*start) (TmapSize size, GError **error);
  /* @colors is the whole frame, row by row. Times rise from 0. */
  gboolean (*add) (TmapWebp *webp, TmapColor *colors, int time_ms, GError **error);
  GBytes *(*finish) (TmapWebp *webp, int end_ms, GError **error);
  void (*free) (TmapWebp *webp);
} TmapWebpModule;
