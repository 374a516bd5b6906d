#include "map/formats/sketch/doubts.h"

#include "map/formats/sketch/line-walls.h"

#define LISTED_CHARACTERS 10
#define SHORTEST_LABEL 4
#define FEWEST_WALLS 8
#define N_ASCII 128
#define BRACKETS "(){]" /* Crawl's stairs */

static void
append_character (GString *text, gunichar c)
{
  if (!g_unichar_isgraph (c))
    g_string_append_printf (text, "U+%04X", c);
  else
    g_string_append_c (g_string_append_unichar (g_string_append_c (text, '\''), c), '\'');
}

static gboolean
name_unknown (const TmapDrawing *drawing, const TmapLegend *legend, const gboolean *walls, GPtrArray *warnings)
{
  g_autoptr (GHashTable) unknown = g_hash_table_new (NULL, NULL);
  g_autoptr (GString) list = g_string_new (NULL);
  int first = 0;
  for (int at = 0; at < tmap_drawing_count_cells (drawing); at++)
    {
      gunichar c = drawing->chars[at];
      if (tmap_legend_look_up (legend, c) != NULL || (walls != NULL && walls[at])
          || !g_hash_table_add (unknown, GUINT_TO_POINTER (c)) || g_hash_table_size (unknown) > LISTED_CHARACTERS)
        continue;
      first = list->len == 0 ? at : first;
      append_character (g_string_append (list, list->len > 0 ? ", " : ""), c);
    }
  guint n_unknown = g_hash_table_size (unknown);
  if (n_unknown > LISTED_CHARACTERS)
    g_string_append_printf (list, " and %u more", n_unknown - LISTED_CHARACTERS);
  char example[8] = "";
  g_unichar_to_utf8 (drawing->chars[first], example);
  if (n_unknown > 0)
    g_ptr_array_add (
        warnings, g_strdup_printf ("line %d, column %d: %s %s not in the legend, so a signpost stands in; name a "
                                   "tile with --legend '%s=floor'%s",
                                   drawing->line_numbers[first / drawing->size.width], first % drawing->size.width + 1,
                                   list->str, n_unknown > 1 ? "are" : "is", example,
                                   tmap_legend_is_named (legend) ? ", after the game's name and a comma"
                                                                 : ", or a game: nethack, angband, crawl or sokoban"));
  return n_unknown > 0;
}

static gboolean
is_left_to_the_set (const TmapLegend *legend, gunichar c)
{
  const TmapMeaning *meaning = tmap_legend_look_up (legend, c);
  return meaning == NULL || !meaning->is_given;
}

static char *
doubt_words (const TmapDrawing *drawing, const TmapLegend *legend, gboolean is_indoors)
{
  for (int y = 0; y < drawing->size.height; y++)
    for (int x = 0, end; x < drawing->size.width; x = end + 1)
      {
        for (end = x; g_unichar_isalpha (tmap_drawing_get (drawing, end, y))
                      && is_left_to_the_set (legend, tmap_drawing_get (drawing, end, y));)
          end++;
        const gunichar *letters = drawing->chars + (gsize) y * drawing->size.width + x;
        gboolean stands_out = end - x > 1 && g_unichar_isupper (*letters) && g_unichar_islower (letters[1]);
        stands_out |= is_indoors && x > 0 && letters[-1] == ' ';
        if (end - x < SHORTEST_LABEL || !stands_out || !tmap_margins_is_word (letters, end - x))
          continue;
        g_autofree char *word = g_ucs4_to_utf8 (letters, end - x, NULL, NULL, NULL);
        return g_strdup_printf ("line %d: '%s' looks like a word, but each letter is drawn as a tile; delete it",
                                drawing->line_numbers[y], word);
      }
  return NULL;
}

/* How often each character is the first or the last mark of a row or of a column. Returns the sum. */
static int
count_outline (const TmapDrawing *drawing, int counts[N_ASCII])
{
  TmapSize size = drawing->size;
  int total = 0;
  for (int i = 0; i < 2 * (size.width + size.height); i++)
    {
      gboolean is_row = i / 2 < size.height, is_backwards = i % 2;
      int length = is_row ? size.width : size.height;
      gunichar c = ' ';
      for (int j = 0; j < length && c == ' '; j++)
        {
          int along = is_backwards ? length - 1 - j : j;
          c = is_row ? tmap_drawing_get (drawing, along, i / 2)
                     : tmap_drawing_get (drawing, i / 2 - size.height, along);
        }
      total += c != ' ';
      counts[c < N_ASCII ? c : 0] += c != ' ';
    }
  return total;
}

static gboolean
is_sokoban (const TmapDrawing *drawing)
{
  return tmap_drawing_count (drawing, "#$.*@+ -_") == tmap_drawing_count_cells (drawing)
         && tmap_drawing_count (drawing, "@+") == 1 && tmap_drawing_count (drawing, "$*") > 0
         && tmap_drawing_count (drawing, "$") == tmap_drawing_count (drawing, ".+");
}

