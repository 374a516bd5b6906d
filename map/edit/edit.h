/* A tag that is being edited, with its history. Changes gather into a stroke, which is undone as one. */
#pragma once

#include "base/limits.h"
#include "map/map.h"
#include "map/tag/tag.h"

typedef struct TmapEdit TmapEdit;

/* What has to be drawn again. */
typedef struct
{
  gboolean whole; /* the size, the layers or the tiles changed */
  TmapRect cells[TMAP_MAX_TAG_LAYERS];
} TmapChange;

/* Copies @tag, which has cells. */
TmapEdit *tmap_edit_new (const TmapTag *tag);
void tmap_edit_free (TmapEdit *edit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapEdit, tmap_edit_free)

/* The document, with the open stroke and without it. Both are lent until the next change. */
const TmapTag *tmap_edit_get_tag (const TmapEdit *edit);
const TmapTag *tmap_edit_get_finished (const TmapEdit *edit);

/* This is no step of the history, and outlasts the undoing of strokes. */
void tmap_edit_set_name (TmapEdit *edit, const char *name);

/* Outside the map, or its layers, reading gives 0 and writing does nothing. */
guint16 tmap_edit_get (const TmapEdit *edit, int layer, TmapCell cell);
void tmap_edit_put (TmapEdit *edit, int layer, TmapCell cell, guint16 value);

/* Makes the document a copy of @tag, name and all, as part of the open stroke. */
void tmap_edit_replace (TmapEdit *edit, const TmapTag *tag);

/* Ends the open stroke. Returns FALSE, and adds nothing to the history, if it changed nothing. */
gboolean tmap_edit_finish (TmapEdit *edit);

/* Takes the open stroke back. */
void tmap_edit_revert (TmapEdit *edit);

/* Both take back any open stroke first, and do nothing at the end of the history. */
void tmap_edit_undo (TmapEdit *edit);
void tmap_edit_redo (TmapEdit *edit);
gboolean tmap_edit_can_undo (const TmapEdit *edit);
gboolean tmap_edit_can_redo (const TmapEdit *edit);

/* A number for this place in the history, which undo and redo come back to and no other place has. It starts at 0. */
guint tmap_edit_get_state (const TmapEdit *edit);

/* What has changed since this was last called. */
TmapChange tmap_edit_take_change (TmapEdit *edit);

/* Carries @change over to @map, a map of an earlier state of the document. */
void tmap_edit_apply (const TmapEdit *edit, const TmapChange *change, TmapMap *map);
