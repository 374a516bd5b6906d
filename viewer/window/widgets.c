#include "viewer/window/widgets.h"

#include "base/text.h"

#define MAX_LABEL_CHARS 1000

static const char style_sheet[] =
    ".tmap-heading { font-weight: bold; }"
    ".tmap-status { border-top: 1px solid alpha(currentColor, 0.15); padding: 1px 4px 1px 10px; }"
    ".tmap-status button { min-height: 22px; min-width: 22px; padding: 0 6px; }"
    ".tmap-panel { background-color: @theme_base_color; border-left: 1px solid alpha(currentColor, 0.15); }"
    ".tmap-toolbar { border-bottom: 1px solid alpha(currentColor, 0.15); padding: 6px 10px; }"
    ".tmap-dense { padding: 4px 8px; }"
    ".tmap-dense button { min-height: 22px; padding: 2px 8px; }"
    ".tmap-up { background-color: alpha(#ffd83c, 0.35); font-weight: bold; }"
    ".tmap-ruler { font-size: 80%; }"
    ".tmap-key { border: 1px solid alpha(currentColor, 0.25); border-radius: 4px; padding: 0 5px; font-size: 90%; }"
    ".tmap-notice { background-color: rgba(20, 20, 20, 0.88); color: white; border-radius: 8px; padding: 8px 14px; }";

void
tmap_widgets_init (void)
{
  g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();
  gtk_css_provider_load_from_data (provider, style_sheet, -1, NULL);
  gtk_style_context_add_provider_for_screen (gdk_screen_get_default (), GTK_STYLE_PROVIDER (provider),
                                             GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

void
tmap_label_set (GtkWidget *label, const char *text)
{
  g_autofree char *clean = tmap_text_clean (text != NULL ? text : "", MAX_LABEL_CHARS);
  if (!g_str_equal (clean, gtk_label_get_text (GTK_LABEL (label))))
    gtk_label_set_text (GTK_LABEL (label), clean);
}

static GtkWidget *
new_label (const char *text)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "max-width-chars", 1, "hexpand", TRUE, "visible", TRUE, NULL);
  tmap_label_set (label, text);
  return label;
}

GtkWidget *
tmap_line_new (const char *text)
{
  GtkWidget *label = new_label (text);
  gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_END);
  return label;
}

GtkWidget *
tmap_paragraph_new (const char *text)
{
  GtkWidget *label = new_label (text);
  g_object_set (label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "yalign", 0.0, NULL);
  return label;
}

GtkWidget *
tmap_heading_new (const char *text)
{
  return tmap_widget_add_class (tmap_line_new (text), "tmap-heading");
}

GtkWidget *
tmap_widget_add_class (GtkWidget *widget, const char *style_class)
{
  gtk_style_context_add_class (gtk_widget_get_style_context (widget), style_class);
  return widget;
}

GtkWidget *
tmap_widget_set_name (GtkWidget *widget, const char *name)
{
  atk_object_set_name (gtk_widget_get_accessible (widget), name);
  return widget;
}

GdkRGBA
tmap_widget_get_accent (GtkWidget *widget)
{
  GdkRGBA accent;
  if (!gtk_style_context_lookup_color (gtk_widget_get_style_context (widget), "theme_selected_bg_color", &accent))
    accent = (GdkRGBA){ 0.21, 0.52, 0.89, 1 };
  return accent;
}

static void
destroy_child (GtkWidget *child, gpointer data)
{
  gtk_widget_destroy (child);
}

void
tmap_container_clear (GtkWidget *container)
{
  gtk_container_foreach (GTK_CONTAINER (container), destroy_child, NULL);
}

char *
tmap_label_dup_plain (const char *label)
{
  GString *plain = g_string_new (label);
  g_string_replace (plain, "_", "", 1);
  g_string_replace (plain, "…", "", 1);
  return g_string_free (plain, FALSE);
}

GtkFileChooserNative *
tmap_file_dialog_new (GtkWindow *parent, const char *title, const char *suggested_name)
{
  GtkFileChooserAction action = suggested_name != NULL ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN;
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new (title, parent, action, NULL, NULL);
  g_object_set (dialog, "modal", TRUE, "local-only", TRUE, "do-overwrite-confirmation", TRUE, NULL);
  if (suggested_name != NULL)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (dialog), suggested_name);
  return dialog;
}

void
tmap_toplevel_make_room (GtkWindow *toplevel, int width_px, int *grown_px)
{
  gboolean is_opening = width_px > 0;
  GdkWindow *surface = gtk_widget_get_window (GTK_WIDGET (toplevel));
  int change_px = is_opening ? width_px : -*grown_px;
  *grown_px = 0;
  if (surface == NULL || change_px == 0
      || gdk_window_get_state (surface)
             & (GDK_WINDOW_STATE_MAXIMIZED | GDK_WINDOW_STATE_FULLSCREEN | GDK_WINDOW_STATE_TILED))
    return;
  GdkRectangle screen, own;
  gdk_monitor_get_workarea (gdk_display_get_monitor_at_window (gdk_window_get_display (surface), surface), &screen);
  gtk_window_get_position (toplevel, &own.x, &own.y);
  gtk_window_get_size (toplevel, &own.width, &own.height);
  if (is_opening && own.width + change_px > screen.width)
    return;
  int overhang_px = own.x + own.width + change_px - (screen.x + screen.width);
  if (is_opening && overhang_px > 0)
    gtk_window_move (toplevel, own.x - overhang_px, own.y);
  gtk_window_resize (toplevel, MAX (own.width + change_px, 1), own.height);
  *grown_px = MAX (change_px, 0);
}
