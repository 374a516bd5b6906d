#include "map/formats/sketch/fences.h"

#include "base/limits.h"

#include <string.h>

#define SHORTEST_FENCE 3
#define LONGEST_FENCE 4
#define FEWEST_STRINGS 3

static gboolean
starts_with (const TmapSketchLine *line, const char *text)
{
  return tmap_sketch_line_holds (line, tmap_sketch_line_get_indent (line), text);
}

static gboolean
ends_with (const TmapSketchLine *line, const char *text)
{
  return tmap_sketch_line_holds (line, line->length - (int) strlen (text), text);
}

static gboolean
is_only (const TmapSketchLine *line, const char *text)
{
  return starts_with (line, text) && line->length - tmap_sketch_line_get_indent (line) == (int) strlen (text);
}

/* How many @marks start a line that has no more than a language's name after them; or 0. */
static int
measure_fence (const TmapSketchLine *line, gunichar mark)
{
  int indent = tmap_sketch_line_get_indent (line), x = indent;
  while (tmap_sketch_line_get (line, x) == mark)
    x++;
  int length = x - indent;
  x += tmap_sketch_line_get (line, x) == ' ';
  while (g_unichar_isalnum (tmap_sketch_line_get (line, x)))
    x++;
  return x >= line->length && length >= SHORTEST_FENCE && length <= LONGEST_FENCE ? length : 0;
}

/* Tildes are also water, and backticks rubble. A row of those is about as wide as the rows beside it. */
static gboolean
is_too_short_for_a_row (const TmapSketchLine *fence, TmapPassage inside, gunichar mark)
{
  int widest = 0;
  for (int i = 0; i < inside.n_lines; i++)
    widest = MAX (widest, inside.lines[i].length);
  if (inside.n_lines == 0 || !starts_with (inside.lines, mark == '~' ? "~" : "`"))
    return widest != fence->length || mark == '`';
  return widest >= tmap_sketch_line_get_indent (fence) + measure_fence (fence, mark) + 2;
}

/* The line that closes the fence that line @open opens, which may be the one past the last; or 0. */
static int
find_markdown_end (TmapPassage passage, int open, gunichar mark)
{
  const TmapSketchLine *fence = &passage.lines[open];
  int length = measure_fence (fence, mark), end = open + 1;
  /* Inside a drawing, a fence would follow a row. */
  gboolean follows_row = open > 0 && fence[-1].length > 0 && !g_unichar_isalnum (fence[-1].chars[fence[-1].length - 1])
                         && !ends_with (fence - 1, ":");
  if (length == 0 || (mark == '~' && (follows_row || tmap_sketch_line_get_indent (fence) > 0)))
    return 0;
  while (end < passage.n_lines && measure_fence (&passage.lines[end], mark) != length)
    end++;
  gboolean is_closed = end < passage.n_lines;
  if (mark == '~' ? !is_closed : !is_closed && open > 0)
    return 0;
  return is_too_short_for_a_row (fence, tmap_passage_slice (passage, open + 1, end), mark) ? end : 0;
}

static int
find_fence_end (TmapPassage passage, int open)
{
  /* Forums; Crawl's and NetHack's level files. */
  static const struct
  {
    const char *open, *close;
    gboolean (*opens) (const TmapSketchLine *line, const char *text);
  } fences[] = {
    { "[code]", "[/code]", is_only }, { "[CODE]", "[/CODE]", is_only }, { "<pre>", "</pre>", is_only },
    { "MAP", "ENDMAP", is_only },     { "map([[", "]]", ends_with },    { "= [[", "]]", ends_with },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (fences); i++)
    for (int end = open + 1; end < passage.n_lines && fences[i].opens (&passage.lines[open], fences[i].open); end++)
      if (starts_with (&passage.lines[end], fences[i].close))
        return end;
  return MAX (find_markdown_end (passage, open, '`'), find_markdown_end (passage, open, '~'));
}

/* The first line from @start on that opens a fence, or -1. */
static int
find_fence (TmapPassage passage, int start, int *end)
{
  /* Each line that only looks like a fence costs a search, so a drawing's worth of lines is tried and no more. */
  for (int open = start; open < MIN (passage.n_lines, start + TMAP_MAX_TAG_SIDE_CELLS); open++)
    if ((*end = find_fence_end (passage, open)) > 0)
      return open;
  return -1;
}

