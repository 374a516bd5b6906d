/* The module "jpeg": packs a painted picture of our own, which a PNG would hardly make smaller. */
#pragma once

#include "render/pixels.h"

typedef struct
{
  /* What is clear comes out black. Neither side may pass 65,500 px. */
  GBytes *(*encode) (TmapPixels pixels);
} TmapJpegModule;
