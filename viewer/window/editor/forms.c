#include "viewer/window/editor/forms.h"

#include "viewer/window/widgets.h"

#define LABEL_CHARS 12

GtkWidget *
tmap_form_new_linked_row (void)
{
  return tmap_widget_add_class (g_object_new (GTK_TYPE_BOX, "visible", TRUE, NULL), "linked");
}

static void
put_bar_away (GtkWidget *bar, int response, TmapWindow *window)
{
  gtk_widget_hide (bar);
  gtk_widget_grab_focus (tmap_canvas_get_widget (tmap_window_get_canvas (window)));
}

GtkInfoBar *
tmap_form_add_bar (TmapWindow *window, GtkMessageType type, const char *text)
{
  GtkInfoBar *bar = g_object_new (GTK_TYPE_INFO_BAR, "message-type", type, "show-close-button", TRUE, NULL);
  g_object_set (tmap_paragraph_new (text), "parent", gtk_info_bar_get_content_area (bar), "yalign", 0.5, NULL);
  g_signal_connect (bar, "response", G_CALLBACK (put_bar_away), window);
  gtk_widget_show (GTK_WIDGET (bar));
  tmap_window_add_widget (window, TMAP_SLOT_TOP, GTK_WIDGET (bar));
  return bar;
}

GtkDialog *
tmap_form_new (TmapWindow *window, const char *title, const char *accept_label)
{
  GtkDialog *form = GTK_DIALOG (
      gtk_dialog_new_with_buttons (title, tmap_window_get_toplevel (window),
                                   GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT | GTK_DIALOG_USE_HEADER_BAR,
                                   "_Cancel", GTK_RESPONSE_CANCEL, accept_label, GTK_RESPONSE_ACCEPT, NULL));
  gtk_dialog_set_default_response (form, GTK_RESPONSE_ACCEPT);
  gtk_window_set_resizable (GTK_WINDOW (form), FALSE);
  g_object_set (gtk_dialog_get_content_area (form), "margin", 16, "spacing", 8, NULL);
  return form;
}

GtkWidget *
tmap_form_add_row (GtkDialog *form, const char *label, GtkWidget *field)
{
  GtkWidget *row = g_object_new (GTK_TYPE_BOX, "parent", gtk_dialog_get_content_area (form), "spacing", 10, NULL);
  g_object_new (GTK_TYPE_LABEL, "parent", row, "label", label, "use-underline", TRUE, "mnemonic-widget", field,
                "width-chars", LABEL_CHARS, "xalign", 1.0, NULL);
  gtk_container_add (GTK_CONTAINER (row), field);
  gtk_widget_show_all (row);
  return field;
}

GtkSpinButton *
tmap_form_add_number (GtkDialog *form, const char *label, int value, int most)
{
  GtkWidget *field = gtk_spin_button_new_with_range (1, most, 1);
  g_object_set (field, "value", (double) value, "activates-default", TRUE, NULL);
  return GTK_SPIN_BUTTON (tmap_form_add_row (form, label, field));
}

int
tmap_form_read_number (GtkSpinButton *field)
{
  gtk_spin_button_update (field);
  return gtk_spin_button_get_value_as_int (field);
}
