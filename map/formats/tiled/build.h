/* What the parts of the Tiled reader share while they build one map: the map, and the files that it refers to. */
#pragma once

#include "map/formats/tiled/node.h"
#include "map/reader.h"

/* A map, tileset or template file. */
typedef struct
{
  char *location; /* what its references are relative to; NULL for chat */
  TmapNode *root; /* NULL if the file is missing or has not arrived */
  gboolean pending;
  gboolean is_json;
  gsize weight; /* how many elements each use of it after the first counts as */
} TmapDocument;

typedef struct
{
  const TmapReader *reader;
  TmapMap *map;
  TmapDocument *top;          /* the map's own file */
  GPtrArray *trail;           /* the TmapDocuments being read, from @top to the one whose nodes are in hand */
  GHashTable *documents;      /* resolved location to TmapDocument */
  GHashTable *images;         /* the set of their locations */
  GHashTable *sheets;         /* all that describes a sheet, as text, to its index */
  GHashTable *named_tilesets; /* the TmapDocument or TmapNode that a tileset came from, to its TmapTileset */
  gboolean is_infinite;
  TmapSize declared_size; /* the map's, which is also that of a layer with none of its own */
  guint n_files;
  gsize n_elements;
  gsize n_stored_cells;
} TmapBuild;

/* Parses @file, which must be a map, and starts an empty map for it. */
TmapBuild *tmap_build_new (const TmapFile *file, const TmapReader *reader, GError **error);
void tmap_build_free (TmapBuild *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapBuild, tmap_build_free)

/* The file whose nodes are in hand. */
const TmapDocument *tmap_build_get_document (const TmapBuild *build);

/* Makes the file that @reference names the one in hand, until tmap_build_leave(). A file that is missing gets a
 * warning and has no root. Fails for a circle, a limit, a damaged file, or one whose root is not of @kind. */
const TmapDocument *tmap_build_enter (TmapBuild *build, const char *reference, TmapNodeKind kind, GError **error);

/* Goes back to the file before. Unless @succeeded, which it returns, *@error is made to name the file that is left. */
gboolean tmap_build_leave (TmapBuild *build, gboolean succeeded, GError **error);

/* Counts one more file towards TMAP_MAX_REFERENCED_FILES. */
gboolean tmap_build_count_file (TmapBuild *build, GError **error);
