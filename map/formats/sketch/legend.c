#include "map/formats/sketch/legend.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/location.h"
#include "base/text.h"
#include "map/formats/sketch/lines.h"

#include <string.h>

#define FIRST_BOX_CHARACTER 0x2500
#define LAST_BLOCK_CHARACTER 0x259f

struct TmapLegend
{
  const TmapTileset *tileset;
  GHashTable *numbers;  /* of the tiles, by name */
  GHashTable *meanings; /* a character to its TmapMeaning */
  gboolean is_named;
  TmapSpaces spaces;
};

static TmapMeaning
describe_tile (const TmapLegend *legend, guint16 number)
{
  int ground = tmap_tileset_get_tile (legend->tileset, number)->ground;
  return ground >= 0 ? (TmapMeaning){ (guint16) ground, number } : (TmapMeaning){ number };
}

static gboolean
find_name (const TmapLegend *legend, const char *name, TmapMeaning *meaning)
{
  gpointer number = NULL;
  if (!g_hash_table_lookup_extended (legend->numbers, name, NULL, &number))
    return FALSE;
  *meaning = describe_tile (legend, (guint16) GPOINTER_TO_UINT (number));
  return TRUE;
}

static gboolean
find_synonym (const TmapLegend *legend, const char *name, TmapMeaning *meaning)
{
  const TmapLegendRow *row = tmap_legend_synonyms;
  while (row->characters != NULL && !g_str_equal (row->characters, name))
    row++;
  g_auto (GStrv) others = g_strsplit (row->tiles != NULL ? row->tiles : "", "|", -1);
  for (char **other = others; *other != NULL; other++)
    if (find_name (legend, *other, meaning))
      return TRUE;
  return FALSE;
}

/* As in "crate on carpet". */
static gboolean
find_pair (const TmapLegend *legend, const char *name, TmapMeaning *meaning)
{
  g_auto (GStrv) names = g_strsplit (name, " on ", 3);
  TmapMeaning above = { 0 }, below = { 0 };
  if (g_strv_length (names) != 2 || !tmap_legend_find_tile (legend, names[0], &above)
      || !tmap_legend_find_tile (legend, names[1], &below) || above.upper == 0 || below.upper != 0)
    return FALSE;
  *meaning = (TmapMeaning){ below.lower, above.upper, .has_own_ground = TRUE };
  return TRUE;
}

gboolean
tmap_legend_find_tile (const TmapLegend *legend, const char *names, TmapMeaning *meaning)
{
  g_auto (GStrv) each = g_strsplit (names, "|", -1);
  for (char **name = each; *name != NULL; name++)
    if (find_name (legend, *name, meaning) || find_synonym (legend, *name, meaning)
        || find_pair (legend, *name, meaning))
      return TRUE;
  return FALSE;
}

static void
define (TmapLegend *legend, gunichar c, TmapMeaning meaning)
{
  g_hash_table_insert (legend->meanings, GUINT_TO_POINTER (c), g_memdup2 (&meaning, sizeof meaning));
}

static void
define_each (TmapLegend *legend, const char *characters, TmapMeaning meaning)
{
  for (const char *p = characters; *p != '\0'; p = g_utf8_next_char (p))
    define (legend, g_utf8_get_char (p), meaning);
}

/* A character whose tile the set lacks becomes unknown. */
static void
define_rows (TmapLegend *legend, const TmapLegendRow *rows)
{
  for (TmapMeaning meaning; rows->characters != NULL; rows++)
    if (tmap_legend_find_tile (legend, rows->tiles, &meaning))
      define_each (legend, rows->characters, meaning);
}

static void
define_defaults (TmapLegend *legend)
{
  /* Short lines are filled out with spaces, so a set that gives them no meaning has its tile 0 there. */
  define (legend, ' ', (TmapMeaning){ 0 });
  GHashTableIter iter;
  gpointer number, value;
  g_hash_table_iter_init (&iter, legend->tileset->tiles);
  while (g_hash_table_iter_next (&iter, &number, &value))
    {
      const TmapTile *tile = value;
      g_hash_table_insert (legend->numbers, tile->name, number);
      if (tile->legend != NULL)
        define_each (legend, tile->legend, describe_tile (legend, (guint16) GPOINTER_TO_UINT (number)));
    }
  TmapMeaning wall = { 0 };
  find_name (legend, "wall", &wall);
  for (gunichar c = FIRST_BOX_CHARACTER; c <= LAST_BLOCK_CHARACTER; c++)
    define (legend, c, wall);
  define_rows (legend, tmap_legend_symbols);
}

/* The user's changes */

static gboolean
is_from_the_set (gpointer character, gpointer meaning, gpointer unused)
{
  return GPOINTER_TO_UINT (character) > ' ' && GPOINTER_TO_UINT (character) < 0x80
         && !((const TmapMeaning *) meaning)->is_given;
}

static gboolean
apply_named (TmapLegend *legend, const char *name, GError **error)
{
  const TmapNamedLegend *named = tmap_named_legends;
  while (named->name != NULL && g_ascii_strcasecmp (named->name, name) != 0)
    named++;
  g_autofree char *quoted = tmap_text_quote (name);
  if (named->name == NULL)
    return tmap_fail (error, TMAP_ERROR_USAGE,
                      "--legend has '%s'; expected nethack, angband, crawl, sokoban, or pairs such as 'x=wall,w=water'",
                      quoted);
  /* The set's own characters mean other things in that game. */
  g_hash_table_foreach_remove (legend->meanings, is_from_the_set, NULL);
  define_rows (legend, named->rows);
  legend->is_named = TRUE;
  legend->spaces = named->spaces;
  return TRUE;
}

