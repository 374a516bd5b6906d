/* The real pictures among the lines, by number. Their pixels are kept only while there is room on the shelf. */
#pragma once

#include "base/shapes.h"
#include "plugin/core/shelf.h"
#include "plugin/hexchat/api.h"
#include "plugin/hexchat/rows.h"

#include <gdk/gdk.h>

#pragma GCC visibility push(hidden)

typedef struct
{
  guint slot;
  char *id;
  hexchat_context *tab;
  char *label;           /* the words under which its rows belong */
  TmapXtextBuffer *home; /* the tab's lines, once they have been on show; it lasts as long as the tab */
  gboolean has_rows;     /* when they were last counted */
  TmapSize size_px;
  TmapSize drawn_for_px; /* the room that there was */
  gboolean is_asked;     /* it is being drawn again */

  GBytes *png; /* NULL once dropped */
  cairo_surface_t *surface;
  TmapSize surface_px;
  TmapShelved shelved;
} TmapImage;

typedef struct
{
  guint32 key; /* for rows */
  GHashTable *by_slot;
  guint last_slot;
  TmapShelf shelf;
} TmapImages;

void tmap_images_init (TmapImages *images);
void tmap_images_clear (TmapImages *images);

/* Give it pixels next. */
TmapImage *tmap_images_add (TmapImages *images, hexchat_context *tab, const char *id, const char *label);
void tmap_images_set_png (TmapImages *images, TmapImage *image, GBytes *png, TmapSize size_px);
void tmap_images_remove (TmapImages *images, const TmapImage *image);
void tmap_images_remove_tab (TmapImages *images, const hexchat_context *tab);

/* Each gives NULL if there is none. */
TmapImage *tmap_images_get (const TmapImages *images, guint slot);
TmapImage *tmap_images_find_latest (const TmapImages *images, const hexchat_context *tab, const char *id);

/* Makes @image the last to be dropped. */
void tmap_images_keep (TmapImages *images, TmapImage *image);

/* Its pixels at @size_px, in the form that is quickest to paint on @window; or NULL. */
cairo_surface_t *tmap_image_get_surface (TmapImage *image, GdkWindow *window, TmapSize size_px);

/* Its size in a text that is @width_px wide. */
TmapSize tmap_image_fit (const TmapImage *image, int width_px);

/* Gives the pictures in @buffer the rows that they need, for the text's width and line height in @text_px, and forgets
 * those whose rows have gone. With a @text_px of 0 it removes every row. Returns whether lines changed. */
gboolean tmap_images_arrange (TmapImages *images, TmapXtextBuffer *buffer, TmapSize text_px);

#pragma GCC visibility pop
