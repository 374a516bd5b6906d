#include "map/formats/sketch/margins.h"

#include "base/limits.h"
#include "map/formats/sketch/fences.h"

#define QUOTED_CHARS 30
#define SHORTEST_RULER 4
#define N_ASCII 128
#define MOST_ROW_DIGITS 3

/* Words */

gboolean
tmap_margins_is_word (const gunichar *letters, int length)
{
  int n_capitals = 0, n_changes = 0;
  gboolean has_vowel = FALSE;
  for (int i = 0; i < length; i++)
    {
      gunichar c = letters[i];
      if (i >= 2 && c == letters[i - 1] && c == letters[i - 2])
        return FALSE;
      n_capitals += i > 0 && g_unichar_isupper (c);
      n_changes += i >= 2 && c != letters[0] && c != letters[1];
      has_vowel |= c > 0x7f || tmap_char_is_in (g_unichar_tolower (c), "aeiouy");
    }
  gboolean is_long = length >= 3 ? n_changes > 0 : length == 2 && g_unichar_iswide (letters[0]);
  return is_long && has_vowel && (n_capitals == 0 || (n_capitals == length - 1 && g_unichar_isupper (letters[0])));
}

typedef enum
{
  PIECE_OTHER,
  PIECE_WORD,
  PIECE_TILES,
} Piece;

/* What stands between two spaces. */
static Piece
judge_piece (const gunichar *chars, int length)
{
  int n_words = 0, n_signs = 0, n_same = 0;
  gboolean has_tiles = FALSE;
  for (int i = 0; i < length; i++)
    n_same += chars[i] == chars[0];
  if (n_same == length)
    return length > 3 && !tmap_char_is_in (chars[0], "=-*_") ? PIECE_TILES : PIECE_OTHER;
  for (int start = 0, end; start < length; start = MAX (end, start + 1))
    {
      for (end = start; end < length && (g_unichar_isalpha (chars[end]) || chars[end] == TMAP_SKETCH_BAD_BYTE);)
        end++;
      gboolean is_word = end - start > 1 && tmap_margins_is_word (chars + start, end - start);
      n_words += is_word;
      n_signs += end == start && tmap_char_is_in (chars[start], "#.~+|%");
      has_tiles |= end - start > 4 && !is_word;
    }
  return n_signs > 1 + n_words || (has_tiles && n_words == 0) ? PIECE_TILES : n_words > 0 ? PIECE_WORD : PIECE_OTHER;
}

/* As in "0123456789" or "A B C D" over the columns. */
static gboolean
is_ruler (const TmapSketchLine *line)
{
  int n_marks = 0, n_steps = 0;
  gunichar previous = 0;
  for (int x = 0; x < line->length; x++)
    {
      gunichar c = line->chars[x];
      if (g_unichar_isspace (c))
        continue;
      if (!g_unichar_isalnum (c))
        return FALSE;
      n_marks++;
      n_steps += c == previous + 1;
      previous = c;
    }
  return n_marks >= SHORTEST_RULER && n_steps >= MIN (n_marks - 2, 8) && n_steps >= SHORTEST_RULER - 1;
}

/* Where the capitalised word that starts @line ends, or 0. */
static int
measure_name (const TmapSketchLine *line)
{
  int start = tmap_sketch_line_get_indent (line), x = start + 1;
  while (g_unichar_islower (tmap_sketch_line_get (line, x)))
    x++;
  return g_unichar_isupper (line->chars[start]) && tmap_margins_is_word (line->chars + start, x - start) ? x : 0;
}

static gboolean
has_gap (const TmapSketchLine *line)
{
  for (int x = tmap_sketch_line_get_indent (line); x < line->length; x++)
    if (g_unichar_isspace (line->chars[x]))
      return TRUE;
  return FALSE;
}

/* Whether @line is made of some of the same characters as @other. Few will do if the two are as wide. */
static gboolean
fits_beside (const TmapSketchLine *line, const TmapSketchLine *other)
{
  int start = tmap_sketch_line_get_indent (line), n_shared = 0;
  for (int x = start; x < line->length && MAX (line->length, other->length) <= TMAP_MAX_TAG_SIDE_CELLS; x++)
    {
      gboolean is_shared = FALSE;
      for (int i = 0; i < other->length && !is_shared; i++)
        is_shared = other->chars[i] == line->chars[x];
      n_shared += is_shared;
    }
  return (line->length == other->length ? 8 : 3) * n_shared >= line->length - start;
}

/* A row of letters with no gap may spell anything. It is a row if it is framed, or goes with the rows beside it. */
static gboolean
is_row_of_letters (TmapPassage passage, int index)
{
  const TmapSketchLine *line = &passage.lines[index];
  gboolean has_above = index > 0 && line[-1].length > 0, has_below = index + 1 < passage.n_lines && line[1].length > 0;
  gboolean is_as_wide = (has_above && line[-1].length == line->length) || (has_below && line[1].length == line->length);
  if (has_gap (line) || (measure_name (line) == line->length && !is_as_wide))
    return FALSE;
  gunichar first = line->chars[tmap_sketch_line_get_indent (line)];
  return (has_above && has_below) || (first == line->chars[line->length - 1] && g_unichar_isalnum (first))
         || (has_above && fits_beside (line, line - 1)) || (has_below && fits_beside (line, line + 1));
}

