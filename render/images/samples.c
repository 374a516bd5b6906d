#include "render/images/samples.h"

#include "base/error.h"
#include "render/images/decode.h"

#include <stdlib.h>

/* The first pixel of each, and how far JPEG may stray from it in a channel. */
#define COLOR 0xffc08020
#define TOLERANCE 4

static const struct
{
  const char *type, *base64;
} samples[] = {
  { "png", "iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAIAAAD91JpzAAAAFklEQVR4nGM80KDAwMDAxMDAwMDAAAARSgFktggkBgAAAABJRU5E"
           "rkJggg==" },
  { "jpeg", "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAIBAQEBAQIBAQECAgICAgQDAgICAgUEBAMEBgUGBgYFBgYGBwkIBgcJBwYGCAsICQoK"
            "CgoKBggLDAsKDAkKCgr/2wBDAQICAgICAgUDAwUKBwYHCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoK"
            "CgoKCgoKCgr/wAARCAACAAIDASIAAhEBAxEB/8QAFQABAQAAAAAAAAAAAAAAAAAAAAb/xAAUEAEAAAAAAAAAAAAAAAAAAAAA/8QA"
            "FAEBAAAAAAAAAAAAAAAAAAAACP/EABQRAQAAAAAAAAAAAAAAAAAAAAD/2gAMAwEAAhEDEQA/AKAAEygf/9k=" },
  { "gif", "R0lGODdhAgACAIEAAMCAIAAAAAAAAAAAACwAAAAAAgACAAAIBgABCAQQEAA7" },
  { "bmp", "Qk1GAAAAAAAAADYAAAAoAAAAAgAAAAIAAAABABgAAAAAABAAAADEDgAAxA4AAAAAAAAAAAAAIIDAIIDAAAAggMAggMAAAA==" },
  { "webp", "UklGRh4AAABXRUJQVlA4TBEAAAAvAUAAAAdQwAIXpP+BiOh/AAA=" },
  { "aseprite", "AQEAAOClAgACAAIAIAABAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
                "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAABZAAAA+vECAGQAAAACAAAA"
                "IAAAAAQgAQAAAAAAAAAAAAAA/wAAAAQAbmFtZQAAAAApAAAABSAAAAAAAAD/AgAAAAAAAAAAAgACAHicO9Cg8P8AEgYAT/QJ"
                "fSgAAAD68QEAZAAAAAEAAAAYAAAABSAAAAAAAAD/AQAAAAAAAAAAAAA=" },
};

static gboolean
try_sample (const char *base64, gboolean *confined, GError **error)
{
  gsize size = 0;
  guchar *data = g_base64_decode (base64, &size);
  g_autoptr (GBytes) file = g_bytes_new_take (data, size);
  g_autoptr (cairo_surface_t) image = tmap_decode_image (file, confined, error);
  for (int shift = 0; image != NULL && shift < 32; shift += 8)
    {
      guint32 pixel = *(const guint32 *) cairo_image_surface_get_data (image);
      if (abs ((int) (pixel >> shift & 255) - (int) (COLOR >> shift & 255)) > TOLERANCE)
        return tmap_fail (error, TMAP_ERROR_IO, "its colours come out wrong");
    }
  return image != NULL;
}

char *
tmap_image_samples_try (gboolean *confined, GError **error)
{
  g_autoptr (GString) types = g_string_new (NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      if (!try_sample (samples[i].base64, confined, error))
        {
          g_prefix_error (error, "a sound %s image does not decode: ", samples[i].type);
          return NULL;
        }
      g_string_append_printf (types, "%s%s", i > 0 ? ", " : "", samples[i].type);
    }
  return g_strdup (types->str);
}
