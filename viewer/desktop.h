/* What the window module, the only part that links GTK, offers the rest of the program. Its windows run in GLib's
 * default main context. */
#pragma once

#include "base/message.h"
#include "viewer/load/load.h"

typedef struct TmapWindow TmapWindow;

/* What a window shows. Everything is lent. */
typedef struct
{
  TmapSource source;             /* with neither bytes nor a location, for the editor: a new map */
  const char *name;              /* for a new map, or NULL */
  const TmapChatMap *chat;       /* NULL on the command line */
  const TmapUpdateRequest *news; /* what has changed, if that is known; or NULL */
} TmapWindowContent;

/* Whoever opened a window. */
typedef struct
{
  /* The user did something that is the owner's to carry out: a message with the window's map_id filled
   * in. The window has already acted on a consent or a sheet for itself. On the command line there is no
   * conversation, so the editor offers no Post. A request that has an answer gets it through the module's reply(). */
  void (*request) (TmapWindow *window, const TmapMessage *message, gpointer data);
  /* The window is gone and must not be used again. */
  void (*closed) (TmapWindow *window, gpointer data);
  /* The user wants to edit a copy of the window's map: pass @content to the module's edit(). NULL offers no Edit. */
  void (*edit) (TmapWindow *window, const TmapWindowContent *content, gpointer data);
} TmapWindowOwner;

typedef struct TmapWindowModule TmapWindowModule;

/* Loads the module's libraries and fonts ahead of need, if a display is set. It connects only to a local one. */
void tmap_window_module_preload (void);

/* Loads the module and opens the display. */
const TmapWindowModule *tmap_window_module_open (GError **error);

/* Exported as tmap_module_window. */
struct TmapWindowModule
{
  /* Does ahead of time what it can of the work of opening a window. */
  void (*prepare) (void);
  /* Fails if there is no display. It may be called again. */
  gboolean (*init) (GError **error);
  TmapWindow *(*open) (const TmapWindowContent *content, const TmapWindowOwner *owner, gpointer data);
  TmapWindow *(*edit) (const TmapWindowContent *content, const TmapWindowOwner *owner, gpointer data);
  /* Follows a new revision or new consent, keeping zoom and position and taking no focus. */
  void (*update) (TmapWindow *window, const TmapWindowContent *content);
  void (*present) (TmapWindow *window);
  /* Gives it the answer to its request, or an editor a STALE. */
  void (*reply) (TmapWindow *window, const TmapMessage *message);
  /* Closes it without asking. An editor's changes stay in its draft. */
  void (*close) (TmapWindow *window);
};
