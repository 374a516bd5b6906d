/* One Page Dungeon's JSON, and donjon's JSON and TSV. No secret may show in the tag that players get. */
#include "map/fixtures.h"
#include "map/formats/dungeon/donjon-tsv.h"
#include "map/formats/dungeon/donjon.h"
#include "map/formats/dungeon/watabou.h"
#include "map/formats/tag-map.h"
#include "map/formats/tag-secrets.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

static void
check_secrets (const TmapMap *map)
{
  g_autoptr (TmapTag) tag = tmap_tag_from_map (map, NULL);
  for (guint i = 0; tag != NULL && i < map->secrets->tiles->len; i++)
    g_assert (!tmap_fixtures_is_secret (tag, g_array_index (map->secrets->tiles, TmapSecretTile, i).cell));
  if (tag != NULL)
    tmap_tag_restore_secrets (tag, map);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  static const TmapFormat *const formats[] = { &tmap_format_watabou, &tmap_format_donjon, &tmap_format_donjon_tsv };
  const TmapReader reader = { 0 };
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      if (!formats[i]->recognises (bytes, &reader))
        continue;
      g_autoptr (GError) error = NULL;
      g_autoptr (TmapMap) map = formats[i]->read (&(TmapFile){ bytes, NULL }, &reader, &error);
      g_assert ((map == NULL) == (error != NULL));
      if (map != NULL)
        check_secrets (map);
    }
  return 0;
}
