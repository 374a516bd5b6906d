/* The editor: a map window whose document is a tag. The document leads, and whatever scene the window has loaded for
 * its tiles is made to show it. The pieces in pieces.h each add one job. */
#pragma once

#include "map/edit/edit.h"
#include "viewer/window/shell/shell.h"

typedef enum
{
  TMAP_EDITOR_SETTLING, /* a command is about to run: drop any gesture */
  TMAP_EDITOR_CHANGED,  /* the finished document, its name, or whether it is kept */
  TMAP_EDITOR_CHOSEN,   /* the tile or the layer to draw with */
} TmapEditorEvent;

typedef void (*TmapEditorFunc) (TmapEditorEvent event, gpointer data);

/* Pieces read these fields, and change them through the functions below. */
typedef struct TmapEditor TmapEditor;
struct TmapEditor
{
  TmapWindow *window;
  TmapCanvas *canvas;
  TmapActions *actions;
  TmapEdit *edit;
  int layer;
  guint16 tile;
  TmapRect selection;
  char *path; /* where Save goes, or NULL to ask */

  /* What it was opened on. */
  TmapSource *input;
  char *new_name;
  TmapTag *original;
  char *original_path; /* the input, if it is a file that holds one tag and nothing else */

  /* Private. */
  gboolean is_refused; /* the input does not fit a tag, so there is no document */
  guint kept_state;
  char *kept_name;
  TmapTag *loaded; /* has the tiles that the window was last told to load */
  GArray *watchers;
  void (*add_pieces) (TmapEditor *editor);
};

/* Makes the empty @window an editor of @content, and calls @add_pieces once there is a document. */
void tmap_editor_attach (TmapWindow *window, const TmapWindowContent *content, void (*add_pieces) (TmapEditor *editor));

void tmap_editor_watch (TmapEditor *editor, TmapEditorFunc func, gpointer data);

static inline const TmapTag *
tmap_editor_get_tag (const TmapEditor *editor)
{
  return tmap_edit_get_finished (editor->edit);
}

static inline gboolean
tmap_editor_is_new (const TmapEditor *editor)
{
  return editor->input->bytes == NULL && editor->input->location == NULL;
}

/* A command is settle(), changes to the edit, and commit(). A gesture calls show() as it goes. */
void tmap_editor_settle (TmapEditor *editor);
void tmap_editor_show (TmapEditor *editor);
void tmap_editor_commit (TmapEditor *editor);

/* Makes @tag the document, name and all, in one step that can be undone. */
void tmap_editor_replace (TmapEditor *editor, const TmapTag *tag);

/* Makes @tag the document, with no history and as not yet kept. */
void tmap_editor_restore (TmapEditor *editor, const TmapTag *tag, const char *path);

void tmap_editor_rename (TmapEditor *editor, const char *name);
void tmap_editor_choose (TmapEditor *editor, int layer, guint16 tile);
void tmap_editor_select (TmapEditor *editor, TmapRect cells);

/* The document as it stands is safe, in the file @path or (NULL) somewhere else. */
void tmap_editor_mark_kept (TmapEditor *editor, const char *path);
gboolean tmap_editor_has_changes (const TmapEditor *editor);
