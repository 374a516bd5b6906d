#include "map/role.h"

#include <string.h>

#define MOST_WORDS_CHARS 200

/* The words are what other people call such tiles. */
static const struct
{
  const char *name, *words;
} roles[TMAP_N_TILE_ROLES] = {
  [TMAP_TILE_NONE] = { "nothing", "" },
  [TMAP_TILE_UNKNOWN] = { "unknown", "" },
  [TMAP_TILE_FLOOR] = { "floor", " floor ground grass dirt sand road path bridge carpet corridor deck " },
  [TMAP_TILE_THING] = { "thing", " thing item " },
  [TMAP_TILE_PLANT] = { "plant", " plant bush flower " },
  [TMAP_TILE_WATER] = { "water", " water river sea ocean lake pond pool " },
  [TMAP_TILE_HAZARD] = { "hazard", " hazard lava acid fire " },
  [TMAP_TILE_PIT] = { "pit", " pit chasm hole " },
  [TMAP_TILE_TRAP] = { "trap", " trap spike " },
  [TMAP_TILE_STAIRS_UP] = { "stairs up", " ladder " },
  [TMAP_TILE_STAIRS_DOWN] = { "stairs down", " stair trapdoor " },
  [TMAP_TILE_TREE] = { "tree", " tree forest " },
  [TMAP_TILE_OBSTACLE] = { "obstacle", " obstacle " },
  [TMAP_TILE_FIGURE] = { "figure", " figure " },
  [TMAP_TILE_OPEN_DOOR] = { "open door", " archway " },
  [TMAP_TILE_GATE] = { "gate", " gate portcullis " },
  [TMAP_TILE_WINDOW] = { "window", " window " },
  [TMAP_TILE_DOOR] = { "door", " door doorway " },
  [TMAP_TILE_SECRET_DOOR] = { "secret door", "" },
  [TMAP_TILE_WALL] = { "wall", " wall " },
  [TMAP_TILE_VOID] = { "void", " void " },
};

const char *
tmap_role_get_name (TmapTileRole role)
{
  return roles[role].name;
}

TmapTileRole
tmap_role_stack (TmapTileRole below, TmapTileRole above)
{
  if (above == TMAP_TILE_FLOOR && tmap_role_is_shut_door (below))
    return TMAP_TILE_OPEN_DOOR;
  if (above == TMAP_TILE_FLOOR || tmap_role_ends_room (above) || below == TMAP_TILE_VOID)
    return above <= TMAP_TILE_UNKNOWN ? below : above;
  return MAX (below, above);
}

/* "StoneWalls_02" gives " stone wall ". */
static char *
dup_words (const char *text)
{
  GString *words = g_string_new (" ");
  for (const char *c = text; *c != '\0' && c - text < MOST_WORDS_CHARS; c++)
    {
      if (!g_ascii_isalpha (*c))
        continue;
      gboolean ends_word = !g_ascii_isalpha (c[1]) || (g_ascii_islower (*c) && g_ascii_isupper (c[1]));
      gboolean is_plural = ends_word && c > text && g_ascii_tolower (*c) == 's' && !strchr ("sSiI", c[-1]);
      if (!is_plural)
        g_string_append_c (words, g_ascii_tolower (*c));
      if (ends_word)
        g_string_append_c (words, ' ');
    }
  return g_string_free (words, FALSE);
}

/* The last word that means anything decides, since a "sea wall" is a wall. */
static TmapTileRole
read_role (const char *text)
{
  g_autofree char *words = dup_words (text != NULL ? text : "");
  TmapTileRole found = TMAP_TILE_UNKNOWN;
  for (const char *word = words, *end; (end = strchr (word + 1, ' ')) != NULL; word = end)
    {
      g_autofree char *spaced = g_strndup (word, end - word + 1);
      for (int role = 0; role < TMAP_N_TILE_ROLES; role++)
        if (strstr (roles[role].words, spaced) != NULL)
          found = role;
    }
  if (found == TMAP_TILE_DOOR && (strstr (words, " secret ") != NULL || strstr (words, " hidden ") != NULL))
    return TMAP_TILE_SECRET_DOOR;
  if (tmap_role_is_shut_door (found) && strstr (words, " open ") != NULL)
    return TMAP_TILE_OPEN_DOOR;
  return found == TMAP_TILE_STAIRS_DOWN && strstr (words, " up ") != NULL ? TMAP_TILE_STAIRS_UP : found;
}

TmapTileRole
tmap_role_guess (const TmapTile *tile)
{
  if (tile == NULL)
    return TMAP_TILE_UNKNOWN;
  TmapTileRole role = TMAP_TILE_UNKNOWN;
  for (guint i = 0; tile->properties != NULL && i < tile->properties->len && role == TMAP_TILE_UNKNOWN; i++)
    {
      const TmapFact *fact = g_ptr_array_index (tile->properties, i);
      if (g_ascii_strcasecmp (fact->name, "role") == 0 || g_ascii_strcasecmp (fact->name, "type") == 0)
        role = read_role (fact->value);
    }
  if (role == TMAP_TILE_UNKNOWN)
    role = read_role (tile->name);
  if (role == TMAP_TILE_UNKNOWN)
    role = read_role (tile->autotile_class);
  return tile->density && tmap_role_is_free (role) ? TMAP_TILE_OBSTACLE : role;
}

const TmapDataSet *
tmap_role_find_set (const char *location)
{
  for (const TmapDataSet *set = tmap_data_sets; location != NULL && set->location != NULL; set++)
    if (g_ascii_strcasecmp (set->location, location) == 0)
      return set;
  return NULL;
}

TmapTileRole
tmap_role_of_builtin (const TmapDataSet *set, guint32 number)
{
  for (int role = 0; set != NULL && number < set->n_tiles && role < TMAP_N_TILE_ROLES; role++)
    if (g_str_equal (roles[role].name, set->tiles[number].role))
      return role;
  return TMAP_TILE_UNKNOWN;
}
