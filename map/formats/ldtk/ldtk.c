/* Chooses a project's levels, and lays them out. */
#include "map/formats/ldtk/ldtk.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/location.h"
#include "base/text.h"
#include "map/formats/ldtk/level.h"
#include "map/plain-notes.h"

#include <math.h>
#include <string.h>

#define DEFAULT_CELL_PX 16
#define QUOTED_CHARS 60
#define LISTED_LEVELS 12

static const TmapTraits traits = {
  .options = (const char *const[]){ "level", NULL },
  .misfit = "an LDtk project",
};

typedef struct
{
  const TmapJson *json, *world;
  TmapBox box; /* in the world, and then in the picture */
} Placed;

/* Laying out */

static TmapBox
enclose (const GArray *levels, guint first)
{
  TmapPoint low = { INFINITY, INFINITY }, high = { -INFINITY, -INFINITY };
  for (guint i = first; i < levels->len; i++)
    {
      TmapBox box = g_array_index (levels, Placed, i).box;
      low = (TmapPoint){ fmin (low.x, box.x), fmin (low.y, box.y) };
      high = (TmapPoint){ fmax (high.x, box.x + box.width), fmax (high.y, box.y + box.height) };
    }
  return (TmapBox){ low.x, low.y, high.x - low.x, high.y - low.y };
}

/* Moves the levels from @first on together, so that the box round them starts at 0,@top. Returns that box. */
static TmapBox
gather (GArray *levels, guint first, double top)
{
  TmapBox all = enclose (levels, first);
  for (guint i = first; i < levels->len; i++)
    {
      g_array_index (levels, Placed, i).box.x -= all.x;
      g_array_index (levels, Placed, i).box.y += top - all.y;
    }
  return (TmapBox){ 0, top, all.width, all.height };
}

static void
place_world (const TmapJson *world, GArray *levels)
{
  const TmapJson *list = tmap_json_get (world, "levels");
  const char *layout = tmap_json_get_text (world, "worldLayout", "");
  gboolean is_row = g_str_equal (layout, "LinearHorizontal"), is_column = g_str_equal (layout, "LinearVertical");
  TmapPoint next = { 0, 0 };
  for (gsize i = 0; i < tmap_json_count_items (list); i++)
    {
      const TmapJson *json = tmap_json_get_item (list, i);
      Placed level = { json,
                       world,
                       { is_row || is_column ? next.x : round (tmap_json_get_number (json, "worldX", 0)),
                         is_row || is_column ? next.y : round (tmap_json_get_number (json, "worldY", 0)),
                         round (tmap_json_get_number (json, "pxWid", 0)),
                         round (tmap_json_get_number (json, "pxHei", 0)) } };
      next = (TmapPoint){ is_row ? next.x + level.box.width : 0, is_column ? next.y + level.box.height : 0 };
      g_array_append_val (levels, level);
    }
}

/* Several worlds lie one below another. */
static GArray *
place_levels (const TmapJson *root)
{
  GArray *levels = g_array_new (FALSE, FALSE, sizeof (Placed));
  place_world (root, levels);
  const TmapJson *worlds = levels->len == 0 ? tmap_json_get (root, "worlds") : NULL;
  double top = 0;
  for (gsize i = 0; i < tmap_json_count_items (worlds); i++)
    {
      guint first = levels->len;
      place_world (tmap_json_get_item (worlds, i), levels);
      if (levels->len > first)
        top += gather (levels, first, top).height;
    }
  return levels;
}

static int
compare_storeys (gconstpointer a, gconstpointer b)
{
  double rise = tmap_json_get_number (((const Placed *) a)->json, "worldDepth", 0)
                - tmap_json_get_number (((const Placed *) b)->json, "worldDepth", 0);
  return (rise > 0) - (rise < 0);
}

/* Choosing */

static const char *
get_name (const TmapJson *level_or_world)
{
  return tmap_json_get_text (level_or_world, "identifier", "");
}

/* The editor turns the spaces of a typed name into '_'. */
static gboolean
is_like (const char *name, const char *typed)
{
  for (; *name != '\0' && *typed != '\0'; name++, typed++)
    if (g_ascii_tolower (*name) != g_ascii_tolower (*typed) && (*name != '_' || *typed != ' '))
      return FALSE;
  return *name == *typed;
}

static gboolean
is_called (const Placed *level, const char *typed)
{
  return g_str_equal (get_name (level->json), typed)
         || g_str_equal (tmap_json_get_text (level->json, "iid", ""), typed);
}

static gboolean
is_called_like (const Placed *level, const char *typed)
{
  const char *slash = strchr (typed, '/');
  g_autofree char *world = slash != NULL ? g_strndup (typed, slash - typed) : NULL;
  return is_like (get_name (level->json), slash != NULL ? slash + 1 : typed)
         && (world == NULL || is_like (get_name (level->world), world));
}

