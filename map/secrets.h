/* What a map's file keeps for its owner: secret doors, traps and notes. None of it is in the map's layers or its
 * overlay, so whatever draws or sends the map leaves it out unless it asks. */
#pragma once

#include "map/overlay.h"

typedef struct
{
  TmapCell cell;
  int layer;     /* of the map's tag: 0 or 1 */
  guint16 value; /* what is really there */
} TmapSecretTile;

typedef struct
{
  GArray *tiles;  /* of TmapSecretTile */
  GArray *labels; /* of TmapLabel, all hidden */
} TmapSecrets;

TmapSecrets *tmap_secrets_new (void);
void tmap_secrets_free (TmapSecrets *secrets);

/* Cleans @text, and cuts it to the length of a label. */
void tmap_secrets_add_label (TmapSecrets *secrets, TmapCell cell, const char *text);

/* The owner's view of them, whose view for the players is empty. */
TmapOverlay *tmap_secrets_make_overlay (const TmapSecrets *secrets);
