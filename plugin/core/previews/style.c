#include "plugin/core/previews/style.h"

static TmapStyle
get_style (const TmapSettings *settings)
{
  return tmap_settings_get_int (settings, TMAP_SETTING_PREVIEW_STYLE);
}

gboolean
tmap_style_wants_image (const TmapSettings *settings, const TmapDisplay *display, gboolean is_pin)
{
  TmapStyle style = get_style (settings);
  return (style == TMAP_STYLE_PICTURE && display->may_force)
         || (style <= TMAP_STYLE_PICTURE && (display->shows_images || (is_pin && display->pins_images)));
}

gboolean
tmap_style_wants_plan (const TmapSettings *settings)
{
  return get_style (settings) != TMAP_STYLE_BLOCKS;
}

static char *
describe (const TmapSettings *settings, const TmapDisplay *display)
{
  if (!tmap_settings_get_int (settings, TMAP_SETTING_PREVIEWS))
    return g_strdup ("previews are off; \\tilemap set previews on shows them");
  gboolean is_image = tmap_style_wants_image (settings, display, FALSE);
  const char *kind = is_image ? "pictures" : tmap_style_wants_plan (settings) ? "plans" : "blocks";
  const char *advice = display->advice;
  if (is_image && !display->shows_images)
    advice = "if they show as boxes or gaps, set preview-style to auto";
  else if (!is_image && display->shows_images)
    advice = "\\tilemap set preview-style auto gives pictures here";
  else if (!tmap_style_wants_plan (settings))
    advice = "\\tilemap set preview-style auto gives plans that one can play from";
  return g_strconcat ("previews are ", kind, advice != NULL ? "; " : NULL, advice, NULL);
}

void
tmap_style_say (TmapClient *client, TmapPlace place)
{
  TmapDisplay display = tmap_client_get_display (client, place);
  g_autofree char *text = describe (client->settings, &display);
  tmap_client_say (client, place, "%s", text);
}
