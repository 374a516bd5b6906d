#include "plugin/tty/gallery.h"

#include "base/text.h"
#include "base/tty/kitty.h"
#include "chat/place.h"
#include "plugin/core/adapter.h"
#include "plugin/core/shelf.h"

/* More than the scrollback of a usual client holds. An older picture is no longer changed. */
#define MOST_SLOTS 2048
#define NEVER G_MAXINT64
#define CTRL_L '\f'
/* Lets a run of keys or of changes of size end, and tmux finish its own redrawing, during which it drops images. */
#define SETTLE_MS 120
/* tmux tells its panes nothing of who is looking, so it is asked: as the user types or a picture arrives, no more often
 * than this, and for a while after a picture was sent to a hidden pane. */
#define TMUX_PAUSE_MS 2000
#define AGAIN_MS 1000
#define HIDDEN_PATIENCE_MS (5 * 60 * 1000)

typedef struct
{
  TmapGallery *gallery;
  guint number;
  TmapPlace place;
  char *id;
  TmapSize chars;
  int most_rows; /* as it was first printed */
  gboolean is_large;
  GPtrArray *pin; /* the rows, if it is one */

  /* What it was drawn for. */
  TmapSize room, character_px;
  gboolean had_images;

  gboolean is_image;
  gboolean is_sent;   /* the terminal has the image, */
  gboolean is_unsure; /* unless tmux, which has not been asked since, dropped it */
  gsize n_bytes;      /* of its pixels there */
  TmapShelved shelved;
  GBytes *waiting; /* a PNG that is still to be sent, or NULL */
  gint64 again_ms; /* when it may be, once it has gone out the first time; or 0 */
} Slot;

struct TmapGallery
{
  const TmapGalleryHost *host;
  TmapCore *core;
  TmapSensor sensor;
  GPtrArray *slots; /* oldest first */
  TmapShelf shelf;
  guint n_numbers;
  gboolean has_asked, has_shown_image;
  gint64 review_ms, tmux_ms, last_tmux_ms, patience_ms;
};

static gint64
get_time (void)
{
  return g_get_monotonic_time () / 1000;
}

static void
arm (TmapGallery *gallery)
{
  gint64 next_ms = MIN (gallery->review_ms, gallery->sensor.tmux_fd < 0 ? gallery->tmux_ms : NEVER);
  gallery->host->set_timer (next_ms == NEVER ? -1 : (int) MAX (next_ms - get_time (), 0));
}

static void
plan_tmux (TmapGallery *gallery)
{
  if (gallery->sensor.tty.in_tmux)
    gallery->tmux_ms = MIN (gallery->tmux_ms, gallery->last_tmux_ms + TMUX_PAUSE_MS);
  arm (gallery);
}

static void
free_slot (gpointer data)
{
  Slot *slot = data;
  tmap_shelf_remove (&slot->shelved);
  tmap_place_clear (&slot->place);
  g_clear_pointer (&slot->pin, g_ptr_array_unref);
  g_clear_pointer (&slot->waiting, g_bytes_unref);
  g_free (slot->id);
  g_free (slot);
}

/* Images in the terminal */

static TmapKittyImage
get_image (const Slot *slot)
{
  return (TmapKittyImage){ tmap_kitty_make_id (slot->number), slot->chars };
}

static void
drop_image (gpointer data)
{
  Slot *slot = data;
  g_autoptr (GString) out = g_string_new (NULL);
  if (slot->is_sent)
    tmap_kitty_append_delete (out, get_image (slot), slot->gallery->sensor.tty.in_tmux);
  tmap_sensor_write (out->str, out->len);
  tmap_shelf_remove (&slot->shelved);
  slot->is_sent = FALSE;
}

static void
remove_slot (TmapGallery *gallery, Slot *slot)
{
  drop_image (slot);
  g_ptr_array_remove (gallery->slots, slot);
}

static void
note_seen (TmapGallery *gallery, Slot *slot)
{
  if (slot->is_sent && slot->pin == NULL)
    tmap_shelf_put (&gallery->shelf, &slot->shelved, slot, slot->n_bytes);
}

static void
send_image (TmapGallery *gallery, Slot *slot, GBytes *png)
{
  g_autoptr (GString) out = g_string_new (NULL);
  tmap_kitty_append_send (out, get_image (slot), png, gallery->sensor.tty.in_tmux);
  tmap_sensor_write (out->str, out->len);
  slot->is_sent = slot->is_unsure = TRUE;
  note_seen (gallery, slot);
}

/* Where tmux may drop it, an image waits for tmux to say that the pane is in sight. */
static void
offer_image (TmapGallery *gallery, Slot *slot, const TmapPicture *picture)
{
  slot->n_bytes = (gsize) picture->size.width * picture->size.height * 4;
  if (!gallery->sensor.tty.may_hide)
    {
      send_image (gallery, slot, picture->png);
      return;
    }
  slot->waiting = g_bytes_ref (picture->png);
  slot->again_ms = gallery->tmux_ms = 0;
}

