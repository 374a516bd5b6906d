/* A map's window: the shell round a canvas, with slots that its parts fill. Everything else, from the rulers to the
 * editor, is a part. module.c lists those that every window has. */
#pragma once

#include "viewer/desktop.h"
#include "viewer/window/canvas/input.h"
#include "viewer/window/shell/actions.h"
#include "viewer/window/shell/feed.h"
#include "viewer/window/shell/layout.h"

/* Any function may be NULL. Parts are called in the order in which they were added, and freed in reverse. */
typedef struct
{
  /* The canvas has another scene, which has not been drawn yet. */
  void (*scene_replaced) (gpointer data);
  /* The load has moved on: see tmap_window_get_feed(). */
  void (*load_changed) (gpointer data);
  /* The owner has sent @content. Returning TRUE keeps the map that is shown: only new consent is taken from it. */
  gboolean (*update) (const TmapWindowContent *content, gpointer data);
  /* The answer to a tmap_window_request(), or in an editor a STALE. */
  void (*reply) (const TmapMessage *message, gpointer data);
  /* The user wants to close the window. Returning FALSE keeps it, until the part calls tmap_window_close(). */
  gboolean (*may_close) (gpointer data);
  /* The widgets are gone by now, but the canvas still has its scene. */
  void (*free) (gpointer data);
} TmapPart;

/* A window with no parts, not yet shown. @owner is copied. */
TmapWindow *tmap_window_new (const TmapWindowContent *content, const TmapWindowOwner *owner, gpointer data);

/* Starts to load @source, if that names a map. The window may have its scene when this returns. */
void tmap_window_start (TmapWindow *window, const TmapSource *source);

/* Shows or raises it. The first time, it takes a size that suits the map and whatever is in its slots. */
void tmap_window_present (TmapWindow *window);

/* These three are the module's update(), reply() and close(). Closing frees the parts, then tells the owner. */
void tmap_window_update (TmapWindow *window, const TmapWindowContent *content);
void tmap_window_reply (TmapWindow *window, const TmapMessage *message);
void tmap_window_close (TmapWindow *window);

/* @part is static. */
void tmap_window_add_part (TmapWindow *window, const TmapPart *part, gpointer data);

/* The data that @part was added with, or NULL. */
gpointer tmap_window_find_part (const TmapWindow *window, const TmapPart *part);

/* The caller shows, hides and destroys @widget. It gets spare room if it expands. */
void tmap_window_add_widget (TmapWindow *window, TmapSlot slot, GtkWidget *widget);

GtkWindow *tmap_window_get_toplevel (const TmapWindow *window);
TmapCanvas *tmap_window_get_canvas (const TmapWindow *window);
TmapActions *tmap_window_get_actions (const TmapWindow *window);

/* Where the scene comes from, and how to replace it: see feed.h. */
TmapFeed *tmap_window_get_feed (const TmapWindow *window);

/* The map as the plugin last gave it; NULL on the command line. */
const TmapChatMap *tmap_window_get_chat (const TmapWindow *window);

/* The map's name, cleaned. */
char *tmap_window_dup_name (const TmapWindow *window);

/* Replaces the name in the title and the line beneath it. NULL gives the usual text back. */
void tmap_window_set_title (TmapWindow *window, const char *title, const char *subtitle);

/* Hands @message to the owner, with the window's map_id filled in. */
void tmap_window_request (TmapWindow *window, const TmapMessage *message);

/* Asks the owner, which must have an edit(), for an editor on a copy of the map. */
void tmap_window_edit_copy (TmapWindow *window);

/* Shows anybody's @text over the map, for about as long as it takes to read. NULL removes it. */
void tmap_window_notify (TmapWindow *window, const char *text);

/* Says in a dialog that what the user asked for has failed. It returns at once. */
void tmap_window_show_error (TmapWindow *window, const char *title, const GError *error);