static char *
dup_level_list (const GArray *levels)
{
  GString *list = g_string_new (NULL);
  for (guint i = 0; i < MIN (levels->len, LISTED_LEVELS); i++)
    {
      g_autofree char *name = tmap_text_clean (get_name (g_array_index (levels, Placed, i).json), QUOTED_CHARS);
      g_string_append_printf (list, "%s%s", i > 0 ? ", " : "", name);
    }
  if (levels->len > LISTED_LEVELS)
    g_string_append_printf (list, " and %u more", levels->len - LISTED_LEVELS);
  return g_string_free (list, FALSE);
}

/* The level that @typed names, or all those of the world that it names. */
static GArray *
choose_levels (const GArray *levels, const char *typed, GError **error)
{
  g_autoptr (GArray) chosen = g_array_new (FALSE, FALSE, sizeof (Placed));
  const Placed *all = (const Placed *) levels->data;
  for (guint i = 0; i < levels->len && chosen->len == 0; i++)
    if (is_called (&all[i], typed))
      g_array_append_val (chosen, all[i]);
  for (guint i = 0; i < levels->len && chosen->len == 0; i++)
    if (is_called_like (&all[i], typed))
      g_array_append_val (chosen, all[i]);
  for (guint i = chosen->len > 0 ? levels->len : 0; i < levels->len; i++)
    if (is_like (get_name (all[i].world), typed))
      g_array_append_val (chosen, all[i]);
  if (chosen->len > 0)
    return g_steal_pointer (&chosen);
  g_autofree char *quoted = tmap_text_clean (typed, QUOTED_CHARS), *list = dup_level_list (levels);
  return tmap_fail_null (error, TMAP_ERROR_INVALID, "there is no level '%s'; the project has %s", quoted, list);
}

/* Reading */

static TmapJson *
parse (GBytes *bytes, GError **error)
{
  gsize length = 0;
  const char *text = g_bytes_get_data (bytes, &length);
  return tmap_json_parse (text, length, error);
}

/* The JSON file that @path names from @base. Sets *@location, unless that is NULL, as in TmapFile. */
static TmapJson *
read_other (const TmapReader *reader, TmapMap *map, const char *base, const char *path, const char **location,
            GError **error)
{
  g_autofree char *resolved = tmap_reader_resolve (reader, base, path, error);
  TmapFile file = { 0 };
  if (resolved == NULL || !tmap_reader_need (reader, map, resolved, &file, error))
    return NULL;
  g_autoptr (GBytes) bytes = file.bytes;
  if (location != NULL)
    *location = file.location;
  return parse (bytes, error);
}

/* A level whose file cannot be had shows its background. */
static gboolean
add_level (TmapProject *project, const Placed *level, gboolean is_grouped, GError **error)
{
  const char *path = tmap_json_get_text (level->json, "externalRelPath", NULL);
  g_autoptr (GError) failure = NULL;
  g_autoptr (TmapJson) own =
      path != NULL && !tmap_json_is (tmap_json_get (level->json, "layerInstances"), TMAP_JSON_ARRAY)
          ? read_other (project->reader, project->map, project->location, path, NULL, &failure)
          : NULL;
  if (failure != NULL && failure->code == TMAP_ERROR_LIMIT)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "%s", failure->message);
  if (failure != NULL && failure->code != TMAP_ERROR_PENDING)
    tmap_map_warn (project->map, "level '%.80s' is drawn without its layers: %s", get_name (level->json),
                   failure->message);
  tmap_level_add (project, own != NULL ? own : level->json, level->box, is_grouped);
  return tmap_project_check (project, error);
}

/* The grid that most of the layers which draw something have. Their definitions are there before any level's file. */
static int
choose_cell_px (const TmapJson *root)
{
  const TmapJson *layers = tmap_json_get (tmap_json_get (root, "defs"), "layers");
  double chosen = tmap_json_get_number (root, "defaultGridSize", DEFAULT_CELL_PX);
  for (gsize i = 0, lead = 0; i < tmap_json_count_items (layers); i++)
    {
      const TmapJson *layer = tmap_json_get_item (layers, i);
      if (g_str_equal (tmap_json_get_text (layer, "__type", ""), "Entities"))
        continue;
      double side = tmap_json_get_number (layer, "gridSize", chosen);
      chosen = lead == 0 ? side : chosen;
      lead = side == chosen ? lead + 1 : lead - 1;
    }
  return (int) fmin (fmax (chosen, 1), TMAP_MAX_IMAGE_SIDE_PX);
}

static gboolean
lay_grid (TmapMap *map, const TmapJson *root, GArray *levels, GError **error)
{
  for (guint i = 0; i < levels->len; i++)
    {
      const Placed *level = &g_array_index (levels, Placed, i);
      if (level->box.width < 1 || level->box.height < 1)
        {
          g_autofree char *name = tmap_text_clean (get_name (level->json), QUOTED_CHARS);
          return tmap_fail (error, TMAP_ERROR_INVALID, "level '%s' has no size; expected pxWid and pxHei above 0",
                            name);
        }
    }
  TmapBox all = gather (levels, 0, 0);
  if (fmax (all.width, all.height) >= TMAP_MAX_COORDINATE)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the world is %.0fx%.0f px; it must be under the limit of %d a side",
                      all.width, all.height, TMAP_MAX_COORDINATE);
  double cell_px = choose_cell_px (root);
  map->grid.cells = (TmapRect){ 0, 0, (int) ceil (all.width / cell_px), (int) ceil (all.height / cell_px) };
  tmap_grid_fit_picture (&map->grid, (TmapPoint){ cell_px, cell_px }, (TmapPoint){ 0, 0 },
                         (TmapSize){ (int) all.width, (int) all.height });
  return TRUE;
}

