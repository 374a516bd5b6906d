/* Pictures in a tab: real ones among its lines where the client is known, rows of text otherwise, and pins. */
#include "plugin/hexchat/adapter.h"

#define HIDDEN "\010"
#define PLAIN "\017"
#define MOSAIC_ROWS 8
/* For a text widget that cannot be found, or asked. */
#define COLUMNS 48
#define TIME_AND_NICK_COLUMNS 22

/* Not part of the plugin interface, so it may be missing. It is the one way to print that leaves alone the log, the
 * tab's colour and the scrollback, which is replayed without colours. */
void fe_print_text (hexchat_context *tab, char *text, time_t stamp, gboolean no_activity) __attribute__ ((weak));

/* The widgets of the current tab */

static GtkWidget *
find_text (TmapHexchat *self)
{
  return tmap_xtext_find ((GtkWidget *) hexchat_get_info (self->ph, "gtkwin_ptr"));
}

static void
redraw (const TmapImage *image, gpointer data)
{
  TmapHexchat *self = data;
  hexchat_context *former = hexchat_get_context (self->ph);
  if (hexchat_set_context (self->ph, image->tab))
    tmap_core_redraw (self->loop.core, tmap_hexchat_get_place (self), image->id, image->slot);
  hexchat_set_context (self->ph, former);
}

/* NULL in a client that is not known. */
static TmapChatView *
find_view (TmapHexchat *self, GtkWidget *text)
{
  TmapChatView *view = tmap_chat_view_get (text);
  if (view == NULL && text != NULL && fe_print_text != NULL
      && tmap_xtext_is_known (hexchat_get_info (self->ph, "version")))
    view = tmap_chat_view_new (text, &self->images, redraw, self);
  return view;
}

static int
on_focus (char *word[], void *data)
{
  TmapHexchat *self = data;
  GtkWidget *text = find_text (self);
  find_view (self, text);
  tmap_panes_dock (&self->panes, hexchat_get_context (self->ph), text);
  return HEXCHAT_EAT_NONE;
}

static int
on_close (char *word[], void *data)
{
  TmapHexchat *self = data;
  tmap_images_remove_tab (&self->images, hexchat_get_context (self->ph));
  tmap_panes_close (&self->panes, hexchat_get_context (self->ph));
  return HEXCHAT_EAT_NONE;
}

void
tmap_hexchat_hook_tabs (TmapHexchat *self)
{
  hexchat_hook_print (self->ph, "Focus Tab", HEXCHAT_PRI_HIGH, on_focus, self);
  hexchat_hook_print (self->ph, "Focus Window", HEXCHAT_PRI_HIGH, on_focus, self);
  hexchat_hook_print (self->ph, "Close Context", HEXCHAT_PRI_HIGH, on_close, self);
}

/* What it can show */

/* The client writes the file whenever its settings are changed, and does not say so. */
static void
read_palette (TmapHexchat *self)
{
  g_autofree char *path = g_build_filename (hexchat_get_info (self->ph, "configdir"), "colors.conf", NULL);
  g_autofree char *text = NULL;
  tmap_hexchat_read_palette (self->palette, g_file_get_contents (path, &text, NULL, NULL) ? text : "");
}

/* As tmap_chat_view_measure(), from what any client tells. */
static void
estimate (TmapHexchat *self, GtkWidget *text, TmapSize *character_px, TmapSize *room_px)
{
  const char *name = NULL;
  hexchat_get_prefs (self->ph, "text_font", &name, &(int){ 0 });
  PangoFontDescription *font = pango_font_description_from_string (name != NULL ? name : "");
  PangoLayout *layout = gtk_widget_create_pango_layout (text, "0");
  pango_layout_set_font_description (layout, font);
  pango_layout_get_pixel_size (layout, &character_px->width, &character_px->height);
  g_object_unref (layout);
  pango_font_description_free (font);
  *character_px = (TmapSize){ MAX (character_px->width, 1), character_px->height + 1 };

  GtkAllocation area;
  gtk_widget_get_allocation (text, &area);
  *room_px = (TmapSize){ area.width - TIME_AND_NICK_COLUMNS * character_px->width, tmap_panes_measure_height (text) };
}

static void
measure (TmapHexchat *self, GtkWidget *text, TmapDisplay *display)
{
  const TmapChatView *view = find_view (self, text);
  TmapSize room_px;
  display->shows_images = view != NULL && tmap_chat_view_measure (view, &display->character_px, &room_px);
  if (!display->shows_images)
    estimate (self, text, &display->character_px, &room_px);
  display->pin_room = tmap_panes_measure_room (text, display->character_px);
  /* A window that has not been on the screen yet has no size. */
  if (room_px.width < display->character_px.width)
    return;
  display->columns = room_px.width / display->character_px.width;
  display->rows = room_px.height / display->character_px.height;
}

