#include "map/formats/sketch/lines.h"

#include "base/error.h"
#include "base/limits.h"
#include "chat/markup.h"

#include <string.h>

#define IRC_CODES "\x02\x03\x04\x0f\x11\x16\x1d\x1e\x1f"
#define ESCAPE 0x1b
#define END_OF_DOS_FILE 0x1a
#define NEXT_LINE 0x85
#define JOINER 0x200d
#define BLANK_BRAILLE 0x2800
#define FIRST_FULL_WIDTH 0xff01
#define LAST_FULL_WIDTH 0xff5e
#define FIRST_SKIN_TONE 0x1f3fb
#define LAST_SKIN_TONE 0x1f3ff

static gboolean
is_space (gunichar c)
{
  return c == ' ' || c == '\t';
}

int
tmap_sketch_line_get_indent (const TmapSketchLine *line)
{
  int x = 0;
  while (x < line->length && is_space (line->chars[x]))
    x++;
  return x;
}

gboolean
tmap_sketch_line_holds (const TmapSketchLine *line, int x, const char *text)
{
  while (*text != '\0' && tmap_sketch_line_get (line, x) == (gunichar) *text)
    x++, text++;
  return *text == '\0';
}

void
tmap_sketch_line_cut (TmapSketchLine *line, int n_start, int n_end)
{
  n_start = MIN (n_start, line->length);
  line->chars += n_start;
  line->length = MAX (line->length - n_start - n_end, 0);
  while (line->length > 0 && is_space (line->chars[line->length - 1]))
    line->length--;
}

TmapPassage
tmap_passage_slice (TmapPassage passage, int first, int end)
{
  while (first < end && passage.lines[first].length == 0)
    first++;
  while (end > first && passage.lines[end - 1].length == 0)
    end--;
  return (TmapPassage){ passage.lines + first, end - first };
}

/* Returns what follows the terminal's code at @p. ANSI art moves the cursor in place of spaces: see *@n_spaces. */
static const char *
skip_escape (const char *p, const char *end, int *n_spaces)
{
  if (++p < end && *p == '[')
    {
      int count = 0;
      for (p++; p < end && *p >= ' ' && *p <= '?'; p++)
        count = g_ascii_isdigit (*p) ? MIN (10 * count + *p - '0', TMAP_MAX_TAG_SIDE_CELLS) : count;
      *n_spaces = p < end && *p == 'C' ? MAX (count, 1) : 0;
    }
  else
    while (p < end && *p >= ' ' && *p <= '/')
      p++;
  return p + (p < end && g_ascii_isgraph (*p));
}

/* Returns what follows the line ending at @p, or NULL if there is none. */
static const char *
skip_ending (const char *p, const char *end, gunichar c)
{
  /* A file that was converted twice ends its lines with two returns and a line feed. */
  if (end - p >= 3 && memcmp (p, "\r\r\n", 3) == 0)
    return p + 3;
  if (end - p >= 2 && memcmp (p, "\r\n", 2) == 0)
    return p + 2;
  GUnicodeType type = g_unichar_type (c);
  gboolean is_ending = c == '\n' || c == '\r' || c == NEXT_LINE || type == G_UNICODE_LINE_SEPARATOR
                       || type == G_UNICODE_PARAGRAPH_SEPARATOR;
  return is_ending ? g_utf8_next_char (p) : NULL;
}

static gunichar
simplify (gunichar c)
{
  if (c >= FIRST_FULL_WIDTH && c <= LAST_FULL_WIDTH)
    return c - FIRST_FULL_WIDTH + '!';
  return c == BLANK_BRAILLE || g_unichar_type (c) == G_UNICODE_SPACE_SEPARATOR ? ' ' : c;
}

static gboolean
is_invisible (gunichar c)
{
  return c == '\f' || c == '\v' || g_unichar_iszerowidth (c) || (c >= FIRST_SKIN_TONE && c <= LAST_SKIN_TONE);
}

/* Appends the characters of the line at @p, and returns where the next one starts; or NULL for binary data. */
static const char *
read_line (const char *p, const char *end, GArray *chars)
{
  gboolean is_joined = FALSE;
  while (p < end && chars->len <= TMAP_MAX_SKETCH_CHARS)
    {
      gsize code_length = *p != '\0' && strchr (IRC_CODES, *p) != NULL ? tmap_markup_measure_code (p, end) : 0;
      int n_spaces = 0;
      if (code_length > 0 || *p == ESCAPE)
        {
          p = code_length > 0 ? p + code_length : skip_escape (p, end, &n_spaces);
          while (n_spaces-- > 0)
            g_array_append_vals (chars, &(gunichar){ ' ' }, 1);
          continue;
        }
      if (*p == END_OF_DOS_FILE && chars->len > 0)
        return end;
      gunichar c = (guchar) *p < 0x80 ? (gunichar) *p : g_utf8_get_char_validated (p, end - p);
      gboolean is_valid = g_unichar_validate (c);
      const char *next_line = is_valid ? skip_ending (p, end, c) : NULL;
      if (next_line != NULL)
        return next_line;
      p = is_valid ? g_utf8_next_char (p) : p + 1;
      c = is_valid ? simplify (c) : TMAP_SKETCH_BAD_BYTE;
      if (c < ' ' && c != '\t' && !is_invisible (c))
        return NULL;
      /* A joiner makes one emoji of two, and the first says what it is. */
      if (!is_invisible (c) && !(is_joined && g_unichar_type (c) == G_UNICODE_OTHER_SYMBOL))
        g_array_append_val (chars, c);
      is_joined = c == JOINER;
    }
  return p;
}

TmapSketchText *
tmap_sketch_text_new (const char *text, gsize length, GError **error)
{
  g_autoptr (TmapSketchText) all = g_new (TmapSketchText, 1);
  *all = (TmapSketchText){ g_array_sized_new (FALSE, FALSE, sizeof (TmapSketchLine), 1),
                           g_array_sized_new (FALSE, FALSE, sizeof (gunichar), 1) };
  const char *p = text, *end = text + length;
  while (end > p && g_ascii_isspace (end[-1]))
    end--;
  for (int number = 1; p < end; number++)
    {
      guint start = all->chars->len;
      if ((p = read_line (p, end, all->chars)) == NULL)
        return tmap_fail_null (error, TMAP_ERROR_INVALID, "line %d holds a control character; expected text", number);
      if (all->chars->len > TMAP_MAX_SKETCH_CHARS || all->lines->len == TMAP_MAX_SKETCH_LINES)
        return tmap_fail_null (error, TMAP_ERROR_LIMIT,
                               "the text is past the limit of %d characters or of %d lines; a sketch has at most %d "
                               "cells a side",
                               TMAP_MAX_SKETCH_CHARS, TMAP_MAX_SKETCH_LINES, TMAP_MAX_TAG_SIDE_CELLS);
      if (all->chars->len > 0)
        g_array_append_vals (all->lines, &(TmapSketchLine){ NULL, (int) (all->chars->len - start), number }, 1);
    }
  gunichar *chars = &g_array_index (all->chars, gunichar, 0);
  for (guint i = 0; i < all->lines->len; i++)
    {
      TmapSketchLine *line = &g_array_index (all->lines, TmapSketchLine, i);
      line->chars = chars;
      chars += line->length;
      tmap_sketch_line_cut (line, 0, 0);
    }
  return g_steal_pointer (&all);
}

void
tmap_sketch_text_free (TmapSketchText *lines)
{
  g_array_unref (lines->lines);
  g_array_unref (lines->chars);
  g_free (lines);
}
