#include "render/label.h"

#include "render/dots.h"
#include "render/ink.h"

/* The letters have a pixel a dot for each of these in a cell. Below the least, there are none. */
#define CELL_PX_A_DOT 20
#define LEAST_CELL_PX 6
#define LINE_COLUMNS 20
#define LINE_DOTS 10
#define MARGIN_DOTS 2
#define PLATE_AMOUNT 200
/* The size of the system's letters, and the most that a narrow one is likely to take. */
#define SYSTEM_SIZE_DOTS 9
#define SYSTEM_COLUMN_DOTS 7

static int
count_columns (const char *text)
{
  int n_columns = 0;
  for (; *text != '\0'; text = g_utf8_next_char (text))
    n_columns += g_unichar_iswide (g_utf8_get_char (text)) ? 2 : !g_unichar_iszerowidth (g_utf8_get_char (text));
  return n_columns;
}

static GStrv
break_lines (const char *text)
{
  g_auto (GStrv) words = g_strsplit (text, " ", -1);
  g_autoptr (GString) lines = g_string_new (NULL);
  for (int i = 0, n_columns = 0; words[i] != NULL; i++)
    {
      gboolean fits = n_columns + count_columns (words[i]) <= LINE_COLUMNS;
      g_string_append_printf (lines, "%s%s", i == 0 ? "" : fits ? " " : "\n", words[i]);
      n_columns = (fits ? n_columns : 0) + count_columns (words[i]) + 1;
    }
  return g_strsplit (lines->str, "\n", -1);
}

static double
place (double middle, double size, double start, double room)
{
  return MAX (MIN (floor (middle - size / 2), start + room - size), start);
}

gint64
tmap_label_draw (TmapPixels pixels, TmapBox cell, TmapBox picture, const TmapLabel *label)
{
  if (cell.width < LEAST_CELL_PX)
    return 0;
  int dot_px = (int) CLAMP (tmap_snap (cell.width / CELL_PX_A_DOT), 1, 1 << 16), width_px = 0;
  gboolean is_dotted = tmap_dots_can_draw (label->text);
  g_auto (GStrv) lines = break_lines (label->text);
  for (char **line = lines; *line != NULL; line++)
    width_px = MAX (width_px, is_dotted ? tmap_dots_measure_words (*line, dot_px)
                                        : count_columns (*line) * SYSTEM_COLUMN_DOTS * dot_px);
  TmapBox plate = { .width = width_px + 2 * MARGIN_DOTS * dot_px,
                    .height = (g_strv_length (lines) * LINE_DOTS + 1.0) * dot_px };
  plate.x = place (cell.x + cell.width / 2, plate.width, picture.x, picture.width);
  plate.y = place (cell.y + cell.height / 2, plate.height, picture.y, picture.height);
  TmapRect part = tmap_box_clip (plate, tmap_pixels_get_rect (pixels));
  if (tmap_rect_is_empty (part))
    return 0;

  TmapColor ink = label->is_hidden ? TMAP_INK_HIDDEN : TMAP_INK_LIGHT;
  tmap_ink_tint (pixels, plate, TMAP_INK_DARK, PLATE_AMOUNT);
  if (label->is_hidden)
    tmap_ink_mark_hidden (pixels, plate, (dot_px + 1) / 2);
  TmapBox row = { plate.x, plate.y, plate.width, (LINE_DOTS + 1) * dot_px };
  for (char **line = lines; *line != NULL; line++, row.y += LINE_DOTS * dot_px)
    if (is_dotted)
      tmap_dots_draw_words (pixels,
                            (TmapPoint){ row.x + floor ((row.width - tmap_dots_measure_words (*line, dot_px)) / 2),
                                         row.y + MARGIN_DOTS * dot_px },
                            dot_px, *line, ink);
    else
      tmap_ink_text (pixels, row, *line, SYSTEM_SIZE_DOTS * dot_px, ink);
  return (gint64) part.width * part.height;
}
