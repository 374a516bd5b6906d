/* Small dialogs and bars that the editor's pieces share. */
#pragma once

#include "viewer/window/shell/shell.h"

/* A row of buttons that are drawn as one. */
GtkWidget *tmap_form_new_linked_row (void);

/* A bar above the map with anybody's @text and a close button. Any response hides it. */
GtkInfoBar *tmap_form_add_bar (TmapWindow *window, GtkMessageType type, const char *text);

/* A modal dialog with Cancel and @accept_label, not yet shown. Its "response" handler destroys it. */
GtkDialog *tmap_form_new (TmapWindow *window, const char *title, const char *accept_label);

/* Adds a row in which the mnemonic @label leads to @field. Returns @field. */
GtkWidget *tmap_form_add_row (GtkDialog *form, const char *label, GtkWidget *field);

/* Adds a row for a whole number from 1 to @most. */
GtkSpinButton *tmap_form_add_number (GtkDialog *form, const char *label, int value, int most);

/* The number, including digits that are still being typed. */
int tmap_form_read_number (GtkSpinButton *field);