/* As in "Author: Ann", or in Sokoban's "; 12". */
static gboolean
is_field (const TmapSketchLine *line)
{
  int x = 0;
  while (g_unichar_isalpha (tmap_sketch_line_get (line, x)))
    x++;
  if (x > 2 && tmap_margins_is_word (line->chars, x))
    return tmap_sketch_line_holds (line, x, ": ") && (x + 1 < line->length || measure_name (line) > 0);
  for (x = 1; x < line->length && line->chars[x] == ' ';)
    x++;
  return line->chars[0] == ';'
         && (x > 1 ? g_unichar_isalnum (line->chars[x]) : g_unichar_isdigit (line->chars[line->length - 1]));
}

static gboolean
is_wall_sign (gunichar c)
{
  return tmap_char_is_in (c, "#%|+") || g_unichar_type (c) == G_UNICODE_OTHER_SYMBOL;
}

/* As in "12" or "B1" over the top wall. */
static gboolean
is_level_number (TmapPassage passage, int index)
{
  if (index > 0 || passage.n_lines < 3)
    return FALSE;
  const TmapSketchLine *line = passage.lines, *top = line[1].length > 0 ? line + 1 : line + 2;
  gboolean has_digit = FALSE;
  for (int x = 0; x < MAX (line->length, top->length); x++)
    {
      gunichar c = tmap_sketch_line_get (line, x), below = tmap_sketch_line_get (top, x);
      if ((c != ' ' && !g_unichar_isalnum (c)) || (below != ' ' && !is_wall_sign (below)))
        return FALSE;
      has_digit |= g_unichar_isdigit (c);
    }
  return has_digit && line->length < top->length;
}

/* Words mostly come several lines together, so fewer will do after a line of them. */
static gboolean
is_words (TmapPassage passage, int index, gboolean follows_words)
{
  const TmapSketchLine *line = &passage.lines[index];
  int start = tmap_sketch_line_get_indent (line), n_words = 0, n_tiles = 0;
  if (line->length == 0)
    return FALSE;
  if ((is_ruler (line) && (index < 2 || index == passage.n_lines - 1) && !is_row_of_letters (passage, index))
      || is_field (line) || is_level_number (passage, index))
    return TRUE;
  for (int x = start, end; x < line->length; x = end + 1)
    {
      for (end = x; end < line->length && !g_unichar_isspace (line->chars[end]);)
        end++;
      Piece piece = end > x ? judge_piece (line->chars + x, end - x) : PIECE_OTHER;
      n_words += piece == PIECE_WORD;
      n_tiles += piece == PIECE_TILES;
    }
  gboolean is_walled = is_wall_sign (line->chars[start]) && is_wall_sign (line->chars[line->length - 1]);
  gboolean is_inner = index > 0 && index + 1 < passage.n_lines && line[-1].length > 0 && line[1].length > 0;
  gboolean is_heading = tmap_sketch_line_get (line, start + 1) == ' ' || tmap_sketch_line_holds (line, start, "## ")
                        || tmap_sketch_line_holds (line, start, "### ");
  gboolean has_enough = n_words > 3 * n_tiles || (follows_words && n_words >= MAX (n_tiles, 1));
  return has_enough && !(is_walled && (is_inner || !is_heading)) && !is_row_of_letters (passage, index);
}

static gboolean
is_underline (TmapPassage passage, int index)
{
  const TmapSketchLine *line = &passage.lines[index];
  for (int x = 0; x < line->length; x++)
    if (line->chars[x] != line->chars[0] || !tmap_char_is_in (line->chars[x], "=-"))
      return FALSE;
  return line->length > 0 && index + 1 < passage.n_lines
         && (line[1].length == 0 || (line->length == line[-1].length && line->length != line[1].length));
}

/* From the first to the last run of at least @least rows with no words or blank line among them. */
static TmapPassage
span_rows (TmapPassage passage, const gboolean *has_words, int least)
{
  int first = -1, end = 0;
  for (int i = 0, n_rows = 0; i < passage.n_lines; i++)
    {
      n_rows = has_words[i] || passage.lines[i].length == 0 ? 0 : n_rows + 1;
      if (n_rows >= least)
        end = i + 1;
      if (n_rows >= least && first < 0)
        first = end - n_rows;
    }
  if (first < 0)
    return (TmapPassage){ passage.lines, 0 };
  /* Lone rows on either side belong to the drawing, unless there are words among them. */
  int before = first, after = end;
  while (before > 0 && !has_words[before - 1])
    before--;
  while (after < passage.n_lines && !has_words[after])
    after++;
  first = before == 0 ? 0 : first;
  end = after == passage.n_lines ? after : end;
  return tmap_passage_slice (passage, first, end);
}

