#include "map/options.h"

#include "base/error.h"
#include "base/location.h"
#include "base/text.h"
#include "map/builtin.h"
#include "map/picture-grid.h"

#include <string.h>

#define MAX_BARE_WIDTH 65535

static gboolean
check_bare_width (const char *value, GError **error)
{
  return g_ascii_string_to_signed (value, 10, 1, MAX_BARE_WIDTH, NULL, NULL)
         || tmap_fail (error, TMAP_ERROR_INVALID, "expected a whole number from 1 to %d", MAX_BARE_WIDTH);
}

static gboolean
check_grid (const char *value, GError **error)
{
  return tmap_picture_grid_parse (value, &(TmapPictureGrid){ 0 }, error);
}

static gboolean
check_grid_offset (const char *value, GError **error)
{
  return tmap_picture_grid_parse_offset (value, &(TmapPictureGrid){ 0 }, error);
}

const TmapOption tmap_options[] = {
  { .name = "tiles",
    .attribute = "tiles",
    .kind = TMAP_OPTION_SHEET,
    .placeholder = "FILE",
    .help = "Use this file, URL or builtin:NAME as the map's sheet" },
  { .name = "grid",
    .attribute = "grid",
    .placeholder = "N|WxH",
    .help = "A picture's grid: pixels a cell, or cells across and down",
    .only_for = "a picture",
    .check = check_grid },
  { .name = "grid-offset",
    .attribute = "gridOffset",
    .placeholder = "X,Y",
    .help = "The pixels of margin before a picture's first cell",
    .only_for = "a picture",
    .check = check_grid_offset },
  { .name = "level",
    .attribute = "level",
    .kind = TMAP_OPTION_WORDS,
    .placeholder = "NAME",
    .help = "This level of an LDtk project, in place of the whole world",
    .only_for = "an LDtk project" },
  { .name = "legend",
    .attribute = "legend",
    .kind = TMAP_OPTION_WORDS,
    .placeholder = "LEGEND",
    .help = "What a sketch's characters mean: 'x=wall,w=water', nethack, angband, crawl or sokoban",
    .only_for = "a sketch" },
  { .name = "resources",
    .attribute = "defs",
    .kind = TMAP_OPTION_FILES,
    .placeholder = "FILE",
    .help = "Tilemap Town resources, applied before the map",
    .needs_link = TRUE },
  { .name = "bare-width",
    .attribute = "mapSize",
    .placeholder = "N",
    .help = "The input is a bare Growtopia stream this wide",
    .needs_link = TRUE,
    .check = check_bare_width },
  { NULL },
};

const TmapOption *
tmap_option_find (const char *name)
{
  for (const TmapOption *option = tmap_options; option->name != NULL; option++)
    if (g_str_equal (option->name, name))
      return option;
  return NULL;
}

void
tmap_options_add (GStrv *options, const TmapOption *option, const char *value)
{
  if (option->kind != TMAP_OPTION_FILES)
    *options = g_environ_unsetenv (*options, option->name);
  guint length = *options != NULL ? g_strv_length (*options) : 0;
  *options = g_renew (char *, *options, length + 2);
  (*options)[length] = g_strconcat (option->name, "=", value, NULL);
  (*options)[length + 1] = NULL;
}

gboolean
tmap_options_add_typed (GStrv *options, const TmapOption *option, const char *typed, GError **error)
{
  g_autoptr (GError) failure = NULL;
  if (option->check != NULL && !option->check (typed, &failure))
    {
      g_autofree char *quoted = tmap_text_quote (typed);
      return tmap_fail (error, TMAP_ERROR_USAGE, "--%s is '%s'; %s", option->name, quoted, failure->message);
    }
  g_autofree char *value = option->kind == TMAP_OPTION_SHEET   ? tmap_builtin_or_location (typed)
                           : option->kind == TMAP_OPTION_FILES ? tmap_location_from_user (typed)
                                                               : g_strdup (typed);
  tmap_options_add (options, option, value);
  return TRUE;
}

const char *
tmap_options_get_nth (const char *const *options, const char *name, guint index)
{
  gsize length = strlen (name);
  for (; options != NULL && *options != NULL; options++)
    if (strncmp (*options, name, length) == 0 && (*options)[length] == '=' && index-- == 0)
      return *options + length + 1;
  return NULL;
}
