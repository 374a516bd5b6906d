/* The colours of text in the client's theme. This file knows no client's header. */
#pragma once

#include <glib.h>

#pragma GCC visibility push(hidden)

#define TMAP_HEXCHAT_N_COLOURS 32

/* Sets @palette, as 0xRRGGBB, from the text of HexChat's or ZoiteChat's colors.conf. */
void tmap_hexchat_read_palette (guint32 palette[TMAP_HEXCHAT_N_COLOURS], const char *text);

#pragma GCC visibility pop
