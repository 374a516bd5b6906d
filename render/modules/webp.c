#include "render/modules/webp.h"

#include "base/error.h"

#include <webp/encode.h>
#include <webp/mux.h>

/* From 0 to 9. Higher ones take several times as long to save a few percent. */
#define EFFORT 1

struct TmapWebp
{
  WebPAnimEncoder *encoder;
  WebPConfig config;
  TmapSize size;
};

static TmapWebp *
start (TmapSize size, GError **error)
{
  g_autofree TmapWebp *webp = g_new0 (TmapWebp, 1);
  WebPAnimEncoderOptions options;
  if (WebPAnimEncoderOptionsInit (&options) && WebPConfigInit (&webp->config)
      && WebPConfigLosslessPreset (&webp->config, EFFORT))
    {
      options.anim_params.bgcolor = 0;
      webp->encoder = WebPAnimEncoderNew (size.width, size.height, &options);
    }
  if (webp->encoder == NULL)
    return tmap_fail_null (error, TMAP_ERROR_IO, "libwebp cannot start an animation of %dx%d px", size.width,
                           size.height);
  webp->size = size;
  return g_steal_pointer (&webp);
}

static gboolean
fail (TmapWebp *webp, GError **error)
{
  return tmap_fail (error, TMAP_ERROR_IO, "libwebp failed: %s", WebPAnimEncoderGetError (webp->encoder));
}

static gboolean
add (TmapWebp *webp, TmapColor *colors, int time_ms, GError **error)
{
  WebPPicture picture;
  if (!WebPPictureInit (&picture))
    return fail (webp, error);
  picture.use_argb = 1;
  picture.width = picture.argb_stride = webp->size.width;
  picture.height = webp->size.height;
  picture.argb = colors;
  return WebPAnimEncoderAdd (webp->encoder, &picture, time_ms, &webp->config) || fail (webp, error);
}

static GBytes *
finish (TmapWebp *webp, int end_ms, GError **error)
{
  WebPData data = { 0 };
  if (WebPAnimEncoderAdd (webp->encoder, NULL, end_ms, NULL) && WebPAnimEncoderAssemble (webp->encoder, &data))
    return g_bytes_new_with_free_func (data.bytes, data.size, WebPFree, (gpointer) data.bytes);
  fail (webp, error);
  return NULL;
}

static void
free_webp (TmapWebp *webp)
{
  WebPAnimEncoderDelete (webp->encoder);
  g_free (webp);
}

const TmapWebpModule tmap_module_webp = { start, add, finish, free_webp };