static gboolean
check_version (const TmapJson *root, GError **error)
{
  g_autofree char *version = tmap_text_clean (tmap_json_get_text (root, "jsonVersion", ""), QUOTED_CHARS);
  gboolean is_old = g_str_has_prefix (version, "0.") && g_ascii_strtoull (version + 2, NULL, 10) < 6;
  return !is_old
         || tmap_fail (error, TMAP_ERROR_INVALID,
                       "the project is of version %s; expected 0.6.0 or later: open it in LDtk and save it again",
                       version);
}

static gboolean
add_levels (TmapProject *project, GArray *levels, GError **error)
{
  if (!lay_grid (project->map, project->root, levels, error))
    return FALSE;
  g_array_sort (levels, compare_storeys);
  for (guint i = 0; i < levels->len; i++)
    if (!add_level (project, &g_array_index (levels, Placed, i), levels->len > 1, error))
      return FALSE;
  return TRUE;
}

static gboolean
read_project (TmapProject *project, GError **error)
{
  if (!check_version (project->root, error))
    return FALSE;
  g_autoptr (GArray) all = place_levels (project->root);
  if (all->len == 0)
    return tmap_fail (error, TMAP_ERROR_INVALID, "the LDtk project has no levels");
  if (all->len > TMAP_MAX_LDTK_LAYERS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the project has more levels than the limit of %d",
                      TMAP_MAX_LDTK_LAYERS);
  for (guint i = 0; i < all->len; i++)
    {
      const Placed *level = &g_array_index (all, Placed, i);
      tmap_facts_add (tmap_plain_notes_get_facts (project->map), "level", "%.80s%s%.200s, %.0fx%.0f px",
                      get_name (level->world), *get_name (level->world) != '\0' ? "/" : "", get_name (level->json),
                      level->box.width, level->box.height);
    }
  const char *typed = tmap_reader_get_option (project->reader, "level");
  g_autoptr (GArray) chosen = typed != NULL ? choose_levels (all, typed, error) : g_array_ref (all);
  if (chosen != NULL && typed != NULL && chosen->len == 1)
    project->map->name = g_strdup (get_name (g_array_index (chosen, Placed, 0).json));
  return chosen != NULL && add_levels (project, chosen, error);
}

/* The editor puts a level's file in a folder that is named after the project, and lies beside it. */
static gboolean
read_level_file (const TmapFile *file, const TmapJson *json, const TmapReader *reader, TmapMap *map, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (file->location != NULL ? file->location : "");
  g_autofree char *name = g_path_get_basename (folder), *path = g_strconcat ("../", name, ".ldtk", NULL);
  g_autoptr (GError) failure = NULL;
  const char *location = NULL;
  g_autoptr (TmapJson) root = read_other (reader, map, file->location, path, &location, &failure);
  if (root == NULL && !g_error_matches (failure, TMAP_ERROR, TMAP_ERROR_PENDING))
    return tmap_fail (error, TMAP_ERROR_INVALID, "this is one level of an LDtk project, and needs the project: %s",
                      failure->message);
  g_autoptr (GArray) levels = g_array_new (FALSE, FALSE, sizeof (Placed));
  Placed level = { json,
                   NULL,
                   { 0, 0, round (tmap_json_get_number (json, "pxWid", 0)),
                     round (tmap_json_get_number (json, "pxHei", 0)) } };
  g_array_append_val (levels, level);
  if (root == NULL)
    return lay_grid (map, NULL, levels, error);
  g_autoptr (TmapProject) project = tmap_project_new (root, location, reader, map);
  return add_levels (project, levels, error);
}

static TmapMap *
read_ldtk (const TmapFile *file, const TmapReader *reader, GError **error)
{
  g_autoptr (TmapJson) root = parse (file->bytes, error);
  if (root == NULL)
    return NULL;
  g_autoptr (TmapMap) map = tmap_map_new ("ldtk");
  map->traits = &traits;
  map->marks_missing = TRUE;
  if (tmap_json_get (root, "layerInstances") != NULL)
    return read_level_file (file, root, reader, map, error) ? g_steal_pointer (&map) : NULL;
  g_autoptr (TmapProject) project = tmap_project_new (root, file->location, reader, map);
  return read_project (project, error) ? g_steal_pointer (&map) : NULL;
}

static gboolean
recognises (GBytes *bytes, G_GNUC_UNUSED const TmapReader *reader)
{
  return tmap_json_find_member (bytes, "jsonVersion") != NULL
         || tmap_json_find_member (bytes, "layerInstances") != NULL;
}

const TmapFormat tmap_format_ldtk = { .recognises = recognises, .read = read_ldtk };
