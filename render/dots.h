/* A small font of square dots, which is the same everywhere and needs nothing loaded. */
#pragma once

#include "render/pixels.h"

/* Whether the font has every character of @text. */
gboolean tmap_dots_can_draw (const char *text);

/* The pixels that @n_letters take, at @dot_px a dot. Tails reach one dot lower. */
TmapSize tmap_dots_measure (int n_letters, int dot_px);

/* Draws the part that lies on @pixels of @text, whose top-left corner is the whole pixel @at. @ink is opaque. */
void tmap_dots_draw (TmapPixels pixels, TmapPoint at, int dot_px, const char *text, TmapColor ink);

/* The same two for running text, in which narrow letters take less room. */
int tmap_dots_measure_words (const char *text, int dot_px);
void tmap_dots_draw_words (TmapPixels pixels, TmapPoint at, int dot_px, const char *text, TmapColor ink);

/* Draws a pattern of @size dots: @rows from the top, with the rightmost dot in the lowest bit. */
void tmap_dots_draw_rows (TmapPixels pixels, TmapPoint at, int dot_px, const guint8 *rows, TmapSize size,
                          TmapColor ink);
