/* The pictures of a client that runs in a terminal. It turns each into rows of text, sends images to the terminal, and
 * has those in view drawn again when they no longer fit or the terminal lacks them. It keeps no pixels. The adapter
 * only finds and prints rows. */
#pragma once

#include "plugin/core/core.h"
#include "plugin/tty/sensor.h"

typedef struct TmapGallery TmapGallery;

/* A slot is the number of one picture in a conversation. @rows are strings in the client's colour codes. */
typedef struct
{
  /* All but what concerns images. */
  TmapDisplay (*measure) (TmapPlace place);
  TmapPen (*get_pen) (TmapPictureKind kind);

  void (*add_rows) (TmapPlace place, const char *id, guint slot, const GPtrArray *rows);
  /* FALSE if the slot's rows are gone, or are too few and cannot be added to. */
  gboolean (*change_rows) (TmapPlace place, guint slot, const GPtrArray *rows);
  gboolean adds_rows; /* they can */
  /* Appends the guint slot of each row that is on the screen. */
  void (*list_in_view) (GArray *slots);
  /* The rows of tmap_gallery_get_pin() have changed for @place. */
  void (*update_pin) (TmapPlace place);

  /* As in TmapHost, for tmap_gallery_on_timer() and tmap_gallery_on_readable(). */
  void (*set_timer) (int delay_ms);
  void (*watch_fd) (int fd);
} TmapGalleryHost;

TmapGallery *tmap_gallery_new (const TmapGalleryHost *host);
/* Images stay in the terminal, as their rows do in the client. */
void tmap_gallery_free (TmapGallery *gallery);

/* Until this is set, and once it is NULL again, nothing is drawn anew. */
void tmap_gallery_set_core (TmapGallery *gallery, TmapCore *core);

/* For the TmapHost. */
TmapDisplay tmap_gallery_get_display (TmapGallery *gallery, TmapPlace place);
void tmap_gallery_show_picture (TmapGallery *gallery, TmapPlace place, const TmapPicture *picture);
void tmap_gallery_show_pin (TmapGallery *gallery, TmapPlace place, const char *title, const TmapPicture *picture);

/* The rows of the map that is pinned in @place, of which the first is its title; or NULL. */
const GPtrArray *tmap_gallery_get_pin (const TmapGallery *gallery, TmapPlace place);

/* Give it each byte that the client reads from the terminal, before the client acts on it. */
TmapKeyKind tmap_gallery_take_key (TmapGallery *gallery, char byte);
/* Other rows may be in view, or have another width. */
void tmap_gallery_note_change (TmapGallery *gallery);

void tmap_gallery_on_timer (TmapGallery *gallery);
void tmap_gallery_on_readable (TmapGallery *gallery);