static gboolean
find_typed_tile (const TmapLegend *legend, const char *typed, TmapMeaning *meaning, GError **error)
{
  g_autofree char *name = g_strstrip (g_strdelimit (g_ascii_strdown (typed, -1), "-_", ' '));
  guint64 number = 0;
  if (g_ascii_string_to_unsigned (name, 10, 0, G_MAXUINT16, &number, NULL)
      && tmap_tileset_get_tile (legend->tileset, (guint32) number) != NULL)
    *meaning = describe_tile (legend, (guint16) number);
  else if (!tmap_legend_find_tile (legend, name, meaning))
    {
      g_autofree char *quoted = tmap_text_quote (typed);
      const char *set = legend->tileset->name;
      return tmap_fail (error, TMAP_ERROR_USAGE,
                        "--legend names the tile '%s', which %s lacks; expected a name or a number that `tilemap tiles "
                        "%s` lists",
                        g_strstrip (quoted), set, set + strlen (TMAP_BUILTIN_PREFIX));
    }
  return TRUE;
}

static gboolean
apply_pair (TmapLegend *legend, char *characters, const char *tile, GError **error)
{
  TmapMeaning meaning = { 0 };
  if (!find_typed_tile (legend, tile, &meaning, error))
    return FALSE;
  meaning.is_given = TRUE;
  /* The characters are read as those of the sketch are. */
  g_strstrip (characters);
  g_autoptr (TmapSketchText) lines = tmap_sketch_text_new (characters, strlen (characters), error);
  if (lines == NULL)
    return FALSE;
  gboolean is_space = lines->chars->len == 0 || g_ascii_strcasecmp (characters, "space") == 0;
  if (is_space)
    define (legend, ' ', meaning);
  for (guint i = 0; !is_space && i < lines->chars->len; i++)
    if (g_array_index (lines->chars, gunichar, i) != ' ')
      define (legend, g_array_index (lines->chars, gunichar, i), meaning);
  return TRUE;
}

/* The length of the characters of the pair at @p, or of the name there. The first may be any, even ',' or '='. */
static gsize
measure_key (const char *p)
{
  gsize indent = strspn (p, " ");
  if (p[indent] == '\0' || (indent > 0 && p[indent] == '=' && p[indent + 1] != '='))
    return indent;
  if (p[indent] == ',' && p[indent + 1] != '=')
    return indent;
  gsize length = indent + 1 + strcspn (p + indent + 1, "=,");
  while (p[length] == '=' && p[length + 1] == '=')
    length++;
  return length;
}

/* Names come first, so that a pair changes a named legend wherever it stands. */
static gboolean
apply_text (TmapLegend *legend, const char *text, gboolean takes_pairs, GError **error)
{
  for (const char *p = text; *p != '\0'; p += *p == ',')
    {
      g_autofree char *key = g_strndup (p, measure_key (p));
      p += strlen (key);
      g_autofree char *tile = *p == '=' ? g_strndup (p + 1, strcspn (p + 1, ",")) : NULL;
      p += tile != NULL ? 1 + strlen (tile) : 0;
      if (tile != NULL && takes_pairs && !apply_pair (legend, key, tile, error))
        return FALSE;
      if (tile == NULL && !takes_pairs && *g_strstrip (key) != '\0' && !apply_named (legend, key, error))
        return FALSE;
    }
  return TRUE;
}

TmapLegend *
tmap_legend_new (const TmapTileset *tileset, const char *text, GError **error)
{
  if (text != NULL && strlen (text) > TMAP_MAX_LEGEND_BYTES)
    return tmap_fail_null (error, TMAP_ERROR_LIMIT, "--legend is longer than the limit of %d bytes",
                           TMAP_MAX_LEGEND_BYTES);
  if (text != NULL && !g_utf8_validate (text, -1, NULL))
    return tmap_fail_null (error, TMAP_ERROR_USAGE, "--legend is not in UTF-8");
  g_autoptr (TmapLegend) legend = g_new (TmapLegend, 1);
  *legend = (TmapLegend){ .tileset = tileset,
                          .numbers = g_hash_table_new (g_str_hash, g_str_equal),
                          .meanings = g_hash_table_new_full (NULL, NULL, NULL, g_free) };
  define_defaults (legend);
  if (text != NULL && (!apply_text (legend, text, FALSE, error) || !apply_text (legend, text, TRUE, error)))
    return NULL;
  return g_steal_pointer (&legend);
}

void
tmap_legend_free (TmapLegend *legend)
{
  g_hash_table_unref (legend->numbers);
  g_hash_table_unref (legend->meanings);
  g_free (legend);
}

void
tmap_legend_suggest (TmapLegend *legend, gunichar c, const char *name)
{
  const TmapMeaning *known = tmap_legend_look_up (legend, c);
  TmapMeaning meaning;
  if ((known == NULL || !known->is_given) && tmap_legend_find_tile (legend, name, &meaning))
    define (legend, c, meaning);
}

const TmapMeaning *
tmap_legend_look_up (const TmapLegend *legend, gunichar c)
{
  return g_hash_table_lookup (legend->meanings, GUINT_TO_POINTER (c));
}

gboolean
tmap_legend_is_named (const TmapLegend *legend)
{
  return legend->is_named;
}

TmapSpaces
tmap_legend_get_spaces (const TmapLegend *legend)
{
  return legend->spaces;
}
