#include "plugin/hexchat/xtext.h"

#include <string.h>

#ifdef TMAP_ZOITECHAT
#define KNOWN_VERSIONS "2.19."
#else
#define KNOWN_VERSIONS "2.16."
#endif

#define TYPE_NAME "GtkXText"
/* With less room than this for its text the widget neither draws nor keeps its fields up to date. */
#define LEAST_TEXT_PX 34

/* Not part of the plugin interface, so they may be missing. */
void gtk_xtext_append (TmapXtextBuffer *buffer, const char *text, int length, time_t time) __attribute__ ((weak));
void gtk_xtext_clear (TmapXtextBuffer *buffer, int n_lines) __attribute__ ((weak));
void gtk_xtext_refresh (TmapXtext *text) __attribute__ ((weak));

GtkWidget *
tmap_xtext_find (GtkWidget *window)
{
  if (window == NULL || g_str_equal (G_OBJECT_TYPE_NAME (window), TYPE_NAME))
    return window;
  GList *children = GTK_IS_CONTAINER (window) ? gtk_container_get_children (GTK_CONTAINER (window)) : NULL;
  GtkWidget *found = NULL;
  for (GList *child = children; child != NULL && found == NULL; child = child->next)
    found = tmap_xtext_find (child->data);
  g_list_free (children);
  return found;
}

gboolean
tmap_xtext_is_known (const char *version)
{
  GTypeQuery type = { 0 };
  g_type_query (g_type_from_name (TYPE_NAME), &type);
  return version != NULL && g_str_has_prefix (version, KNOWN_VERSIONS)
         && gtk_check_version (GTK_MAJOR_VERSION, 0, 0) == NULL && type.instance_size == sizeof (TmapXtext)
         && gtk_xtext_append != NULL && gtk_xtext_clear != NULL && gtk_xtext_refresh != NULL;
}

gboolean
tmap_xtext_is_sound (const TmapXtext *text)
{
  GtkWidget *widget = (GtkWidget *) &text->widget;
  GtkAllocation area;
  gtk_widget_get_allocation (widget, &area);
  if (!gtk_widget_get_realized (widget) || text->line_px < 1 || text->line_px > area.height || text->space_px < 1
      || text->buffer == NULL || text->buffer->widget != text || !GTK_IS_ADJUSTMENT (text->scroll))
    return FALSE;
  return (int) gtk_adjustment_get_page_size (text->scroll) == area.height / text->line_px
         && text->buffer->indent_px >= 0 && text->buffer->indent_px + LEAST_TEXT_PX <= area.width;
}

static void
append (TmapXtextBuffer *buffer, const char *text, time_t time)
{
  gtk_xtext_append (buffer, text, (int) strlen (text), time);
}

static void
remove_last (TmapXtextBuffer *buffer, int n_entries)
{
  gtk_xtext_clear (buffer, -n_entries);
}

const TmapRowsEditor tmap_xtext_editor = { append, remove_last };

void
tmap_xtext_show_changes (TmapXtext *text)
{
  TmapXtextBuffer *buffer = text->buffer;
  double n_lines = MAX (buffer->n_lines, 1), page = gtk_adjustment_get_page_size (text->scroll);
  double end = MAX (n_lines - page, 0);
  /* The widget takes any other value for the user's scrolling. */
  buffer->scrolled = (float) (buffer->follows_end ? end : CLAMP (buffer->scrolled, 0, end));
  gtk_adjustment_configure (text->scroll, buffer->scrolled, 0, n_lines,
                            gtk_adjustment_get_step_increment (text->scroll), page, page);
  buffer->drawn_px = G_MAXINT;
  gtk_xtext_refresh (text);
}

void
tmap_xtext_set_source_paper (const TmapXtext *text, cairo_t *cr)
{
#ifdef TMAP_ZOITECHAT
  gdk_cairo_set_source_rgba (cr, &text->palette[TMAP_XTEXT_PAPER]);
#else
  gdk_cairo_set_source_color (cr, &text->palette[TMAP_XTEXT_PAPER]);
#endif
}
