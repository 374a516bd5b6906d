/* An LDtk project while it is read: its definitions, and the pictures that its levels have cut from its sheets. */
#pragma once

#include "map/formats/json.h"
#include "map/reader.h"

typedef struct
{
  const TmapReader *reader;
  const char *location; /* that its paths are relative to */
  TmapMap *map;
  const TmapJson *root;

  /* The rest is this module's. */
  GTree *definitions;   /* by list and uid */
  GTree *sheets;        /* a path to its index */
  GTree *cuts;          /* a part of a sheet to its id */
  TmapTileset *tileset; /* the map's only one */
  gsize n_things;
} TmapProject;

/* The arguments must outlive it. */
TmapProject *tmap_project_new (const TmapJson *root, const char *location, const TmapReader *reader, TmapMap *map);
void tmap_project_free (TmapProject *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapProject, tmap_project_free)

/* The member of @list ("layers", "tilesets" or "entities") whose uid is the number @uid; or NULL. */
const TmapJson *tmap_project_find (const TmapProject *project, const char *list, const TmapJson *uid);

/* The map's sheet for the image at @path, added if it is new; TMAP_NO_SHEET if @path is NULL. */
int tmap_project_get_sheet (TmapProject *project, const char *path);

/* The id of the tile that shows @source_px of @sheet. */
guint32 tmap_project_cut (TmapProject *project, int sheet, TmapRect source_px);

/* Counts one more tile, entity, layer or run of values. FALSE once the project is past a limit. */
gboolean tmap_project_count (TmapProject *project);

/* Says which limit that is, if any. */
gboolean tmap_project_check (const TmapProject *project, GError **error);

/* The opaque colour "#rrggbb" in the member @name of @object, or @otherwise. */
TmapColor tmap_project_get_color (const TmapJson *object, const char *name, TmapColor otherwise);
