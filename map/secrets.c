#include "map/secrets.h"

#include "base/text.h"

/* Many long labels would bury the map. The inspector has their whole text. */
#define MOST_LONG_LABELS 24
#define SHORT_LABEL_CHARS 12

TmapMapSecrets *
tmap_map_secrets_new (void)
{
  TmapMapSecrets *secrets = g_new (TmapMapSecrets, 1);
  *secrets = (TmapMapSecrets){ g_array_new (FALSE, FALSE, sizeof (TmapSecretTile)),
                               g_array_new (FALSE, FALSE, sizeof (TmapLabel)) };
  return secrets;
}

void
tmap_map_secrets_free (TmapMapSecrets *secrets)
{
  g_array_unref (secrets->tiles);
  g_array_unref (secrets->labels);
  g_free (secrets);
}

void
tmap_map_secrets_add_label (TmapMapSecrets *secrets, TmapCell cell, const char *text)
{
  TmapLabel label = { .cell = cell, .is_hidden = TRUE };
  g_autofree char *clean = tmap_text_clean (text, TMAP_MAX_LABEL_CHARS - 1);
  g_strlcpy (label.text, clean, sizeof label.text);
  g_array_append_val (secrets->labels, label);
}

TmapOverlay *
tmap_map_secrets_make_overlay (const TmapMapSecrets *secrets)
{
  TmapOverlay *overlay = tmap_overlay_new ();
  overlay->players = tmap_overlay_new ();
  g_array_append_vals (overlay->labels, secrets->labels->data, secrets->labels->len);
  for (guint i = 0; overlay->labels->len > MOST_LONG_LABELS && i < overlay->labels->len; i++)
    {
      TmapLabel *label = &g_array_index (overlay->labels, TmapLabel, i);
      g_autofree char *start = tmap_text_clean (label->text, SHORT_LABEL_CHARS);
      g_strlcpy (label->text, start, sizeof label->text);
    }
  for (guint i = 0; i < secrets->tiles->len; i++)
    g_array_append_val (overlay->secrets, g_array_index (secrets->tiles, TmapSecretTile, i).cell);
  return overlay;
}
