#include "tests/unit/map/formats/json-peer.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_assert (agrees_with_jansson ((const char *) data, size));
  return 0;
}
