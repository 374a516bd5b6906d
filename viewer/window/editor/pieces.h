/* The editor's pieces. Each attaches itself once there is a document, and is freed with the window. */
#pragma once

#include "viewer/window/editor/editor.h"

/* The side panel, which it returns, and which holds the widgets below. */
GtkWidget *tmap_side_attach (TmapEditor *editor);
GtkWidget *tmap_tools_new (TmapEditor *editor);
GtkWidget *tmap_sheet_choice_new (TmapEditor *editor);
GtkWidget *tmap_palette_new (TmapEditor *editor);
GtkWidget *tmap_layer_choice_new (TmapEditor *editor);
GtkWidget *tmap_resize_button_new (TmapEditor *editor);

void tmap_clipboard_attach (TmapEditor *editor);
void tmap_prepare_attach (TmapEditor *editor, GtkWidget *side);
void tmap_post_attach (TmapEditor *editor);
void tmap_saving_attach (TmapEditor *editor);
void tmap_recovery_attach (TmapEditor *editor);

/* Has a copy of @clip follow the pointer until it is put down. */
void tmap_tools_stamp (TmapEditor *editor, const TmapTag *clip);

/* Goes back to the brush, unless the tool in hand uses the chosen tile. */
void tmap_tools_take_up_tile (TmapEditor *editor);

/* The document as it goes to other people. Refuses, with the way out, one whose sheet is a local file. A
 * prepared game is only for the plugin, which keeps its secrets. */
char *tmap_post_write (const TmapEditor *editor, gboolean with_game, GError **error);

/* The user has given the changes up, and the window is about to close. */
void tmap_recovery_discard (TmapEditor *editor);
