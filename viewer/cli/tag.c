/* tilemap tag */
#include "base/error.h"
#include "base/location.h"
#include "map/formats/gmcp.h"
#include "map/tag/cells.h"
#include "viewer/cli/input.h"
#include "viewer/compose.h"

#include <stdio.h>
#include <string.h>

static char *encoding, *name;
static gboolean as_gmcp;

static const GOptionEntry entries[] = {
  { "enc", 0, 0, G_OPTION_ARG_FILENAME, &encoding, "This encoding, in place of the shortest", "ENC" },
  { "name", 0, 0, G_OPTION_ARG_FILENAME, &name, "This name, in place of the map's own", "NAME" },
  { "gmcp", 0, 0, G_OPTION_ARG_NONE, &as_gmcp, "Print BeipMU's two-line form", NULL },
  G_OPTION_ENTRY_NULL,
};

/* Where the input is in the working folder, a path below it is printed as the input would give it. */
static void
shorten_path (char **location, const char *input)
{
  g_autofree char *here = g_get_current_dir ();
  g_autofree char *folder = g_path_get_dirname (input);
  gsize length = strlen (here);
  if (tmap_location_is_path (*location) && g_str_equal (folder, here) && g_str_has_prefix (*location, here)
      && (*location)[length] == '/')
    memmove (*location, *location + length + 1, strlen (*location + length));
}

static gboolean
run (const char *operand, const TmapMapOptions *options, GError **error)
{
  g_autoptr (GError) failure = NULL;
  if (encoding != NULL && tmap_encoding_find (encoding, &failure) == NULL)
    return tmap_fail (error, TMAP_ERROR_USAGE, "%s", failure->message);
  g_autoptr (TmapSource) source = tmap_input_fetch (operand, options, error);
  g_autoptr (TmapLoad) load = source != NULL ? tmap_input_load_offline (source, operand, error) : NULL;
  g_autoptr (TmapTag) tag = load != NULL ? tmap_compose_tag (load, FALSE, error) : NULL;
  if (tag == NULL || !tmap_input_warn (tmap_scene_get_map (tmap_load_get_scene (load)), 0, options, error))
    return FALSE;

  if (name != NULL)
    tmap_tag_set_name (tag, name);
  gboolean is_local = tmap_location_is_path (tag->tiles) || tmap_location_is_path (tag->defs);
  shorten_path (&tag->tiles, source->location);
  shorten_path (&tag->defs, source->location);
  g_autofree char *text = (as_gmcp ? tmap_gmcp_write : tmap_tag_write) (tag, encoding, error);
  if (text == NULL)
    return FALSE;
  puts (g_strchomp (text));
  if (is_local)
    tmap_cli_say ("note: this tag names a file on your disk; to post it, add --tiles URL or --tiles builtin:NAME");
  return TRUE;
}

const TmapCliCommand tmap_cli_tag = {
  .name = "tag",
  .usage = "INPUT",
  .summary = "Print the map as a <tilemap> tag",
  .min_operands = 1,
  .max_operands = 1,
  .takes_map = TRUE,
  .entries = entries,
  .run = run,
};
