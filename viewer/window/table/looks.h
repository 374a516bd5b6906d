/* Small pictures and prompts that the table's tools share. */
#pragma once

#include "data/data.h"
#include "viewer/window/table/part.h"

static const GdkRGBA tmap_table_white = { 1, 1, 1, 1 };

/* Draws anybody's @text in a bubble above @box of the picture, or beneath it where there is no room. Each line is
 * cleaned. */
void tmap_table_draw_bubble (const TmapTablePart *part, cairo_t *cr, const TmapPen *pen, TmapBox box, const char *text);

/* Draws @piece faintly over @box of the picture. */
void tmap_table_draw_ghost (cairo_t *cr, const TmapPen *pen, TmapBox box, const TmapPiece *piece);

/* Shown images: of a figure or icon, @factor times its size; of a piece; and of a colour. */
GtkWidget *tmap_figure_image_new (const TmapDataFigure *figure, int factor);
GtkWidget *tmap_piece_image_new (const TmapPiece *piece);
GtkWidget *tmap_color_image_new (const char *name);

/* "Goblin 3 (hidden), 4/7, prone". */
char *tmap_piece_dup_summary (const TmapPiece *piece);

typedef void (*TmapAnswerFunc) (TmapTablePart *part, const char *text, gpointer data);

/* Asks with @words, in a bubble at @cells, for a line that starts as @text. Escape, or a click elsewhere, gives no
 * answer.
 */
void tmap_table_ask (TmapTablePart *part, TmapRect cells, const char *words, const char *text, TmapAnswerFunc answer,
                     gpointer data);

/* Where @box of the picture is in the canvas's widget. */
GdkRectangle tmap_table_find_on_canvas (const TmapTablePart *part, TmapBox box);

/* The button of an action, with a shorter @label than its own. */
GtkWidget *tmap_table_new_button (const TmapTablePart *part, const char *action, const char *label);
