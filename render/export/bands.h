/* Draws a large picture a band of rows at a time, on every core, in memory that follows its width. */
#pragma once

#include "render/export/options.h"
#include "render/painter.h"

/* What an export shows. */
typedef struct
{
  const TmapStage *stage;
  TmapView view;
  TmapSize size;
  const TmapExport *options;
  TmapSize margin; /* the rulers' part of .size */
} TmapShot;

typedef struct
{
  /* On any thread: makes something of a band's pixels. *@state is that thread's own, and starts as NULL. Every
   * band but the first @overlaps the one before by a row. */
  gpointer (*digest) (TmapPixels band, gboolean overlaps, gpointer *state, gpointer data);
  /* On the calling thread, from the top band down. Returns FALSE to stop, with @error set unless all is well. */
  gboolean (*take) (gpointer digested, gpointer data, GError **error);
  GDestroyNotify free_digested, free_state;
  gpointer data;
  double first_fraction, last_fraction; /* of the export's progress */
} TmapBandJob;

gboolean tmap_bands_run (const TmapShot *shot, const TmapBandJob *job, GError **error);

/* Draws the rows of @shot from @y down into @pixels. Fails if the map draws over itself too often. */
gboolean tmap_shot_draw (const TmapShot *shot, TmapSprites *sprites, int y, TmapPixels pixels, GError **error);

/* Reports progress. Fails if that cancels the export. */
gboolean tmap_shot_report (const TmapShot *shot, double fraction, GError **error);
