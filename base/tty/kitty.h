/* Pictures by kitty's Unicode placeholders. The image goes to the terminal once, under an id. Ordinary text then shows
 * it, so it scrolls and is redrawn with the text round it. Sending the id again changes it where it stands. */
#pragma once

#include "base/shapes.h"

/* The protocol can number this many rows and columns. */
#define TMAP_KITTY_MAX_SIDE_CHARS 297

typedef struct
{
  guint32 id;
  TmapSize chars; /* the terminal fits the image into these, keeping its shape */
} TmapKittyImage;

/* An id that text in 256 colours can name. They repeat only after some 60,000 numbers. */
guint32 tmap_kitty_make_id (guint number);

/* The colour, from 16 to 255, in which the rows of @image must be printed. */
int tmap_kitty_get_color (TmapKittyImage image);

/* Appends the text of one row, without its colour. */
void tmap_kitty_append_row (GString *out, TmapKittyImage image, int row);

/* Append what is written straight to the terminal, wrapped if it must pass @through_tmux. It draws no reply. */
void tmap_kitty_append_send (GString *out, TmapKittyImage image, GBytes *png, gboolean through_tmux);
void tmap_kitty_append_delete (GString *out, TmapKittyImage image, gboolean through_tmux);
