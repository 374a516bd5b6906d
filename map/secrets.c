#include "map/secrets.h"

#include "base/text.h"

TmapSecrets *
tmap_secrets_new (void)
{
  TmapSecrets *secrets = g_new (TmapSecrets, 1);
  *secrets = (TmapSecrets){ g_array_new (FALSE, FALSE, sizeof (TmapSecretTile)),
                            g_array_new (FALSE, FALSE, sizeof (TmapLabel)) };
  return secrets;
}

void
tmap_secrets_free (TmapSecrets *secrets)
{
  g_array_unref (secrets->tiles);
  g_array_unref (secrets->labels);
  g_free (secrets);
}

void
tmap_secrets_add_label (TmapSecrets *secrets, TmapCell cell, const char *text)
{
  TmapLabel label = { .cell = cell, .is_hidden = TRUE };
  g_autofree char *clean = tmap_text_clean (text, TMAP_MAX_LABEL_CHARS - 1);
  g_strlcpy (label.text, clean, sizeof label.text);
  g_array_append_val (secrets->labels, label);
}

TmapOverlay *
tmap_secrets_make_overlay (const TmapSecrets *secrets)
{
  TmapOverlay *overlay = tmap_overlay_new ();
  overlay->players = tmap_overlay_new ();
  g_array_append_vals (overlay->labels, secrets->labels->data, secrets->labels->len);
  for (guint i = 0; i < secrets->tiles->len; i++)
    g_array_append_val (overlay->secrets, g_array_index (secrets->tiles, TmapSecretTile, i).cell);
  return overlay;
}