static char *
doubt_maze (const TmapDrawing *drawing, const TmapLegend *legend)
{
  const char *end = tmap_drawing_count (drawing, "E") == 1 ? "E" : "G";
  if (tmap_drawing_count (drawing, "S") != 1 || tmap_drawing_count (drawing, end) != 1
      || tmap_drawing_count (drawing, "#█. ") != tmap_drawing_count_cells (drawing) - 2
      || !is_left_to_the_set (legend, 'S'))
    return NULL;
  return g_strdup_printf ("'S' is drawn as a secret door; if it is where a maze starts, add --legend "
                          "'S=stairs up,%s=stairs down'",
                          end);
}

/* Nobody walls a room with crates or wizards, or fills a fifth of a map with them. Where there is no wall at all, any
 * letter may be one, and any bracket stairs. */
static char *
doubt_furniture (const TmapDrawing *drawing, const TmapLegend *legend, const TmapTileset *tileset, const int *outline,
                 int n_outline)
{
  int counts[N_ASCII] = { 0 }, n_marks = tmap_drawing_count_cells (drawing) - tmap_drawing_count (drawing, " ");
  for (int at = 0; at < tmap_drawing_count_cells (drawing); at++)
    counts[drawing->chars[at] < N_ASCII ? drawing->chars[at] : 0]++;
  gunichar worst = 0;
  gboolean has_walls = FALSE;
  for (int at = 0; at < tmap_drawing_count_cells (drawing) && !has_walls; at++)
    {
      const TmapMeaning *meaning = tmap_legend_look_up (legend, drawing->chars[at]);
      has_walls = drawing->chars[at] > 0x7f || drawing->chars[at] == '#' || (meaning != NULL && meaning->is_given)
                  || (drawing->chars[at] == '%' && 2 * outline['%'] > n_outline);
    }
  for (gunichar c = '!'; c < N_ASCII; c++)
    {
      const TmapMeaning *meaning = tmap_legend_look_up (legend, c);
      if (meaning == NULL || meaning->is_given || counts[c] == 0 || c == '!'
          || (meaning->upper == 0 && !tmap_char_is_in (c, "+=-nN(")))
        continue;
      gboolean is_common =
          counts[c] >= FEWEST_WALLS && c != '(' && (3 * outline[c] > n_outline || 5 * counts[c] > n_marks);
      if ((is_common || (!has_walls && (g_unichar_isalnum (c) || tmap_char_is_in (c, BRACKETS))))
          && (worst == 0 || counts[c] > counts[worst]))
        worst = c;
    }
  if (worst == 0)
    return NULL;
  const TmapMeaning *meaning = tmap_legend_look_up (legend, worst);
  return g_strdup_printf ("%s '%c' is drawn as the tile '%s'; if it means something else, add "
                          "--legend '%c=wall' or the like%s",
                          has_walls ? "the common character" : "the map has no walls, and", (char) worst,
                          tmap_tileset_get_tile (tileset, meaning->upper != 0 ? meaning->upper : meaning->lower)->name,
                          (char) worst, tmap_char_is_in (worst, "xXcvbmnowWlt" BRACKETS) ? ", or --legend crawl" : "");
}

static gboolean
is_dungeon (const TmapTileset *tileset)
{
  return g_str_has_suffix (tileset->name, "dungeon");
}

static char *
doubt_game (const TmapDrawing *drawing, const TmapLegend *legend, const TmapTileset *tileset)
{
  int outline[N_ASCII] = { 0 }, n_outline = count_outline (drawing, outline);
  TmapLineStyle style = tmap_line_walls_find_style (drawing);
  const char *game = NULL;
  if (is_sokoban (drawing) && is_left_to_the_set (legend, '$'))
    game = "sokoban";
  else if (style == TMAP_LINES_PLAIN && is_left_to_the_set (legend, '-'))
    game = "nethack";
  else if (10 * outline['%'] >= 9 * n_outline && tmap_drawing_count (drawing, "#*&") > 1
           && tmap_drawing_count (drawing, ",") <= tmap_drawing_count (drawing, ".")
           && is_left_to_the_set (legend, '%'))
    game = "angband";
  if (game != NULL)
    return g_strdup_printf (
        "this looks like a map from a game whose characters mean other things; if so, add --legend %s", game);
  if (style != TMAP_LINES_NONE)
    return NULL;
  if (3 * (outline['_'] + outline['|']) > 2 * n_outline && outline['|'] > 0 && is_left_to_the_set (legend, '|'))
    return g_strdup ("'_' and '|' seem to be walls between cells, but are drawn as floor and doors; draw each wall as "
                     "a '#', or add --legend '_|=wall'");
  /* The other sets are only used on request, by people who know their legends. */
  if (!is_dungeon (tileset))
    return NULL;
  char *maze = doubt_maze (drawing, legend);
  return maze != NULL ? maze : doubt_furniture (drawing, legend, tileset, outline, n_outline);
}

void
tmap_doubts_list (const TmapDrawing *drawing, const TmapLegend *legend, const TmapTileset *tileset,
                  const gboolean *walls, GPtrArray *warnings)
{
  /* The warning for unknown characters names the games too, and one is enough. */
  gboolean has_unknown = name_unknown (drawing, legend, walls, warnings);
  if (tmap_legend_is_named (legend))
    return;
  char *game = has_unknown ? NULL : doubt_game (drawing, legend, tileset);
  char *doubt = game != NULL ? game : doubt_words (drawing, legend, is_dungeon (tileset));
  if (doubt != NULL)
    g_ptr_array_add (warnings, doubt);
}
