/* The prefix codes of deflate (RFC 1951, section 3.2.2). */
#pragma once

#include <glib.h>

#define TMAP_HUFFMAN_MAX_SYMBOLS 286

typedef struct
{
  guint16 bits; /* the first to be sent is the lowest */
  guint8 n_bits;
} TmapCode;

/* Gives each symbol whose count is not 0 a code of at most @max_bits, and the others none. The code is complete, as
 * decoders demand, so at least two symbols get one. */
void tmap_huffman_assign (const guint32 *counts, int n_symbols, int max_bits, TmapCode *codes);
