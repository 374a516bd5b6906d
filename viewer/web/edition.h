/* One state of a shared map as the players see it, drawn and worded once for everyone who looks. */
#pragma once

#include "render/poster.h"

#define TMAP_EDITION_MARK_CHARS 16

typedef struct
{
  /* A hash of all the rest. So a change that the players cannot see gives the same edition again. */
  char mark[TMAP_EDITION_MARK_CHARS + 1];
  char *name, *summary;
  TmapPoster poster;
  TmapGrid grid;
  GBytes *json; /* as the page's script reads it */
} TmapEdition;

/* @scene is a snapshot, so this may run on any thread. @players is as in viewer/players-view.h. */
TmapEdition *tmap_edition_new (TmapScene *scene, const char *name, GHashTable *players, gboolean has_guests);
void tmap_edition_free (TmapEdition *edition);

/* The cell, counted from the map's top-left one, at @point of the poster. FALSE outside the map. */
gboolean tmap_edition_find_cell (const TmapEdition *edition, TmapPoint point, TmapCell *cell);
