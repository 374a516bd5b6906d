/* Any tag that is read must be written and read again to the same cells. */
#include "base/error.h"
#include "map/tag/tag.h"

#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  gsize length = 0;
  const char *text = tmap_tag_find ((const char *) data, size, &length);
  g_autoptr (GError) error = NULL;
  g_autoptr (TmapTag) tag = text != NULL ? tmap_tag_parse (text, length, NULL, NULL, &error) : NULL;
  g_autofree char *written = tag != NULL ? tmap_tag_write (tag, NULL, NULL) : NULL;
  if (written == NULL)
    return 0;
  g_auto (GStrv) lines = tmap_tag_cut (written, 100);
  g_autofree char *joined = g_strjoinv ("", lines);
  g_autoptr (TmapTag) again = tmap_tag_parse (joined, strlen (joined), NULL, NULL, &error);
  /* The writer adds the attributes that have defaults, which may take a tag past the limit. */
  if (g_error_matches (error, TMAP_ERROR, TMAP_ERROR_LIMIT))
    return 0;
  g_assert (again != NULL && tmap_tag_count_cells (again) == tmap_tag_count_cells (tag));
  g_assert (tag->cells == NULL
            || memcmp (again->cells, tag->cells, tmap_tag_count_cells (tag) * sizeof (guint16)) == 0);
  return 0;
}
