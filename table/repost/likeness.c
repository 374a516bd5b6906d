/* Each cell gets a sign: first its tiles, and then, for a map with other tiles, only whether it differs from the cells
 * beside it. Patches of signs that occur once in the old map vote for a shift. The maps are alike if, at that shift or
 * with a corner in common, their signs agree far more often than chance would have it. */
#include "table/repost/likeness.h"

#define PATCH_CELLS 4
#define N_SIGNS 256
#define REPEATED G_MAXUINT
/* Cohen's kappa: 0 is chance and 1 is equality. */
#define LEAST_AGREEMENT 0.6
/* A few rare signs can coincide by accident. */
#define LEAST_EVIDENCE_CELLS 6
/* Two blank maps are alike, but any likeness of drawn cells says more. */
#define BLANK_AGREEMENT 0.601

typedef struct
{
  TmapSize size;
  guint8 *signs;
} Signs;

static Signs
sign_tiles (const TmapTag *tag)
{
  gsize n_cells = (gsize) tag->size.width * tag->size.height;
  Signs tiles = { tag->size, g_malloc0 (n_cells) };
  for (int layer = 0; layer < tag->n_layers; layer++)
    for (gsize i = 0; i < n_cells; i++)
      {
        guint value = tmap_tag_get_layer (tag, layer)[i];
        tiles.signs[i] += (value + (value >> 8) * 37) * (22 * layer + 1);
      }
  return tiles;
}

/* The last row and column, which have no neighbours, are left off. */
static Signs
turn_to_edges (Signs map)
{
  guint8 *edge = map.signs;
  for (int y = 0; y + 1 < map.size.height; y++)
    for (int x = 0; x + 1 < map.size.width; x++)
      {
        const guint8 *sign = &map.signs[y * map.size.width + x];
        *edge++ = (*sign != sign[1]) + 2 * (*sign != sign[map.size.width]);
      }
  return (Signs){ { map.size.width - 1, map.size.height - 1 }, map.signs };
}

static gpointer
hash_patch (Signs map, int x, int y)
{
  guint hash = 0;
  for (int i = 0; i < PATCH_CELLS * PATCH_CELLS; i++)
    hash = (hash + map.signs[(y + i / PATCH_CELLS) * map.size.width + x + i % PATCH_CELLS]) * 16777619;
  return GUINT_TO_POINTER (hash);
}

static TmapCell
elect_shift (Signs old, Signs new)
{
  g_autoptr (GHashTable) places = g_hash_table_new (NULL, NULL);
  for (int y = 0; y + PATCH_CELLS <= old.size.height; y++)
    for (int x = 0; x + PATCH_CELLS <= old.size.width; x++)
      {
        gpointer patch = hash_patch (old, x, y);
        guint place = g_hash_table_contains (places, patch) ? REPEATED : (guint) (y * old.size.width + x + 1);
        g_hash_table_insert (places, patch, GUINT_TO_POINTER (place));
      }

  int stride = old.size.width + new.size.width;
  g_autofree guint *votes = g_new0 (guint, (gsize) stride * (old.size.height + new.size.height));
  TmapCell elected = { 0 };
  guint most = 0;
  for (int y = 0; y + PATCH_CELLS <= new.size.height; y++)
    for (int x = 0; x + PATCH_CELLS <= new.size.width; x++)
      {
        guint place = GPOINTER_TO_UINT (g_hash_table_lookup (places, hash_patch (new, x, y)));
        if (place == 0 || place == REPEATED)
          continue;
        TmapCell shift = { x - (int) (place - 1) % old.size.width, y - (int) (place - 1) / old.size.width };
        if (++votes[(shift.y + old.size.height) * stride + shift.x + old.size.width] > most)
          {
            most++;
            elected = shift;
          }
      }
  return elected;
}

/* 0 unless the maps overlap in at least half of the smaller one. */
static double
measure_agreement (Signs old, Signs new, TmapCell shift)
{
  TmapRect both = tmap_rect_intersect ((TmapRect){ shift.x, shift.y, old.size.width, old.size.height },
                                       (TmapRect){ 0, 0, new.size.width, new.size.height });
  double n_cells = (double) both.width * both.height, n_same = 0, chance = 0;
  if (tmap_rect_is_empty (both)
      || 2 * n_cells < MIN (old.size.width * old.size.height, new.size.width *new.size.height))
    return 0;
  guint n_old[N_SIGNS] = { 0 }, n_new[N_SIGNS] = { 0 };
  for (int y = both.y; y < both.y + both.height; y++)
    for (int x = both.x; x < both.x + both.width; x++)
      {
        guint8 a = old.signs[(y - shift.y) * old.size.width + x - shift.x], b = new.signs[y * new.size.width + x];
        n_same += a == b;
        n_old[a]++;
        n_new[b]++;
      }
  for (int sign = 0; sign < N_SIGNS; sign++)
    chance += (double) n_old[sign] * n_new[sign] / n_cells;
  if (chance >= n_cells)
    return n_old[0] > 0 ? BLANK_AGREEMENT : 0;
  return n_same - chance >= MIN (LEAST_EVIDENCE_CELLS, n_cells / 5) ? (n_same - chance) / (n_cells - chance) : 0;
}

static gboolean
find_shift (Signs old, Signs new, TmapCell *shift)
{
  int right = new.size.width - old.size.width, down = new.size.height - old.size.height;
  const TmapCell shifts[] = { { 0, 0 }, elect_shift (old, new), { right, 0 }, { 0, down }, { right, down } };
  double best = LEAST_AGREEMENT;
  for (gsize i = 0; i < G_N_ELEMENTS (shifts); i++)
    {
      double agreement = measure_agreement (old, new, shifts[i]);
      if (agreement > best)
        {
          best = agreement;
          *shift = shifts[i];
        }
    }
  return best > LEAST_AGREEMENT;
}

gboolean
tmap_likeness_find (const TmapTag *old, const TmapTag *new, TmapCell *shift)
{
  *shift = (TmapCell){ 0 };
  if (old->src != NULL || new->src != NULL)
    return g_strcmp0 (old->src, new->src) == 0;
  Signs before = sign_tiles (old), after = sign_tiles (new);
  gboolean is_alike = (tmap_tag_has_same_tiles (old, new) && find_shift (before, after, shift))
                      || find_shift (turn_to_edges (before), turn_to_edges (after), shift);
  g_free (before.signs);
  g_free (after.signs);
  return is_alike;
}
