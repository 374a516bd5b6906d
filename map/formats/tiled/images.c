#include "map/formats/tiled/images.h"

#include "base/location.h"
#include "map/formats/tiled/cell-data.h"
#include "map/formats/tiled/fields.h"

#include <string.h>

static TmapColor
get_color_key (const TmapNode *image)
{
  return tmap_fields_get_color (&(TmapFields){ .node = image }, "trans", 0);
}

static int
add_sheet (TmapBuild *build, const TmapNode *image, const char *location, TmapSize size_px)
{
  int index = tmap_map_add_sheet (build->map, location);
  TmapSheet *sheet = tmap_map_get_sheet (build->map, index);
  sheet->color_key = get_color_key (image);
  sheet->has_color_key = sheet->color_key != 0;
  sheet->size_px = size_px;
  return index;
}

int
tmap_build_replace_image (TmapBuild *build, const TmapNode *owner, const char *location)
{
  int index = add_sheet (build, tmap_node_find_child (owner, TMAP_NODE_IMAGE), location, (TmapSize){ 0 });
  tmap_map_get_sheet (build->map, index)->required = TRUE;
  return index;
}

/* The base64 of an image that is in the file itself, in an element or as a data: URL; or NULL. */
static char *
dup_embedded (const TmapNode *image, const char *source)
{
  static const char marker[] = ";base64,";
  const TmapNode *data = tmap_node_find_child (image, TMAP_NODE_DATA);
  if (*source == '\0')
    return data != NULL ? tmap_node_dup_text (data) : NULL;
  const char *found = g_str_has_prefix (source, "data:") ? strstr (source, marker) : NULL;
  return found != NULL ? g_strdup (found + strlen (marker)) : NULL;
}

/* Where the author of a file that has left its folder may have meant: beside it or beside the map, and for a tileset's
 * sheet, of which there are few, in the folders round it too. */
static GStrv
list_fallbacks (const TmapBuild *build, const char *source, const char *location, gboolean is_sheet)
{
  g_autofree char *path = g_strdelimit (g_strdup (source), "\\", '/');
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *folder_name = g_path_get_basename (folder);
  gboolean is_relative = *path != '/' && strchr (path, ':') == NULL;
  g_autofree char *beside = g_strconcat ("./", name, NULL);
  g_autofree char *from_above = g_strconcat ("../", is_relative ? path : name, NULL);
  g_autofree char *above = g_strconcat ("../", name, NULL);
  g_autofree char *in_folder = g_strconcat ("./", folder_name, "/", name, NULL);
  const char *own = tmap_build_get_document (build)->location;
  const struct
  {
    const char *base, *path;
  } guesses[] = {
    { own, beside }, { build->top->location, beside }, { own, from_above }, { own, above }, { own, in_folder },
  };

  GPtrArray *found = g_ptr_array_new ();
  for (gsize i = 0; i < (is_sheet ? G_N_ELEMENTS (guesses) : 2); i++)
    {
      g_autofree char *guess = tmap_reader_resolve (build->reader, guesses[i].base, guesses[i].path, NULL);
      if (guess != NULL && !g_str_equal (guess, location)
          && !g_ptr_array_find_with_equal_func (found, guess, g_str_equal, NULL))
        g_ptr_array_add (found, g_steal_pointer (&guess));
    }
  g_ptr_array_add (found, NULL);
  return (GStrv) g_ptr_array_free (found, FALSE);
}

static gboolean
add_linked (TmapBuild *build, const TmapNode *owner, const TmapNode *image, TmapSize size_px, int *sheet,
            GError **error)
{
  const TmapDocument *document = tmap_build_get_document (build);
  const char *source = tmap_node_get (image, "source");
  g_autoptr (GError) failure = NULL;
  g_autofree char *location = tmap_reader_resolve (build->reader, document->location, source, &failure);
  const char *name = location != NULL ? location : source;
  if (g_hash_table_add (build->images, g_strdup (name)) && !tmap_build_count_file (build, error))
    return FALSE;

  g_autofree char *key = g_strdup_printf ("%x %s", get_color_key (image), name);
  gpointer known = NULL;
  if (g_hash_table_lookup_extended (build->sheets, key, NULL, &known))
    {
      *sheet = GPOINTER_TO_INT (known);
      return TRUE;
    }
  /* Each colour key makes another copy of the image. */
  if (g_hash_table_size (build->sheets) >= 2 * g_hash_table_size (build->images)
      && !tmap_build_count_file (build, error))
    return FALSE;
  *sheet = add_sheet (build, image, location, size_px);
  g_hash_table_insert (build->sheets, g_steal_pointer (&key), GINT_TO_POINTER (*sheet));

  if (location == NULL)
    tmap_map_warn (build->map, "an image is missing: %s", failure->message);
  else if (!tmap_location_is_url (source) && !tmap_location_is_builtin (source))
    tmap_map_get_sheet (build->map, *sheet)->fallbacks =
        list_fallbacks (build, source, location, owner->kind == TMAP_NODE_TILESET);
  return TRUE;
}

gboolean
tmap_build_read_image (TmapBuild *build, const TmapNode *owner, int *sheet, GError **error)
{
  *sheet = TMAP_NO_SHEET;
  const TmapNode *image = tmap_node_find_child (owner, TMAP_NODE_IMAGE);
  /* The declared size is only a hint, so a bad one is as good as none. */
  TmapFields fields = { .node = image };
  TmapSize size_px = { tmap_fields_get_size (&fields, "width", 0), tmap_fields_get_size (&fields, "height", 0) };
  if (size_px.width == 0 || size_px.height == 0)
    size_px = (TmapSize){ 0 };

  const char *source = tmap_node_get (image, "source");
  source = source != NULL ? source : "";
  g_autofree char *base64 = dup_embedded (image, source);
  if (base64 == NULL)
    return *source == '\0' || add_linked (build, owner, image, size_px, sheet, error);

  g_autoptr (GBytes) bytes = tmap_cell_data_decode_base64 (base64, strlen (base64), error);
  if (bytes == NULL || !tmap_build_count_file (build, error))
    return tmap_node_blame (image, error);
  *sheet = add_sheet (build, image, NULL, size_px);
  tmap_map_get_sheet (build->map, *sheet)->bytes = g_steal_pointer (&bytes);
  return TRUE;
}
