#include "map/formats/tiled/build.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/link-advice.h"
#include "base/location.h"
#include "base/text.h"
#include "map/formats/tiled/from-json.h"
#include "map/formats/tiled/from-xml.h"

#include <string.h>

#define QUOTED_CHARS 120

/* A file that is used many times costs memory each time. One as small as a plain template is free. */
#define BYTES_PER_ELEMENT 128
#define FREE_ELEMENTS 3
#define POINTS_PER_ELEMENT 4

/* At least as many as the points of its polygons, which are short to write and slow to read. */
static gsize
count_commas (GBytes *bytes)
{
  gsize size = 0, n_commas = 0;
  const char *text = g_bytes_get_data (bytes, &size);
  for (gsize i = 0; i < size; i++)
    n_commas += text[i] == ',';
  return n_commas;
}

static const char *
name_kind (TmapNodeKind kind)
{
  return kind == TMAP_NODE_MAP ? "map" : kind == TMAP_NODE_TILESET ? "tileset" : "template";
}

static void
free_document (gpointer data)
{
  TmapDocument *document = data;
  g_free (document->location);
  tmap_node_free (document->root);
  g_free (document);
}

static gboolean
parse_document (TmapBuild *build, TmapDocument *document, GBytes *bytes, GError **error)
{
  gsize n_before = build->n_elements;
  g_autofree char *repair = NULL;
  document->is_json = tmap_tiled_json_starts (bytes);
  document->root = document->is_json ? tmap_tiled_json_parse (bytes, &build->n_elements, &repair, error)
                                     : tmap_tiled_xml_parse (bytes, &build->n_elements, error);
  document->weight = MAX (build->n_elements - n_before, g_bytes_get_size (bytes) / BYTES_PER_ELEMENT);
  document->weight = MAX (document->weight, count_commas (bytes) / POINTS_PER_ELEMENT);
  document->weight -= MIN (document->weight, FREE_ELEMENTS);
  if (repair != NULL)
    {
      g_autofree char *name = document != build->top ? tmap_location_dup_name (document->location) : NULL;
      tmap_map_warn (build->map, "%s%s%s", name != NULL ? name : "", name != NULL ? ": " : "", repair);
      tmap_map_blame (build->map, document->location);
    }
  return document->root != NULL;
}

static gboolean
check_kind (const TmapDocument *document, TmapNodeKind kind, GError **error)
{
  return document->root == NULL || document->root->kind == kind
         || tmap_fail (error, TMAP_ERROR_INVALID, "the file is a Tiled %s; expected a %s",
                       name_kind (document->root->kind), name_kind (kind));
}

TmapBuild *
tmap_build_new (const TmapFile *file, const TmapReader *reader, GError **error)
{
  g_autoptr (TmapBuild) build = g_new (TmapBuild, 1);
  *build = (TmapBuild){
    .reader = reader,
    .map = tmap_map_new ("tiled"),
    .top = g_new0 (TmapDocument, 1),
    .trail = g_ptr_array_new (),
    .documents = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_document),
    .images = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .sheets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .named_tilesets = g_hash_table_new (NULL, NULL),
  };
  build->top->location = g_strdup (file->location);
  g_hash_table_insert (build->documents, g_strdup (file->location != NULL ? file->location : ""), build->top);
  g_ptr_array_add (build->trail, build->top);
  if (!parse_document (build, build->top, file->bytes, error) || !check_kind (build->top, TMAP_NODE_MAP, error))
    return NULL;
  return g_steal_pointer (&build);
}

void
tmap_build_free (TmapBuild *build)
{
  tmap_map_unref (build->map);
  g_ptr_array_unref (build->trail);
  g_hash_table_unref (build->documents);
  g_hash_table_unref (build->images);
  g_hash_table_unref (build->sheets);
  g_hash_table_unref (build->named_tilesets);
  g_free (build);
}

const TmapDocument *
tmap_build_get_document (const TmapBuild *build)
{
  return g_ptr_array_index (build->trail, build->trail->len - 1);
}

gboolean
tmap_build_count_file (TmapBuild *build, GError **error)
{
  return ++build->n_files <= TMAP_MAX_REFERENCED_FILES
         || tmap_fail (error, TMAP_ERROR_LIMIT, "the map names more files than the limit of %d",
                       TMAP_MAX_REFERENCED_FILES);
}

static gboolean
blame_file (const TmapDocument *document, GError **error)
{
  g_autofree char *name = tmap_location_dup_name (document->location);
  g_prefix_error (error, "in %s: ", name);
  return FALSE;
}

