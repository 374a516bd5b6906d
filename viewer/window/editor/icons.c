#include "viewer/window/editor/icons.h"

#define SIDE_PX 16

static gboolean
on_draw (GtkWidget *widget, cairo_t *cr, gpointer path)
{
  cairo_translate (cr, 0.5, 0.5);
  for (char *next = path; *next != '\0';)
    {
      double x = g_ascii_strtod (next, &next), y = g_ascii_strtod (next + 1, &next);
      cairo_line_to (cr, x, y);
      if (*next == ';')
        {
          cairo_new_sub_path (cr);
          next++;
        }
    }
  GdkRGBA color;
  gtk_style_context_get_color (gtk_widget_get_style_context (widget), gtk_widget_get_state_flags (widget), &color);
  gdk_cairo_set_source_rgba (cr, &color);
  cairo_set_line_width (cr, 1.4);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke (cr);
  return FALSE;
}

GtkWidget *
tmap_icon_new (const char *path)
{
  GtkWidget *icon = g_object_new (GTK_TYPE_DRAWING_AREA, "width-request", SIDE_PX, "height-request", SIDE_PX, "halign",
                                  GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, "visible", TRUE, NULL);
  gtk_widget_set_has_window (icon, FALSE);
  g_signal_connect (icon, "draw", G_CALLBACK (on_draw), (gpointer) path);
  return icon;
}
