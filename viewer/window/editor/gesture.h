/* What each tool does to the document between a press and its release. */
#pragma once

#include "map/edit/paint.h"
#include "viewer/window/editor/editor.h"

typedef struct
{
  TmapEditor *editor;
  TmapCell start, last;
  TmapRect selection; /* as it was at the start */
  TmapTag *clip;      /* for the stamp */
} TmapGesture;

/* Carries the gesture on to @cell. The first call has the start. */
typedef void (*TmapGestureFunc) (const TmapGesture *gesture, TmapCell cell);

void tmap_gesture_brush (const TmapGesture *gesture, TmapCell cell);
void tmap_gesture_line (const TmapGesture *gesture, TmapCell cell);
void tmap_gesture_rectangle (const TmapGesture *gesture, TmapCell cell);
void tmap_gesture_frame (const TmapGesture *gesture, TmapCell cell);
void tmap_gesture_fill (const TmapGesture *gesture, TmapCell cell);
void tmap_gesture_erase (const TmapGesture *gesture, TmapCell cell);
void tmap_gesture_pick (const TmapGesture *gesture, TmapCell cell);
void tmap_gesture_select (const TmapGesture *gesture, TmapCell cell);
void tmap_gesture_stamp (const TmapGesture *gesture, TmapCell cell);