/* In a map that is drawn in letters, a row may look like words. It then uses no letter that the other rows do not. */
static void
keep_rows_of_letters (TmapPassage passage, gboolean *has_words)
{
  gboolean is_used[N_ASCII] = { FALSE };
  for (int i = 0; i < passage.n_lines; i++)
    for (int x = 0; x < passage.lines[i].length && !has_words[i]; x++)
      is_used[passage.lines[i].chars[x] < N_ASCII ? passage.lines[i].chars[x] : 0] = TRUE;
  for (int i = 0; i < passage.n_lines; i++)
    {
      const TmapSketchLine *line = &passage.lines[i];
      int n_letters = 0, n_new = 0;
      for (int x = 0; x < line->length; x++)
        if (g_unichar_isalpha (line->chars[x]))
          {
            n_letters++;
            n_new += line->chars[x] >= N_ASCII || !is_used[line->chars[x]];
          }
      if (has_words[i] && 8 * n_new < n_letters && measure_name (line) == 0 && !is_field (line))
        has_words[i] = FALSE;
    }
}

static TmapPassage
strip_words (TmapPassage passage, GPtrArray *warnings)
{
  g_autofree gboolean *has_words = g_new0 (gboolean, (guint) passage.n_lines);
  for (int i = 0; i < passage.n_lines; i++)
    {
      gboolean follows_words = i > 0 && has_words[i - 1];
      has_words[i] = is_words (passage, i, follows_words) || (follows_words && is_underline (passage, i));
    }
  keep_rows_of_letters (passage, has_words);
  /* In a drawing with a blank line after each row, every row is a lone one. */
  TmapPassage drawing = span_rows (passage, has_words, 2);
  if (drawing.n_lines == 0)
    drawing = span_rows (passage, has_words, 1);
  if (drawing.n_lines == 0)
    return passage;

  g_autofree char *quoted = NULL;
  int number = 0, n_others = -1;
  for (int i = 0; i < passage.n_lines; i++)
    {
      TmapSketchLine *line = &passage.lines[i];
      if (line->length == 0 || (!has_words[i] && line >= drawing.lines && line < drawing.lines + drawing.n_lines))
        continue;
      if (n_others++ < 0)
        {
          int indent = tmap_sketch_line_get_indent (line);
          quoted = g_ucs4_to_utf8 (line->chars + indent, MIN (line->length - indent, QUOTED_CHARS), NULL, NULL, NULL);
          number = line->number;
        }
      line->length = 0;
    }
  g_autofree char *others = n_others > 0 ? g_strdup_printf (", with %d more", n_others) : g_strdup ("");
  if (quoted != NULL)
    g_ptr_array_add (warnings, g_strdup_printf ("line %d ('%s') looks like a title or a note, so it is left out%s; "
                                                "delete it, or if it is a row of the map, put a wall at each end",
                                                number, quoted, others));
  return drawing;
}

/* Numbered rows */

static TmapPassage
strip_row_numbers (TmapPassage passage, GPtrArray *warnings)
{
  int n_columns = 0, n_gaps = 0;
  for (int i = 0, previous = 0; i < passage.n_lines; i++)
    {
      const TmapSketchLine *line = &passage.lines[i];
      int start = tmap_sketch_line_get_indent (line), x = start, number = 0;
      for (; x < start + MOST_ROW_DIGITS && g_unichar_isdigit (tmap_sketch_line_get (line, x)); x++)
        number = 10 * number + g_unichar_digit_value (line->chars[x]);
      if (passage.n_lines < 3 || x == start || (i > 0 && ABS (number - previous) != 1))
        return passage;
      previous = number;
      n_columns = MAX (n_columns, x);
    }
  for (int i = 0; i < passage.n_lines; i++)
    n_gaps += tmap_char_is_in (tmap_sketch_line_get (&passage.lines[i], n_columns), " \t:");
  if (n_gaps < passage.n_lines)
    return passage;
  for (int i = 0; i < passage.n_lines; i++)
    tmap_sketch_line_cut (&passage.lines[i], n_columns + 1, 0);
  if (passage.n_lines > 0)
    g_ptr_array_add (warnings, g_strdup ("the rows start with their numbers, which are left out; delete them"));
  return tmap_passage_slice (passage, 0, passage.n_lines);
}

TmapPassage
tmap_margins_strip (TmapSketchText *all, GPtrArray *warnings)
{
  TmapPassage passage = { (TmapSketchLine *) all->lines->data, (int) all->lines->len };
  if (passage.n_lines == 0)
    return passage;
  passage = tmap_fences_strip (tmap_passage_slice (passage, 0, passage.n_lines), warnings);
  return strip_row_numbers (strip_words (passage, warnings), warnings);
}
