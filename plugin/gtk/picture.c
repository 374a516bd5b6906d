#include "plugin/gtk/picture.h"

#define END "</span>"

/* The PNG is the viewer's own drawing, never a stranger's file. */
static GdkPixbuf *
read_png (GBytes *png)
{
  g_autoptr (GdkPixbufLoader) loader = gdk_pixbuf_loader_new_with_type ("png", NULL);
  if (loader == NULL)
    return NULL;
  gboolean written = gdk_pixbuf_loader_write_bytes (loader, png, NULL);
  GdkPixbuf *pixels = gdk_pixbuf_loader_close (loader, NULL) && written ? gdk_pixbuf_loader_get_pixbuf (loader) : NULL;
  return pixels != NULL ? g_object_ref (pixels) : NULL;
}

static void
append_colour (GString *markup, const char *attribute, gint32 colour, const guint32 *palette)
{
  if (colour != TMAP_BLOCK_CLEAR)
    g_string_append_printf (markup, " %s='#%06x'", attribute, palette != NULL ? palette[colour] : (guint32) colour);
}

static char *
dup_markup (const TmapPicture *picture, const guint32 *palette)
{
  GString *markup = g_string_new ("<span font_family='monospace'>");
  for (int i = 0; i < picture->size.width * picture->size.height; i++)
    {
      TmapBlock block = picture->blocks[i];
      if (block.letter == TMAP_BLOCK_TAKEN)
        continue;
      g_string_append (markup, i > 0 && i % picture->size.width == 0 ? "\n<span" : "<span");
      append_colour (markup, "foreground", block.ink, palette);
      append_colour (markup, "background", block.paper, palette);
      g_string_append_printf (markup, ">&#%u;" END, block.letter != ' ' ? block.letter : 0xa0);
    }
  return g_string_free (g_string_append (markup, END), FALSE);
}

gboolean
tmap_gtk_picture_init (TmapGtkPicture *self, const TmapPicture *picture, const guint32 *palette)
{
  *self = (TmapGtkPicture){ picture->png != NULL ? read_png (picture->png) : NULL,
                            picture->blocks != NULL ? dup_markup (picture, palette) : NULL };
  return self->pixels != NULL || self->markup != NULL;
}

void
tmap_gtk_picture_clear (TmapGtkPicture *self)
{
  g_clear_object (&self->pixels);
  g_clear_pointer (&self->markup, g_free);
}

void
tmap_gtk_picture_show (const TmapGtkPicture *self, GtkWidget *bin)
{
  GType type = self->pixels != NULL ? GTK_TYPE_IMAGE : GTK_TYPE_LABEL;
  GtkWidget *child = gtk_bin_get_child (GTK_BIN (bin));
  if (child == NULL || G_OBJECT_TYPE (child) != type)
    {
      g_clear_pointer (&child, gtk_widget_destroy);
      child = g_object_new (type, "visible", TRUE, "parent", bin, NULL);
    }
  if (self->pixels != NULL)
    gtk_image_set_from_pixbuf (GTK_IMAGE (child), self->pixels);
  else
    gtk_label_set_markup (GTK_LABEL (child), self->markup);
}
