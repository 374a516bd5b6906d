#include "map/formats/ldtk/project.h"

#include "base/error.h"
#include "base/limits.h"
#include "map/text-tree.h"

#include <string.h>

typedef struct
{
  int sheet;
  TmapRect source_px;
} Cut;

static int
compare_cuts (gconstpointer a, gconstpointer b, gpointer data)
{
  return memcmp (a, b, sizeof (Cut));
}

static char *
dup_key (const char *list, const TmapJson *uid)
{
  return g_strdup_printf ("%s %" G_GINT64_FORMAT, list, tmap_json_to_integer (uid));
}

TmapProject *
tmap_project_new (const TmapJson *root, const char *location, const TmapReader *reader, TmapMap *map)
{
  TmapProject *project = g_new (TmapProject, 1);
  *project = (TmapProject){
    .reader = reader,
    .location = location,
    .map = map,
    .root = root,
    .definitions = tmap_text_tree_new (NULL),
    .sheets = tmap_text_tree_new (NULL),
    .cuts = g_tree_new_full (compare_cuts, NULL, g_free, NULL),
    .tileset = tmap_tileset_new (),
  };
  project->tileset->first_id = 1;
  project->tileset->sheet = TMAP_NO_SHEET;
  project->tileset->object_align = TMAP_ALIGN_TOP_LEFT;
  g_ptr_array_add (map->tilesets, project->tileset);

  static const char *const lists[] = { "layers", "tilesets", "entities" };
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    {
      const TmapJson *list = tmap_json_get (tmap_json_get (root, "defs"), lists[i]);
      for (gsize j = 0; j < tmap_json_count_items (list); j++)
        g_tree_insert (project->definitions, dup_key (lists[i], tmap_json_get (tmap_json_get_item (list, j), "uid")),
                       (gpointer) tmap_json_get_item (list, j));
    }
  return project;
}

void
tmap_project_free (TmapProject *project)
{
  g_tree_unref (project->definitions);
  g_tree_unref (project->sheets);
  g_tree_unref (project->cuts);
  g_free (project);
}

const TmapJson *
tmap_project_find (const TmapProject *project, const char *list, const TmapJson *uid)
{
  g_autofree char *key = dup_key (list, uid);
  return tmap_json_is (uid, TMAP_JSON_INTEGER) ? g_tree_lookup (project->definitions, key) : NULL;
}

static gboolean
is_first_sheet (const TmapProject *project, const char *path)
{
  const TmapJson *tilesets = tmap_json_get (tmap_json_get (project->root, "defs"), "tilesets");
  const char *first = NULL;
  for (gsize i = 0; first == NULL && i < tmap_json_count_items (tilesets); i++)
    first = tmap_json_get_text (tmap_json_get_item (tilesets, i), "relPath", NULL);
  return g_strcmp0 (first, path) == 0;
}

static int
add_sheet (TmapProject *project, const char *path)
{
  const char *replacement = tmap_reader_get_option (project->reader, "tiles");
  gboolean is_replaced = replacement != NULL && is_first_sheet (project, path);
  g_autoptr (GError) failure = NULL;
  g_autofree char *location =
      is_replaced ? g_strdup (replacement) : tmap_reader_resolve (project->reader, project->location, path, &failure);
  int index = tmap_map_add_sheet (project->map, location);
  TmapSheet *sheet = tmap_map_get_sheet (project->map, index);
  sheet->required = is_replaced;
  if (failure != NULL)
    tmap_map_warn (project->map, "an image is missing: %s", failure->message);
  else if (!is_replaced && strchr (path, '/') != NULL)
    {
      /* A project that was sent to someone often has its sheets put beside it. */
      g_autofree char *beside = g_strconcat (".", strrchr (path, '/'), NULL);
      sheet->fallbacks = g_new0 (char *, 2);
      sheet->fallbacks[0] = tmap_reader_resolve (project->reader, project->location, beside, NULL);
    }
  return index;
}

int
tmap_project_get_sheet (TmapProject *project, const char *path)
{
  gpointer index = NULL;
  if (path == NULL || !tmap_project_check (project, NULL))
    return TMAP_NO_SHEET;
  if (!g_tree_lookup_extended (project->sheets, path, NULL, &index))
    {
      index = GINT_TO_POINTER (add_sheet (project, path));
      g_tree_insert (project->sheets, g_strdup (path), index);
    }
  return GPOINTER_TO_INT (index);
}

guint32
tmap_project_cut (TmapProject *project, int sheet, TmapRect source_px)
{
  Cut cut = { sheet, source_px };
  guint32 id = GPOINTER_TO_UINT (g_tree_lookup (project->cuts, &cut));
  if (id != 0)
    return id;
  id = (guint32) g_tree_nnodes (project->cuts) + 1;
  g_tree_insert (project->cuts, g_memdup2 (&cut, sizeof cut), GUINT_TO_POINTER (id));
  TmapTile *tile = tmap_tileset_ensure_tile (project->tileset, id - 1);
  tile->name = g_strdup_printf ("the tile at %d,%d of its sheet", source_px.x, source_px.y);
  tile->pic = (TmapPic){ TMAP_PIC_IMAGE, sheet };
  tile->source_px = source_px;
  return id;
}

gboolean
tmap_project_count (TmapProject *project)
{
  project->n_things++;
  return tmap_project_check (project, NULL);
}

gboolean
tmap_project_check (const TmapProject *project, GError **error)
{
  if (project->n_things > TMAP_MAX_LDTK_THINGS)
    return tmap_fail (error, TMAP_ERROR_LIMIT,
                      "the levels hold more tiles, entities and runs of values than the limit of %dM; choose one with "
                      "--level NAME",
                      TMAP_MAX_LDTK_THINGS / TMAP_MEBI);
  if (project->map->layers->len > TMAP_MAX_LDTK_LAYERS)
    return tmap_fail (error, TMAP_ERROR_LIMIT,
                      "the levels have more layers than the limit of %d; choose one with --level NAME",
                      TMAP_MAX_LDTK_LAYERS);
  if (g_tree_nnodes (project->cuts) > TMAP_MAX_DEFINITIONS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the levels use more different tiles than the limit of %d",
                      TMAP_MAX_DEFINITIONS);
  return project->map->sheets->len <= TMAP_MAX_REFERENCED_FILES
         || tmap_fail (error, TMAP_ERROR_LIMIT, "the map names more files than the limit of %d",
                       TMAP_MAX_REFERENCED_FILES);
}

TmapColor
tmap_project_get_color (const TmapJson *object, const char *name, TmapColor otherwise)
{
  const char *text = tmap_json_get_text (object, name, "");
  guint64 rgb = 0;
  gboolean is_color = *text == '#' && g_ascii_string_to_unsigned (text + 1, 16, 0, 0xffffff, &rgb, NULL);
  return is_color ? 0xff000000 | (TmapColor) rgb : otherwise;
}
