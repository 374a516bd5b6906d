/* Text as a reader sees it on the screen: one character a column, with nothing that is invisible. */
#pragma once

#include <glib.h>

/* Stands for a byte that is not UTF-8. */
#define TMAP_SKETCH_BAD_BYTE 0xfffd

typedef struct
{
  gunichar *chars;
  int length; /* without the white space at its end, so 0 for a blank line */
  int number; /* in the file, from 1 */
} TmapSketchLine;

typedef struct
{
  GArray *lines; /* of TmapSketchLine */
  GArray *chars; /* what they point into */
} TmapSketchText;

/* Lines in a row, lent by a TmapSketchText. */
typedef struct
{
  TmapSketchLine *lines;
  int n_lines;
} TmapPassage;

/* Splits @text at any kind of line ending. Colour codes and marks of no width are dropped, every kind of space becomes
 * a plain one, and full-width letters and signs become ASCII. Tabs stay. Fails past a limit, and for binary data. */
TmapSketchText *tmap_sketch_text_new (const char *text, gsize length, GError **error);
void tmap_sketch_text_free (TmapSketchText *lines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapSketchText, tmap_sketch_text_free)

/* The character in column @x, which is a space outside the line. */
static inline gunichar
tmap_sketch_line_get (const TmapSketchLine *line, int x)
{
  return x >= 0 && x < line->length ? line->chars[x] : ' ';
}

/* How many spaces and tabs it starts with. */
int tmap_sketch_line_get_indent (const TmapSketchLine *line);

/* Whether the ASCII @text stands at column @x. */
gboolean tmap_sketch_line_holds (const TmapSketchLine *line, int x, const char *text);

/* Drops up to @n_start characters from its start, and @n_end from its end. */
void tmap_sketch_line_cut (TmapSketchLine *line, int n_start, int n_end);

/* The lines from @first to before @end, without the blank ones at either end. */
TmapPassage tmap_passage_slice (TmapPassage passage, int first, int end);

/* Whether @c is one of the UTF-8 @characters. */
static inline gboolean
tmap_char_is_in (gunichar c, const char *characters)
{
  return c != 0 && g_utf8_strchr (characters, -1, c) != NULL;
}