/* Such a tmux also drops what comes while it redraws the window, and tells nobody, so each goes out twice. */
static void
send_waiting (TmapGallery *gallery)
{
  for (guint i = 0; i < gallery->slots->len; i++)
    {
      Slot *slot = gallery->slots->pdata[i];
      gboolean is_first = slot->again_ms == 0, is_due = slot->again_ms <= get_time ();
      if (slot->waiting != NULL && gallery->sensor.tty.is_hidden)
        slot->is_sent = FALSE;
      else if (slot->waiting != NULL && is_due)
        send_image (gallery, slot, slot->waiting);
      if (gallery->sensor.tty.is_hidden || (!is_first && is_due))
        g_clear_pointer (&slot->waiting, g_bytes_unref);
      if (slot->waiting == NULL)
        continue;
      if (is_first)
        slot->again_ms = get_time () + AGAIN_MS;
      plan_tmux (gallery);
    }
}

/* The gallery */

TmapGallery *
tmap_gallery_new (const TmapGalleryHost *host)
{
  TmapGallery *gallery = g_new (TmapGallery, 1);
  /* Other programs in the terminal, and an earlier run of the plugin, have images too. */
  *gallery = (TmapGallery){ host, .slots = g_ptr_array_new_with_free_func (free_slot), .shelf.drop = drop_image,
                            .n_numbers = g_random_int () / 4 };
  tmap_sensor_init (&gallery->sensor);
  /* The client may not have taken over the terminal yet, which would then echo the answer. */
  host->set_timer (0);
  return gallery;
}

void
tmap_gallery_free (TmapGallery *gallery)
{
  gallery->host->set_timer (-1);
  gallery->host->watch_fd (-1);
  tmap_sensor_clear (&gallery->sensor);
  g_ptr_array_unref (gallery->slots);
  g_free (gallery);
}

void
tmap_gallery_set_core (TmapGallery *gallery, TmapCore *core)
{
  gallery->core = core;
}

TmapDisplay
tmap_gallery_get_display (TmapGallery *gallery, TmapPlace place)
{
  TmapDisplay display = gallery->host->measure (place);
  TmapTty tty = gallery->sensor.tty;
  tmap_tty_measure (tty, &display.character_px);
  /* A row's colour and its marks are what name the image. */
  gboolean can_name = display.kind != TMAP_PICTURE_BLOCKS_PALETTE && g_get_charset (NULL);
  display.shows_images = tty.shows_images && can_name;
  display.may_force = !tty.bars_images && can_name;
  display.pads = display.replaces = TRUE;
  display.advice = tty.shows_images && !can_name
                       ? "pictures need a UTF-8 locale and a TERM with 256 colours, such as tmux-256color"
                       : tty.advice;
  return display;
}

/* Showing */

static TmapSize
measure_picture (const TmapPicture *picture, TmapSize character_px)
{
  if (picture->png == NULL)
    return picture->size;
  return (TmapSize){ MIN ((picture->size.width - 1) / character_px.width + 1, TMAP_KITTY_MAX_SIDE_CHARS),
                     MIN ((picture->size.height - 1) / character_px.height + 1, TMAP_KITTY_MAX_SIDE_CHARS) };
}

static GPtrArray *
make_rows (const TmapGallery *gallery, guint number, const TmapPicture *picture, const TmapDisplay *display)
{
  TmapKittyImage image = { tmap_kitty_make_id (number), measure_picture (picture, display->character_px) };
  TmapPen pen = gallery->host->get_pen (picture->png != NULL ? TMAP_PICTURE_BLOCKS_256 : display->kind);
  GPtrArray *rows = g_ptr_array_new_with_free_func (g_free);
  for (int y = 0; y < image.chars.height; y++)
    {
      GString *row = g_string_new (NULL);
      if (picture->png != NULL)
        {
          pen (row, tmap_kitty_get_color (image), TMAP_BLOCK_CLEAR);
          tmap_kitty_append_row (row, image, y);
          pen (row, TMAP_BLOCK_CLEAR, TMAP_BLOCK_CLEAR);
        }
      else
        tmap_adapter_append_row (row, picture, y, pen);
      g_ptr_array_add (rows, g_string_free (row, FALSE));
    }
  return rows;
}

static TmapSize
get_room (const Slot *slot, const TmapDisplay *display)
{
  return slot->pin != NULL ? display->pin_room : (TmapSize){ display->columns };
}

