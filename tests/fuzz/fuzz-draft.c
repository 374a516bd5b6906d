#include "viewer/draft.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  g_autoptr (GError) error = NULL;
  TmapDraftContent content = { 0 };
  gboolean is_read = tmap_draft_file_parse (bytes, &content, &error);
  g_assert (is_read == (error == NULL));
  tmap_draft_content_clear (&content);
  return 0;
}
