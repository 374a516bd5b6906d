/* The widgets that make up an empty map window. */
#pragma once

#include "base/shapes.h"

#include <gtk/gtk.h>

typedef enum
{
  TMAP_SLOT_HEADER_START,
  TMAP_SLOT_HEADER_END, /* filled from the right */
  TMAP_SLOT_TOP,        /* bars, across the whole window */
  TMAP_SLOT_LEFT,       /* panels */
  TMAP_SLOT_RIGHT,
  TMAP_SLOT_TOP_RULER, /* one widget each */
  TMAP_SLOT_LEFT_RULER,
  TMAP_SLOT_STATUS,     /* the status bar, from the left */
  TMAP_SLOT_STATUS_END, /* the same, from the right */
} TmapSlot;

typedef struct TmapLayout TmapLayout;

TmapLayout *tmap_layout_new (GtkWidget *canvas);

/* Destroys the toplevel and all that is in it. */
void tmap_layout_free (TmapLayout *layout);

GtkWindow *tmap_layout_get_toplevel (const TmapLayout *layout);
void tmap_layout_add (TmapLayout *layout, TmapSlot slot, GtkWidget *widget);
void tmap_layout_set_title (TmapLayout *layout, const char *title, const char *subtitle);

/* Before the toplevel is first shown, sizes it to hold @picture at a whole zoom, and whatever is in the slots. */
void tmap_layout_choose_size (TmapLayout *layout, TmapBox picture);

/* As tmap_window_notify(). */
void tmap_layout_notify (TmapLayout *layout, const char *text);
