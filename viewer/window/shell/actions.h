/* A window's commands. One table gives each its keys, its place in the menu and its line in the list of shortcuts. */
#pragma once

#include <gtk/gtk.h>

typedef struct
{
  const char *name;  /* a GtkActionable runs it as "win.NAME". NULL makes a row that is only help */
  const char *label; /* with a mnemonic */
  const char *keys;  /* for gtk_accelerator_parse(), separated by spaces; or NULL. In a help row, plain words */
  gboolean in_menu;
  void (*activate) (gpointer data);
  void (*toggle) (gboolean on, gpointer data); /* in place of activate(), for a switch */
  gboolean starts_on;                          /* toggle() is not called for this */
} TmapAction;

/* The section that ends the menu, whenever it was added. */
#define TMAP_LAST_HEADING "Window"

typedef struct TmapActions TmapActions;

/* A key goes to the widget with the focus first, so plain letters are safe beside text fields. Free the actions after
 * @toplevel has been destroyed. */
TmapActions *tmap_actions_new (GtkWindow *toplevel);
void tmap_actions_free (TmapActions *actions);

/* Adds the static @rows under the static @heading, which is also a section of the menu. A row replaces an earlier one
 * of its name, and while it is enabled it takes its keys from earlier rows. */
void tmap_actions_add (TmapActions *actions, const char *heading, const TmapAction *rows, gsize n_rows, gpointer data);

void tmap_actions_set_enabled (TmapActions *actions, const char *name, gboolean enabled);

/* Sets a switch, calling its toggle() if that is a change. */
void tmap_actions_set_on (TmapActions *actions, const char *name, gboolean on);
gboolean tmap_actions_is_on (TmapActions *actions, const char *name);

/* A button for an action, with a tooltip and an accessible name. It shows @icon_name, or if that is NULL the label. It
 * leaves the focus where it is when clicked. */
GtkWidget *tmap_actions_new_button (TmapActions *actions, const char *name, const char *icon_name);

typedef struct
{
  const char *heading;
  const TmapAction *row;
  GStrv keys; /* those of the row's that no later row has taken */
} TmapListedAction;

/* The TmapListedAction of each row in force, with those of one heading together. */
GArray *tmap_actions_list (TmapActions *actions);

/* "Ctrl+S" for "<Control>s". */
char *tmap_actions_dup_key_label (const char *accelerator);
