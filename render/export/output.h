/* A file that takes the place of the old one only when it is complete. */
#pragma once

#include <glib.h>

typedef struct TmapOutput TmapOutput;

/* A symbolic link is followed and kept. A device or a pipe is written to as it is. */
TmapOutput *tmap_output_open (const char *path, GError **error);
int tmap_output_get_fd (const TmapOutput *output);
gboolean tmap_output_finish (TmapOutput *output, GError **error);

/* Unless it was finished, leaves nothing behind. */
void tmap_output_free (TmapOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapOutput, tmap_output_free)

/* All of that at once. */
gboolean tmap_output_save (const char *path, gconstpointer data, gsize size, GError **error);

gboolean tmap_output_write (int fd, const guint8 *data, gsize size, GError **error);