/* In a chat, the backticks are often typed on the first and the last row. */
static gboolean
strip_tight_fence (TmapPassage passage)
{
  TmapSketchLine *first = passage.lines, *last = first + passage.n_lines - 1;
  if (passage.n_lines < 2 || !tmap_sketch_line_holds (first, 0, "```") || !ends_with (last, "```")
      || tmap_sketch_line_holds (first, 0, "````") || ends_with (last, "````")
      || (measure_fence (first, '`') > 0 && measure_fence (last, '`') > 0))
    return FALSE;
  tmap_sketch_line_cut (first, measure_fence (first, '`') > 0 ? first->length : SHORTEST_FENCE, 0);
  tmap_sketch_line_cut (last, 0, SHORTEST_FENCE);
  return TRUE;
}

static TmapPassage
strip_fence (TmapPassage passage, GPtrArray *warnings)
{
  if (strip_tight_fence (passage))
    return tmap_passage_slice (passage, 0, passage.n_lines);
  int end = 0, other_end = 0, open = find_fence (passage, 0, &end);
  if (open < 0)
    return passage;
  int other = find_fence (passage, end + 1, &other_end);
  if (other >= 0)
    g_ptr_array_add (warnings, g_strdup_printf ("another drawing starts on line %d, but only the first is read; give "
                                                "each a file of its own",
                                                passage.lines[other].number));
  return tmap_passage_slice (passage, open + 1, end);
}

/* Angband's vault file starts each row with "D:", among other fields. */
static TmapPassage
strip_vault_fields (TmapPassage passage, GPtrArray *warnings)
{
  int first = 0;
  while (first < passage.n_lines && !tmap_sketch_line_holds (&passage.lines[first], 0, "D:"))
    first++;
  int end = first, other;
  while (end < passage.n_lines && tmap_sketch_line_holds (&passage.lines[end], 0, "D:"))
    end++;
  if (end - first < 3)
    return passage;
  for (int i = first; i < end; i++)
    tmap_sketch_line_cut (&passage.lines[i], 2, 0);
  for (other = end; other < passage.n_lines && !tmap_sketch_line_holds (&passage.lines[other], 0, "D:");)
    other++;
  if (other < passage.n_lines)
    g_ptr_array_add (warnings, g_strdup_printf ("another vault starts on line %d, but only the first is read; give "
                                                "each a file of its own",
                                                passage.lines[other].number));
  return tmap_passage_slice (passage, first, end);
}

static TmapPassage
strip_quote_marks (TmapPassage passage)
{
  for (int i = 0; i < passage.n_lines; i++)
    if (!tmap_sketch_line_holds (&passage.lines[i], 0, "> ") || passage.n_lines < 2)
      return passage;
  for (int i = 0; i < passage.n_lines; i++)
    tmap_sketch_line_cut (&passage.lines[i], 2, 0);
  return tmap_passage_slice (passage, 0, passage.n_lines);
}

/* Whether @line is a string in a program's list, and ends with @ending after its closing quote. */
static gboolean
is_string (const TmapSketchLine *line, const char *ending)
{
  int start = tmap_sketch_line_get_indent (line), close = line->length - (int) strlen (ending) - 1;
  return close > start && tmap_char_is_in (line->chars[start], "\"'") && line->chars[close] == line->chars[start]
         && ends_with (line, ending);
}

static TmapPassage
strip_string_marks (TmapPassage passage)
{
  int first = 0;
  while (first < passage.n_lines && !is_string (&passage.lines[first], ","))
    first++;
  int end = first;
  while (end < passage.n_lines && is_string (&passage.lines[end], ","))
    end++;
  end += end < passage.n_lines && is_string (&passage.lines[end], "");
  /* Quotes and commas are tiles too, so the strings must be most of the text. */
  if (end - first < FEWEST_STRINGS || 2 * (end - first) <= passage.n_lines)
    return passage;
  for (TmapSketchLine *line = passage.lines + first; line < passage.lines + end; line++)
    tmap_sketch_line_cut (line, tmap_sketch_line_get_indent (line) + 1, ends_with (line, ",") ? 2 : 1);
  return tmap_passage_slice (passage, first, end);
}

TmapPassage
tmap_fences_strip (TmapPassage passage, GPtrArray *warnings)
{
  return strip_string_marks (strip_vault_fields (strip_fence (strip_quote_marks (passage), warnings), warnings));
}
