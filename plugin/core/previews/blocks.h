/* Turns pixels into half blocks in the colours that a client has. */
#pragma once

#include "plugin/core/host/host.h"

/* @rgba holds @size_px pixels of R, G, B, A. The result has a block for each column and each two rows. */
TmapBlock *tmap_blocks_new (const guint8 *rgba, TmapSize size_px, const TmapDisplay *display);