TmapDisplay
tmap_hexchat_get_display (gpointer client, TmapPlace place)
{
  TmapHexchat *self = client;
  read_palette (self);
  TmapDisplay display = {
    .kind = TMAP_PICTURE_BLOCKS_PALETTE,
    .columns = COLUMNS,
    .max_rows = MOSAIC_ROWS,
    .palette = self->palette,
    .n_palette = TMAP_HEXCHAT_N_COLOURS,
    .clickable = self->click_hook != 0,
    .pins_images = TRUE,
  };
  hexchat_context *former = tmap_hexchat_enter (self, place);
  GtkWidget *text = find_text (self);
  if (text != NULL)
    measure (self, text, &display);
  if (!display.shows_images)
    display.advice =
        "pictures among the lines need HexChat 2.16 or ZoiteChat 2.19.1; \\tilemap pin shows one above them";
  hexchat_set_context (self->ph, former);
  return display;
}

/* Showing */

static void
print_row (TmapHexchat *self, char *text)
{
  if (fe_print_text != NULL)
    fe_print_text (hexchat_get_context (self->ph), text, 0, TRUE);
  else
    hexchat_print (self->ph, text);
}

/* ZoiteChat carries a background on to the window's edge unless PLAIN ends it. The empty bold span keeps a comma and a
 * digit from joining the code. */
static void
pen (GString *out, gint32 foreground, gint32 background)
{
  if (background != TMAP_BLOCK_CLEAR)
    g_string_append_printf (out, "\003%02d,%02d", foreground != TMAP_BLOCK_CLEAR ? foreground : 99, background);
  else if (foreground != TMAP_BLOCK_CLEAR)
    g_string_append_printf (out, PLAIN "\003%02d\002\002", foreground);
  else
    g_string_append (out, PLAIN);
}

static void
show_text (TmapHexchat *self, const TmapPicture *picture)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (int row = 0; row < picture->size.height; row++)
    {
      /* Hidden text is part of the clicked word, so the whole row is a link. */
      g_string_printf (text, HIDDEN TMAP_HEXCHAT_LINK "%s" HIDDEN, picture->id);
      tmap_adapter_append_row (text, picture, row, pen);
      print_row (self, text->str);
    }
}

/* The image that an update would change, if its rows are still there; or NULL. */
static TmapImage *
find_replaced (TmapHexchat *self, TmapChatView *view, const char *id)
{
  const TmapImage *image = tmap_images_find_latest (&self->images, hexchat_get_context (self->ph), id);
  if (image == NULL)
    return NULL;
  guint slot = image->slot;
  tmap_chat_view_update (view, image->home);
  return tmap_images_get (&self->images, slot);
}

static TmapImage *
add_image (TmapHexchat *self, const TmapPicture *picture, int line_px)
{
  g_autofree char *label = g_strconcat (TMAP_HEXCHAT_LINK, picture->id, NULL);
  TmapImage *image = tmap_images_add (&self->images, hexchat_get_context (self->ph), picture->id, label);
  for (int index = 0; index * line_px < picture->size.height && index < TMAP_ROWS_MOST; index++)
    {
      g_autofree char *text = tmap_rows_dup_text (self->images.key, (TmapRow){ image->slot, index });
      print_row (self, text);
    }
  return image;
}

static void
show_image (TmapHexchat *self, TmapChatView *view, const TmapPicture *picture)
{
  TmapSize character_px = { 0 }, room_px = { 0 };
  tmap_chat_view_measure (view, &character_px, &room_px);
  TmapImage *image = picture->replace ? find_replaced (self, view, picture->id) : NULL;
  if (image == NULL && !picture->never_adds && character_px.height > 0)
    image = add_image (self, picture, character_px.height);
  if (image == NULL)
    return;
  image->drawn_for_px = room_px;
  tmap_images_set_png (&self->images, image, picture->png, picture->size);
  tmap_chat_view_update (view, image->home);
}

static void
show_again (TmapHexchat *self, TmapChatView *view, const TmapPicture *picture)
{
  TmapImage *image = tmap_images_get (&self->images, picture->slot);
  if (image == NULL)
    return;
  TmapXtextBuffer *home = image->home;
  image->is_asked = FALSE;
  if (picture->png != NULL)
    tmap_images_set_png (&self->images, image, picture->png, picture->size);
  else if (image->png == NULL)
    tmap_images_remove (&self->images, image);
  tmap_chat_view_update (view, home);
}

void
tmap_hexchat_show_picture (gpointer client, TmapPlace place, const TmapPicture *picture)
{
  TmapHexchat *self = client;
  hexchat_context *former = tmap_hexchat_enter (self, place);
  TmapChatView *view = find_view (self, find_text (self));
  if (picture->slot == 0 && picture->png == NULL)
    show_text (self, picture);
  else if (view != NULL)
    (picture->slot != 0 ? show_again : show_image) (self, view, picture);
  hexchat_set_context (self->ph, former);
}

void
tmap_hexchat_show_pin (gpointer client, TmapPlace place, const char *title, const TmapPicture *picture)
{
  TmapHexchat *self = client;
  hexchat_context *former = tmap_hexchat_enter (self, place), *tab = hexchat_get_context (self->ph);
  tmap_panes_show (&self->panes, place, tab, title, picture, self->palette);
  if (picture != NULL && tab == hexchat_find_context (self->ph, NULL, NULL))
    tmap_panes_dock (&self->panes, tab, find_text (self));
  hexchat_set_context (self->ph, former);
}
