#include "map/formats/gmcp.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

static void
write_again (const TmapTag *tag, G_GNUC_UNUSED gpointer data)
{
  g_free (tmap_gmcp_write (tag, NULL, NULL));
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (TmapGmcp) gmcp = tmap_gmcp_new ();
  g_autoptr (GError) line_error = NULL, file_error = NULL;
  tmap_gmcp_read_line (gmcp, (const char *) data, size, write_again, NULL, &line_error);
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  g_autoptr (TmapMap) map = tmap_format_gmcp.read (&(TmapFile){ bytes, NULL }, &(TmapReader){ 0 }, &file_error);
  g_assert ((map == NULL) == (file_error != NULL));
  return 0;
}
