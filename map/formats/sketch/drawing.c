#include "map/formats/sketch/drawing.h"

#include "base/error.h"
#include "base/limits.h"

#define TAB_COLUMNS 8
#define FEWEST_SEPARATED 3

/* How the characters of a line become cells. */
typedef struct
{
  int row_step;       /* 2 if a blank line follows each row */
  int n_tabs;         /* that every line starts with */
  gunichar separator; /* that ends each cell of a spreadsheet, or 0 */
  int first, step;    /* the columns that hold cells: every second one, if there are spaces between them */
} Layout;

static int
find_row_step (TmapPassage passage)
{
  for (int i = 0; i < passage.n_lines; i++)
    if ((passage.lines[i].length == 0) != (i % 2 == 1))
      return 1;
  return passage.n_lines >= 2 * FEWEST_SEPARATED - 1 ? 2 : 1;
}

/* Whether no two characters stand together but for @separator, as in a sheet of one character a cell. */
static gboolean
is_separated_by (TmapPassage passage, gunichar separator)
{
  int n_wide_rows = 0, n_lines = 0, n_full_lines = 0;
  for (const TmapSketchLine *line = passage.lines; line < passage.lines + passage.n_lines; line++)
    {
      int n_cells = 0, n_separators = 0;
      for (int x = 0; x < line->length; x++)
        {
          if (x > 0 && line->chars[x] != separator && line->chars[x - 1] != separator)
            return FALSE;
          n_cells += line->chars[x] != separator;
          n_separators += line->chars[x] == separator;
        }
      n_wide_rows += n_cells >= FEWEST_SEPARATED;
      n_lines += line->length > 0;
      n_full_lines += n_cells >= FEWEST_SEPARATED && n_separators == n_cells - 1 && line->chars[0] == '#';
    }
  /* Commas and semicolons are floors too, so they separate only where they cut through a wall. */
  return n_wide_rows >= 2 && (separator == '\t' || n_full_lines >= MIN (n_lines, 2));
}

/* Whether all the marks are in even columns, or all in odd ones: which, is put in *@first. */
static gboolean
is_spaced (TmapPassage passage, int n_tabs, int *first)
{
  int n_marks[2] = { 0 }, n_wide_rows = 0;
  for (const TmapSketchLine *line = passage.lines; line < passage.lines + passage.n_lines; line++)
    {
      int n_before = n_marks[0] + n_marks[1];
      for (int x = n_tabs; x < line->length; x++)
        n_marks[(x - n_tabs) % 2] += line->chars[x] != ' ';
      n_wide_rows += n_marks[0] + n_marks[1] - n_before >= FEWEST_SEPARATED;
    }
  *first = n_marks[0] == 0;
  return n_wide_rows >= 2 && n_marks[!*first] == 0;
}

static int
count_common_tabs (TmapPassage passage)
{
  int n_tabs = G_MAXINT;
  for (const TmapSketchLine *line = passage.lines; line < passage.lines + passage.n_lines; line++)
    {
      int x = 0;
      while (tmap_sketch_line_get (line, x) == '\t')
        x++;
      n_tabs = line->length > 0 ? MIN (n_tabs, x) : n_tabs;
    }
  return n_tabs;
}

static Layout
find_layout (TmapPassage passage, GPtrArray *warnings)
{
  Layout layout = { .row_step = find_row_step (passage), .n_tabs = count_common_tabs (passage), .step = 1 };
  for (const char *c = "\t,;"; *c != '\0' && layout.separator == 0; c++)
    layout.separator = is_separated_by (passage, *c) ? *c : 0;
  if (layout.separator != 0 && layout.separator != '\t')
    g_ptr_array_add (warnings, g_strdup_printf ("'%c' stands between all the cells, so it is not drawn as a tile; "
                                                "delete it, or put spaces in its place",
                                                (char) layout.separator));
  int first = 0;
  if (layout.separator == 0 && is_spaced (passage, layout.n_tabs, &first))
    {
      layout.first = first;
      layout.step = 2;
    }
  return layout;
}

