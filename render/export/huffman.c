#include "render/export/huffman.h"

#include <stdlib.h>

#define MAX_BITS 15

typedef struct
{
  guint32 weight;
  guint16 symbol, parent;
} Node;

static int
compare_nodes (const void *a, const void *b)
{
  const Node *first = a, *second = b;
  return first->weight != second->weight ? (first->weight < second->weight ? -1 : 1) : first->symbol - second->symbol;
}

/* @nodes starts with the leaves, lightest first. Branches are made in order of weight too, so the lightest node is
 * always at the head of one of the two lists. Returns the greatest depth. */
static int
find_depths (Node *nodes, int n_leaves, guint8 *depths)
{
  int n_nodes = 2 * n_leaves - 1;
  for (int made = n_leaves, leaf = 0, branch = n_leaves; made < n_nodes; made++)
    {
      nodes[made].weight = 0;
      for (int side = 0; side < 2; side++)
        {
          gboolean takes_leaf = leaf < n_leaves && (branch == made || nodes[leaf].weight <= nodes[branch].weight);
          Node *child = &nodes[takes_leaf ? leaf++ : branch++];
          child->parent = (guint16) made;
          nodes[made].weight += child->weight;
        }
    }
  depths[n_nodes - 1] = 0;
  for (int i = n_nodes - 2; i >= 0; i--)
    depths[i] = depths[nodes[i].parent] + 1;
  return depths[0];
}

static void
number_codes (TmapCode *codes, int n_symbols)
{
  guint n_of_length[MAX_BITS + 1] = { 0 }, next[MAX_BITS + 1] = { 0 };
  for (int i = 0; i < n_symbols; i++)
    n_of_length[codes[i].n_bits]++;
  for (int n_bits = 2; n_bits <= MAX_BITS; n_bits++)
    next[n_bits] = (next[n_bits - 1] + n_of_length[n_bits - 1]) << 1;
  for (int i = 0; i < n_symbols; i++)
    for (guint number = next[codes[i].n_bits]++, bit = 0; bit < codes[i].n_bits; bit++)
      codes[i].bits = (guint16) (codes[i].bits << 1 | (number >> bit & 1));
}

void
tmap_huffman_assign (const guint32 *counts, int n_symbols, int max_bits, TmapCode *codes)
{
  Node nodes[2 * TMAP_HUFFMAN_MAX_SYMBOLS];
  guint8 depths[2 * TMAP_HUFFMAN_MAX_SYMBOLS];
  int n_leaves = 0;
  for (int i = 0; i < n_symbols; i++)
    if (counts[i] > 0)
      nodes[n_leaves++] = (Node){ counts[i], (guint16) i };
  for (int i = 0; n_leaves < 2; i++)
    if (counts[i] == 0)
      nodes[n_leaves++] = (Node){ 1, (guint16) i };
  qsort (nodes, n_leaves, sizeof *nodes, compare_nodes);
  /* Evening out the weights makes the tree shallower, and keeps their order. */
  while (find_depths (nodes, n_leaves, depths) > max_bits)
    for (int i = 0; i < n_leaves; i++)
      nodes[i].weight = (nodes[i].weight + 1) / 2;
  memset (codes, 0, n_symbols * sizeof *codes);
  for (int i = 0; i < n_leaves; i++)
    codes[nodes[i].symbol].n_bits = depths[i];
  number_codes (codes, n_symbols);
}