static void
warn_of_missing (TmapBuild *build, TmapNodeKind kind, const char *reference, const GError *failure)
{
  g_autofree char *clean = tmap_text_clean (reference, QUOTED_CHARS);
  tmap_map_warn (build->map, "the %s '%s' is missing: %s", name_kind (kind), clean, failure->message);
}

/* After *@failure, looks for the file beside the one that names it. The failure stands unless this finds it, or must
 * wait. */
static gboolean
need_moved (TmapBuild *build, const TmapDocument *document, const char *reference, TmapFile *file, GError **failure)
{
  g_autofree char *path = g_strdelimit (g_strdup (reference), "\\", '/');
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *relative = g_strconcat ("./", name, NULL);
  const char *base = tmap_build_get_document (build)->location;
  g_autofree char *beside = tmap_reader_resolve (build->reader, base, relative, NULL);
  if ((*failure)->code != TMAP_ERROR_IO || beside == NULL || tmap_location_is_url (reference)
      || g_str_equal (beside, document->location) || g_strcmp0 (beside, base) == 0)
    return FALSE;
  g_autoptr (GError) second = NULL;
  if (tmap_reader_need (build->reader, build->map, beside, file, &second))
    {
      tmap_map_warn (build->map, "%s is not at the path that the map gives; using %s", name, beside);
      return TRUE;
    }
  if (second->code == TMAP_ERROR_PENDING)
    (*failure)->code = TMAP_ERROR_PENDING;
  return FALSE;
}

/* Fills in a new @document, whose location is the one that @reference resolved to. */
static gboolean
load_document (TmapBuild *build, TmapDocument *document, TmapNodeKind kind, const char *reference, GError **error)
{
  g_autoptr (GError) failure = NULL;
  TmapFile file = { 0 };
  if (tmap_reader_need (build->reader, build->map, document->location, &file, &failure)
      || need_moved (build, document, reference, &file, &failure))
    {
      g_autoptr (GBytes) bytes = file.bytes;
      g_autofree char *asked = document->location;
      document->location = g_strdup (file.location != NULL ? file.location : asked);
      return (tmap_link_check_not_page (bytes, document->location, error)
              && parse_document (build, document, bytes, error))
             || blame_file (document, error);
    }
  if (g_error_matches (failure, TMAP_ERROR, TMAP_ERROR_LIMIT))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return blame_file (document, error);
    }
  document->pending = g_error_matches (failure, TMAP_ERROR, TMAP_ERROR_PENDING);
  if (document->pending)
    return TRUE;
  warn_of_missing (build, kind, reference, failure);
  tmap_map_blame (build->map, document->location);
  return TRUE;
}

static TmapDocument *
find_document (TmapBuild *build, const char *reference, TmapNodeKind kind, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autofree char *location =
      tmap_reader_resolve (build->reader, tmap_build_get_document (build)->location, reference, &failure);
  /* No resolved location starts with a space. */
  g_autofree char *key = location != NULL ? g_strdup (location) : g_strconcat (" ", reference, NULL);
  TmapDocument *document = g_hash_table_lookup (build->documents, key);
  const char *const *parents = build->reader->parents;
  if (g_ptr_array_find (build->trail, document, NULL) || (parents != NULL && g_strv_contains (parents, key)))
    {
      g_autofree char *name = tmap_location_dup_name (key);
      return tmap_fail_null (error, TMAP_ERROR_INVALID, "the files refer to each other in a circle, through %s", name);
    }
  if (document != NULL)
    return tmap_node_count (&build->n_elements, document->weight, error) ? document : NULL;
  if (!tmap_build_count_file (build, error))
    return NULL;

  document = g_new0 (TmapDocument, 1);
  document->location = g_strdup (key);
  g_hash_table_insert (build->documents, g_steal_pointer (&key), document);
  if (location == NULL)
    warn_of_missing (build, kind, reference, failure);
  return location == NULL || load_document (build, document, kind, reference, error) ? document : NULL;
}

const TmapDocument *
tmap_build_enter (TmapBuild *build, const char *reference, TmapNodeKind kind, GError **error)
{
  if (build->trail->len > TMAP_MAX_NESTING)
    return tmap_fail_null (error, TMAP_ERROR_LIMIT, "files refer to one another deeper than the limit of %d",
                           TMAP_MAX_NESTING);
  TmapDocument *document = find_document (build, reference, kind, error);
  if (document == NULL || !(check_kind (document, kind, error) || blame_file (document, error)))
    return NULL;
  g_ptr_array_add (build->trail, document);
  return document;
}

gboolean
tmap_build_leave (TmapBuild *build, gboolean succeeded, GError **error)
{
  const TmapDocument *document = g_ptr_array_steal_index (build->trail, build->trail->len - 1);
  return succeeded || blame_file (document, error);
}
