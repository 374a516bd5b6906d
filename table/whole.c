#include "table/whole.h"

#include "base/error.h"
#include "table/pack.h"
#include "table/project.h"

#include <string.h>

#define ALL_COVERED "all"
#define LAST_ROUND 999999999
#define FINGERPRINT_CHARS 16

/* The fog of a link is its veil, because the first release refuses a tag with both src and fog. */
static const char *const attributes[] = { "round", "fog", "veil", "tokens", "details" };

guint32
tmap_whole_get_round (const TmapTag *tag)
{
  const char *text = tmap_tag_get_extra (tag, "round");
  guint64 round = 0;
  return text != NULL && g_ascii_string_to_unsigned (text, 10, 1, LAST_ROUND, &round, NULL) ? (guint32) round : 0;
}

gboolean
tmap_whole_is_table (const TmapTag *tag)
{
  return tmap_whole_get_round (tag) > 0;
}

void
tmap_whole_strip (TmapTag *tag)
{
  if (!tmap_whole_is_table (tag))
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (attributes); i++)
    tmap_tag_set_extra (tag, attributes[i], NULL);
}

static gboolean
read_fog (TmapTable *table, const char *fog, GError **error)
{
  gsize n_cells = tmap_table_count_cells (table);
  table->covered =
      g_str_equal (fog, ALL_COVERED) ? memset (g_malloc (n_cells), 1, n_cells) : tmap_unpack_mask (fog, n_cells, error);
  tmap_table_erase_covered (table);
  return table->covered != NULL;
}

TmapTable *
tmap_whole_read (const TmapTag *tag, GError **error)
{
  g_autoptr (TmapTable) table = tmap_table_new (tag);
  tmap_whole_strip (table->tag);
  table->round = tmap_whole_get_round (tag);
  const char *fog = tmap_tag_get_extra (tag, tag->src != NULL ? "veil" : "fog"),
             *tokens = tmap_tag_get_extra (tag, "tokens");
  if (table->round > 0 && tag->src != NULL && tmap_tag_get_extra (tag, "fog") != NULL)
    return tmap_fail_null (error, TMAP_ERROR_INVALID, "the tag has both src and fog; expected one of them");
  if (table->round > 0
      && ((fog != NULL && !read_fog (table, fog, error)) || !tmap_tokens_unpack (table->tokens, tokens, error)
          || !tmap_details_unpack (table->details, tmap_tag_get_extra (tag, "details"), error)))
    return NULL;
  return g_steal_pointer (&table);
}

guint8 *
tmap_whole_choose_fog (const TmapTable *table, const TmapTag *map, TmapFogChoice choice)
{
  TmapSize size = tmap_fog_get_size (map), before = tmap_fog_get_size (table->tag);
  gsize n_cells = (gsize) size.width * size.height;
  if (choice == TMAP_FOG_AS_IT_IS && tmap_table_count_covered (table) == 0)
    return NULL;
  gboolean is_same_size = size.width == before.width && size.height == before.height;
  if (choice != TMAP_FOG_EVERYWHERE && table->covered != NULL && is_same_size)
    return g_memdup2 (table->covered, n_cells);
  return memset (g_malloc (n_cells), 1, n_cells);
}

TmapTag *
tmap_whole_write (const TmapTable *table, const TmapTag *map, const guint8 *covered)
{
  g_autoptr (TmapTable) next = tmap_table_project (table, map, covered);
  gsize n_cells = tmap_table_count_cells (next);
  g_autofree char *round = g_strdup_printf ("%u", table->round + 1), *tokens = tmap_tokens_pack (next->tokens);
  g_autofree char *fog = covered == NULL                              ? NULL
                         : tmap_table_count_covered (next) == n_cells ? g_strdup (ALL_COVERED)
                                                                      : tmap_pack (covered, n_cells);
  g_autofree char *details = tmap_details_pack (next->details);
  const char *const values[G_N_ELEMENTS (attributes)] = { round, map->src == NULL ? fog : NULL,
                                                          map->src != NULL ? fog : NULL, tokens, details };
  for (gsize i = 0; i < G_N_ELEMENTS (attributes); i++)
    tmap_tag_set_extra (next->tag, attributes[i], values[i]);
  return g_steal_pointer (&next->tag);
}

/* As the first release made them, and left them in stored tables. */
static char *
dup_first_fingerprint (const TmapTag *tag)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  g_autofree char *shape = g_strdup_printf ("%dx%d %u", tag->size.width, tag->size.height, tmap_whole_get_round (tag));
  const char *texts[] = {
    shape, tag->tiles, tag->defs, tag->src, tmap_tag_get_extra (tag, "fog"), tmap_tag_get_extra (tag, "tokens")
  };
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    if (texts[i] != NULL)
      g_checksum_update (checksum, (const guchar *) texts[i], (gssize) strlen (texts[i]) + 1);
  g_checksum_update (checksum, (const guchar *) tag->cells, (gssize) (tmap_tag_count_cells (tag) * sizeof (guint16)));
  return g_strndup (g_checksum_get_string (checksum), FINGERPRINT_CHARS);
}

gboolean
tmap_whole_was_seen (const TmapTable *table, const TmapTag *tag)
{
  g_autofree char *fingerprint = tmap_tag_dup_fingerprint (tag), *first = dup_first_fingerprint (tag);
  return tmap_table_recalls (table->seen, fingerprint) || tmap_table_recalls (table->seen, first);
}
