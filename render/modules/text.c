#include "render/modules/text.h"

#include <math.h>
#include <pango/pangocairo.h>

/* Larger letters are filled as paths, because cairo would keep a bitmap of each. */
#define MAX_BITMAP_SIZE_PX 128

/* FreeType has no larger ones. */
#define MAX_PATH_SIZE_PX 65535

/* Pango's units are ints. */
#define MAX_WIDTH_PX (1 << 20)

static int
get_size_px (const TmapText *text)
{
  return CLAMP (text->size_px, 1, TMAP_TEXT_MAX_SIZE_PX);
}

static void
set_font (PangoLayout *layout, const TmapText *text)
{
  g_autofree char *family = g_utf8_make_valid (text->font_family != NULL ? text->font_family : "sans-serif", -1);
  g_autoptr (PangoFontDescription) font = pango_font_description_new ();
  pango_font_description_set_family (font, family);
  pango_font_description_set_absolute_size (font, get_size_px (text) * PANGO_SCALE);
  pango_font_description_set_weight (font, text->bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_font_description_set_style (font, text->italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
  pango_layout_set_font_description (layout, font);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  if (text->underline)
    pango_attr_list_insert (attributes, pango_attr_underline_new (PANGO_UNDERLINE_SINGLE));
  if (text->strikeout)
    pango_attr_list_insert (attributes, pango_attr_strikethrough_new (TRUE));
  pango_layout_set_attributes (layout, attributes);
}

/* The context has no transform and no hinting, so that lines break in the same places at every scale. */
static PangoLayout *
new_layout (PangoFontMap *fonts, const TmapText *text, double width)
{
  PangoContext *context = pango_font_map_create_context (fonts);
  cairo_font_options_t *options = cairo_font_options_create ();
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);

  PangoLayout *layout = pango_layout_new (context);
  g_object_unref (context);
  g_autofree char *words = g_utf8_make_valid (text->text, (gssize) strnlen (text->text, TMAP_TEXT_MAX_BYTES));
  pango_layout_set_text (layout, words, -1);
  set_font (layout, text);
  pango_layout_set_width (layout, text->wrap && width > 0 ? (int) MIN (width, MAX_WIDTH_PX) * PANGO_SCALE : -1);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_justify (layout, text->horizontal == TMAP_TEXT_JUSTIFY);
  if (text->horizontal == TMAP_TEXT_CENTER || text->horizontal == TMAP_TEXT_END)
    pango_layout_set_alignment (layout, text->horizontal == TMAP_TEXT_END ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_CENTER);
  return layout;
}

static double
align (TmapTextAlign how, double spare_px)
{
  return how == TMAP_TEXT_CENTER ? spare_px / 2 : how == TMAP_TEXT_END ? spare_px : 0;
}

static void
draw (cairo_t *cr, const TmapText *text, double width, double height)
{
  /* One font map for all threads, since each would cost megabytes. */
  static GMutex lock;
  static PangoFontMap *fonts;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  if (fonts == NULL)
    fonts = pango_cairo_font_map_new ();

  g_autoptr (PangoLayout) layout = new_layout (fonts, text, width);
  PangoRectangle size;
  pango_layout_get_pixel_extents (layout, NULL, &size);
  double x = pango_layout_get_width (layout) < 0 ? align (text->horizontal, width - size.width) : 0;
  cairo_move_to (cr, x, align (text->vertical, height - size.height));
  TmapPoint letter = { get_size_px (text), 0 };
  cairo_user_to_device_distance (cr, &letter.x, &letter.y);
  if (hypot (letter.x, letter.y) <= MAX_BITMAP_SIZE_PX)
    pango_cairo_show_layout (cr, layout);
  else if (hypot (letter.x, letter.y) <= MAX_PATH_SIZE_PX)
    {
      pango_cairo_layout_path (cr, layout);
      cairo_fill (cr);
    }
}

const TmapTextModule tmap_module_text = { draw };
