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
} TmapMapSecrets;

TmapMapSecrets *tmap_map_secrets_new (void);
void tmap_map_secrets_free (TmapMapSecrets *secrets);

/* Cleans @text, and cuts it to the length of a label. */
void tmap_map_secrets_add_label (TmapMapSecrets *secrets, TmapCell cell, const char *text);

/* The owner's view of them, whose view for the players is empty. */
TmapOverlay *tmap_map_secrets_make_overlay (const TmapMapSecrets *secrets);
