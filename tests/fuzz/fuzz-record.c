/* A stored map's file. Whatever is read must be written in a form that reads again. */
#include "plugin/core/store/record.h"

#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  const char *text = size > 0 ? (const char *) data : "";
  g_autoptr (TmapRecord) record = tmap_record_new ("7kq2", (TmapMapKey){ 0 });
  tmap_record_decode (record, text, MIN (size, TMAP_RECORD_HEAD_BYTES), FALSE, NULL);
  if (!tmap_record_decode (record, text, size, TRUE, NULL))
    return 0;
  gsize length = 0;
  g_autofree char *written = tmap_record_encode (record, &length);
  if (!tmap_record_decode (record, written, length, TRUE, NULL))
    abort ();
  return 0;
}
