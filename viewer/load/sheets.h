/* The loader's second half: gets and decodes the sheets of one scene. */
#pragma once

#include "fetch/fetcher.h"
#include "render/scene.h"
#include "viewer/load/pictures.h"

typedef struct TmapSheets TmapSheets;

/* Where the sheets stand. Everything is lent until the next call. */
typedef struct
{
  gboolean busy;
  const TmapFetch *blocked; /* the first that waits for the user, or NULL */
  const GError *error;      /* of a sheet that has failed, a fatal one first; or NULL */
  const char *location;     /* of that sheet, or NULL if it is embedded */
  gboolean fatal;           /* the sheet is required, or is past a limit */
} TmapSheetsStatus;

/* @fetcher must outlive it. @decoded is called from the main loop, and must not free it. */
TmapSheets *tmap_sheets_new (TmapScene *scene, TmapFetcher *fetcher, TmapFineness fineness,
                             void (*decoded) (gpointer data), gpointer data);
void tmap_sheets_free (TmapSheets *sheets);

/* Does all that can be done now, and gives each sheet that is ready or has failed to the scene. */
TmapSheetsStatus tmap_sheets_advance (TmapSheets *sheets);

/* Takes the sheets that have failed back to the start. */
void tmap_sheets_retry (TmapSheets *sheets);

/* Adds a warning to the map for each sheet that has failed, or that is not where or what the map says. */
void tmap_sheets_warn (const TmapSheets *sheets);