/* @slot has just been given the rows of @picture. */
static void
fill_slot (TmapGallery *gallery, Slot *slot, const TmapPicture *picture, const TmapDisplay *display)
{
  slot->chars = measure_picture (picture, display->character_px);
  slot->room = get_room (slot, display);
  slot->character_px = display->character_px;
  slot->had_images = display->shows_images;
  slot->is_image = picture->png != NULL;
  g_clear_pointer (&slot->waiting, g_bytes_unref);
  if (slot->is_image)
    offer_image (gallery, slot, picture);
  else
    drop_image (slot);
  gallery->has_shown_image |= slot->is_image;
  if (gallery->has_shown_image)
    gallery->patience_ms = get_time () + HIDDEN_PATIENCE_MS;
  plan_tmux (gallery);
}

static Slot *
add_slot (TmapGallery *gallery, TmapPlace place, const char *id)
{
  for (guint i = 0; gallery->slots->len >= MOST_SLOTS && i < gallery->slots->len; i++)
    if (((Slot *) gallery->slots->pdata[i])->pin == NULL)
      remove_slot (gallery, gallery->slots->pdata[i]);
  Slot slot = { gallery, ++gallery->n_numbers, tmap_place_copy (place), g_strdup (id) };
  g_ptr_array_add (gallery->slots, g_memdup2 (&slot, sizeof slot));
  return gallery->slots->pdata[gallery->slots->len - 1];
}

/* The slot with @number; or if that is 0 the latest of @id in @place; or if that is NULL the pin there. */
static Slot *
find_slot (const TmapGallery *gallery, guint number, TmapPlace place, const char *id)
{
  for (guint i = gallery->slots->len; i-- > 0;)
    {
      Slot *slot = gallery->slots->pdata[i];
      if (number != 0 ? slot->number == number
                      : (id != NULL ? slot->pin == NULL && g_str_equal (slot->id, id) : slot->pin != NULL)
                            && tmap_place_equal (slot->place, place))
        return slot;
    }
  return NULL;
}

static void
redraw (TmapGallery *gallery, const Slot *slot)
{
  if (slot->pin != NULL)
    tmap_core_refit_pin (gallery->core, slot->place);
  else
    tmap_core_redraw_as (gallery->core, slot->place, slot->id, slot->number,
                         (TmapRedraw){ gallery->host->adds_rows ? 0 : slot->most_rows, slot->is_large });
}

void
tmap_gallery_show_picture (TmapGallery *gallery, TmapPlace place, const TmapPicture *picture)
{
  TmapDisplay display = tmap_gallery_get_display (gallery, place);
  Slot *slot = picture->slot != 0 || picture->replace ? find_slot (gallery, picture->slot, place, picture->id) : NULL;
  if (picture->png == NULL && picture->blocks == NULL)
    {
      if (slot != NULL)
        g_ptr_array_remove (gallery->slots, slot);
      return;
    }
  if (slot != NULL && slot->is_large && picture->slot == 0)
    {
      g_autoptr (GArray) in_view = g_array_new (FALSE, FALSE, sizeof (guint));
      gallery->host->list_in_view (in_view);
      for (guint i = 0; i < in_view->len; i++)
        if (g_array_index (in_view, guint, i) == slot->number)
          {
            redraw (gallery, slot);
            return;
          }
    }
  if (slot != NULL)
    {
      g_autoptr (GPtrArray) rows = make_rows (gallery, slot->number, picture, &display);
      if (gallery->host->change_rows (place, slot->number, rows))
        {
          fill_slot (gallery, slot, picture, &display);
          return;
        }
    }
  if (slot != NULL && picture->slot == 0 && picture->never_adds)
    redraw (gallery, slot);
  if (picture->slot != 0 || picture->never_adds)
    return;
  slot = add_slot (gallery, place, picture->id);
  slot->is_large = picture->is_large;
  g_autoptr (GPtrArray) rows = make_rows (gallery, slot->number, picture, &display);
  /* Leaves room for the rulers that come with the first token. */
  if (picture->png != NULL && !gallery->host->adds_rows)
    g_ptr_array_add (rows, g_strdup (""));
  slot->most_rows = (int) rows->len;
  fill_slot (gallery, slot, picture, &display);
  gallery->host->add_rows (place, picture->id, slot->number, rows);
}

void
tmap_gallery_show_pin (TmapGallery *gallery, TmapPlace place, const char *title, const TmapPicture *picture)
{
  Slot *slot = find_slot (gallery, 0, place, NULL);
  if (picture == NULL && slot != NULL)
    remove_slot (gallery, slot);
  else if (picture != NULL)
    {
      TmapDisplay display = tmap_gallery_get_display (gallery, place);
      slot = slot != NULL ? slot : add_slot (gallery, place, picture->id);
      g_clear_pointer (&slot->pin, g_ptr_array_unref);
      slot->pin = make_rows (gallery, slot->number, picture, &display);
      g_ptr_array_insert (slot->pin, 0, tmap_text_clean (title, MAX (display.pin_room.width - 1, 1)));
      fill_slot (gallery, slot, picture, &display);
    }
  gallery->host->update_pin (place);
}

