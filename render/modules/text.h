/* The module "text": lays out and draws text objects with Pango. */
#pragma once

#include "map/layer.h"
#include "render/cairo-auto.h"

/* No more of one object's text is drawn, and no letter is larger. */
#define TMAP_TEXT_MAX_BYTES 16384
#define TMAP_TEXT_MAX_SIZE_PX 4096

typedef struct
{
  /* Draws @text with @cr's source, in a box of @width by @height at 0,0. Any thread may call it. */
  void (*draw) (cairo_t *cr, const TmapText *text, double width, double height);
} TmapTextModule;