/* Puts the cells of @line in @row, unless that is NULL, and returns how many there are. */
static int
lay_out (const TmapSketchLine *line, const Layout *layout, gunichar *row)
{
  int n_cells = 0;
  for (int x = layout->n_tabs + layout->first, column = 0; x < line->length; x += layout->step)
    {
      gunichar c = line->chars[x];
      if (c == layout->separator || c == '\t')
        {
          column = c == layout->separator ? column + 1 : (column / TAB_COLUMNS + 1) * TAB_COLUMNS;
          continue;
        }
      if (row != NULL)
        row[column] = c;
      n_cells = column + 1;
      column += layout->separator == 0;
    }
  return n_cells;
}

static gboolean
check_characters (TmapPassage passage, const Layout *layout, GPtrArray *warnings, GError **error)
{
  gboolean has_tab = layout->separator == '\t';
  for (const TmapSketchLine *line = passage.lines; line < passage.lines + passage.n_lines; line++)
    for (int x = layout->n_tabs; x < line->length; x++)
      if (line->chars[x] == TMAP_SKETCH_BAD_BYTE)
        return tmap_fail (error, TMAP_ERROR_INVALID,
                          "line %d, column %d: a character is not in UTF-8; save the file as UTF-8", line->number,
                          x + 1);
      else if (line->chars[x] == '\t' && !has_tab)
        {
          has_tab = TRUE;
          g_ptr_array_add (warnings,
                           g_strdup_printf ("line %d, column %d: a tab is taken to reach the next of every "
                                            "%d columns; if the rows do not line up, type spaces in its place",
                                            line->number, x + 1, TAB_COLUMNS));
        }
  return TRUE;
}

TmapDrawing *
tmap_drawing_new (TmapPassage passage, GPtrArray *warnings, GError **error)
{
  if (passage.n_lines == 0)
    return tmap_fail_null (error, TMAP_ERROR_INVALID, "the sketch is blank; expected rows of tiles");
  Layout layout = find_layout (passage, warnings);
  TmapSize size = { 1, (passage.n_lines + layout.row_step - 1) / layout.row_step };
  if (size.height > TMAP_MAX_TAG_SIDE_CELLS)
    return tmap_fail_null (error, TMAP_ERROR_LIMIT, "the sketch has more rows than the limit of %d",
                           TMAP_MAX_TAG_SIDE_CELLS);
  for (const TmapSketchLine *line = passage.lines; line < passage.lines + passage.n_lines; line++)
    if ((size.width = MAX (size.width, lay_out (line, &layout, NULL))) > TMAP_MAX_TAG_SIDE_CELLS)
      return tmap_fail_null (error, TMAP_ERROR_LIMIT, "line %d of the sketch has %d columns, past the limit of %d",
                             line->number, size.width, TMAP_MAX_TAG_SIDE_CELLS);
  if (!check_characters (passage, &layout, warnings, error))
    return NULL;

  TmapDrawing *drawing = g_new (TmapDrawing, 1);
  *drawing = (TmapDrawing){ size, g_new (gunichar, (gsize) size.width * size.height), g_new (int, size.height) };
  for (int i = 0; i < tmap_drawing_count_cells (drawing); i++)
    drawing->chars[i] = ' ';
  for (int y = 0; y < size.height; y++)
    {
      const TmapSketchLine *line = &passage.lines[(gsize) y * layout.row_step];
      lay_out (line, &layout, drawing->chars + (gsize) y * size.width);
      drawing->line_numbers[y] = line->number;
    }
  return drawing;
}

void
tmap_drawing_free (TmapDrawing *drawing)
{
  g_free (drawing->chars);
  g_free (drawing->line_numbers);
  g_free (drawing);
}

int
tmap_drawing_count (const TmapDrawing *drawing, const char *characters)
{
  int count = 0;
  for (int i = 0; i < tmap_drawing_count_cells (drawing); i++)
    count += tmap_char_is_in (drawing->chars[i], characters);
  return count;
}