const GPtrArray *
tmap_gallery_get_pin (const TmapGallery *gallery, TmapPlace place)
{
  const Slot *slot = find_slot (gallery, 0, place, NULL);
  return slot != NULL ? slot->pin : NULL;
}

/* Keeping them right */

static gboolean
is_same_size (TmapSize a, TmapSize b)
{
  return a.width == b.width && a.height == b.height;
}

static void
review_slot (TmapGallery *gallery, Slot *slot)
{
  TmapDisplay display = tmap_gallery_get_display (gallery, slot->place);
  gboolean is_lost = slot->is_image && slot->waiting == NULL
                     && (!slot->is_sent || !is_same_size (slot->character_px, display.character_px));
  note_seen (gallery, slot);
  if ((is_lost && !gallery->sensor.tty.is_hidden) || slot->had_images != display.shows_images
      || !is_same_size (slot->room, get_room (slot, &display)))
    redraw (gallery, slot);
}

static void
review (TmapGallery *gallery)
{
  g_autoptr (GArray) in_view = g_array_new (FALSE, FALSE, sizeof (guint));
  if (gallery->core == NULL || gallery->slots->len == 0)
    return;
  gallery->host->list_in_view (in_view);
  for (guint i = 0; i < gallery->slots->len; i++)
    if (((Slot *) gallery->slots->pdata[i])->pin != NULL)
      g_array_append_val (in_view, ((Slot *) gallery->slots->pdata[i])->number);
  for (guint i = 0, last = 0; i < in_view->len; last = g_array_index (in_view, guint, i++))
    {
      guint number = g_array_index (in_view, guint, i);
      Slot *slot = number != last ? find_slot (gallery, number, (TmapPlace){ "", "" }, NULL) : NULL;
      if (slot != NULL)
        review_slot (gallery, slot);
    }
}

static void
forget_images (TmapGallery *gallery, gboolean only_unsure)
{
  for (guint i = 0; i < gallery->slots->len; i++)
    {
      Slot *slot = gallery->slots->pdata[i];
      if (slot->is_unsure || !only_unsure)
        slot->is_sent = FALSE;
    }
}

void
tmap_gallery_note_change (TmapGallery *gallery)
{
  gallery->review_ms = MIN (gallery->review_ms, get_time () + SETTLE_MS);
  plan_tmux (gallery);
}

TmapKeyKind
tmap_gallery_take_key (TmapGallery *gallery, char byte)
{
  TmapKeyKind kind = tmap_sensor_take_key (&gallery->sensor, byte);
  /* The key that redraws the screen also mends what nothing else could notice, such as a new terminal under dtach. */
  if (kind == TMAP_KEY_TYPED && byte == CTRL_L)
    {
      forget_images (gallery, FALSE);
      gallery->has_asked = FALSE;
    }
  if (gallery->review_ms == NEVER)
    tmap_gallery_note_change (gallery);
  return kind;
}

void
tmap_gallery_on_timer (TmapGallery *gallery)
{
  gint64 now_ms = get_time ();
  if (!gallery->has_asked)
    tmap_sensor_ask (&gallery->sensor);
  gallery->has_asked = TRUE;
  if (gallery->tmux_ms <= now_ms && gallery->sensor.tmux_fd < 0)
    {
      gallery->tmux_ms = NEVER;
      gallery->last_tmux_ms = now_ms;
      if (tmap_sensor_ask_tmux (&gallery->sensor))
        gallery->host->watch_fd (gallery->sensor.tmux_fd);
      else
        send_waiting (gallery);
    }
  if (gallery->review_ms <= now_ms)
    {
      gallery->review_ms = NEVER;
      review (gallery);
    }
  arm (gallery);
}

void
tmap_gallery_on_readable (TmapGallery *gallery)
{
  TmapTty before = gallery->sensor.tty;
  if (!tmap_sensor_read_tmux (&gallery->sensor))
    return;
  gallery->host->watch_fd (-1);
  tmap_sensor_end_tmux (&gallery->sensor);

  TmapTty tty = gallery->sensor.tty;
  if (tty.viewers != before.viewers || tty.is_hidden || before.is_hidden)
    forget_images (gallery, tty.viewers == before.viewers);
  /* What was sent while tmux was being asked has planned another question. */
  for (guint i = 0; i < gallery->slots->len && gallery->tmux_ms == NEVER; i++)
    ((Slot *) gallery->slots->pdata[i])->is_unsure = FALSE;
  send_waiting (gallery);
  review (gallery);
  if (tty.is_hidden && get_time () < gallery->patience_ms)
    plan_tmux (gallery);
  arm (gallery);
}
