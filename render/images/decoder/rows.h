/* The decoder's reply. A codec puts in the image's rows from the top, and they go out premultiplied and shrunk. */
#pragma once

#include "base/shapes.h"

/* Call it first. @size is what the header gave, and @factor the shrink. */
void tmap_rows_open (TmapSize size, int factor, gboolean confined);

/* Gives up unless this is that size. */
void tmap_rows_check_size (gint64 width_px, gint64 height_px);

/* For a codec that can shrink by up to @most for less than it costs to decode in full. Returns the factor by which it
 * must then do so, rounding the sides up. */
int tmap_rows_leave_shrinking (int most);

/* Each pixel is R, G, B and A bytes, not premultiplied. */
void tmap_rows_put (const guint8 *rgba, int n_rows);

/* These two end the process. The last band waits for the first, so that a codec can still find a fault after it. */
G_NORETURN void tmap_rows_close (void);
G_NORETURN void tmap_rows_give_up (const char *reason);
