/* Large pictures, decoded no finer than they will be drawn, and shared by all the loads that want the same. Only the
 * main thread uses them. */
#pragma once

#include "base/image-header.h"
#include "map/map.h"
#include "render/images/pyramid.h"

/* How a map will be drawn. All zero means at any scale, as in a window. */
typedef struct
{
  double scale;     /* at most this, */
  TmapSize room_px; /* or else fitted into this: */
  TmapRect crop;    /* these cells, counted from the map's top-left one, or if it is empty all */
} TmapFineness;

/* For a map whose images are only to be checked. */
#define TMAP_FINENESS_LEAST ((TmapFineness){ .room_px = { 1, 1 } })
/* For one picture that fills at most a large screen. */
#define TMAP_FINENESS_SCREEN(cells) ((TmapFineness){ .room_px = { 3840, 2160 }, .crop = (cells) })

/* Whether sheet @index of @map is large, and is only ever drawn whole and once, by image layers. */
gboolean tmap_pictures_suit (const TmapMap *map, guint index, TmapImageHeader header);

typedef struct TmapPictureLoad TmapPictureLoad;

/* Everything is lent until the load is freed. */
typedef struct
{
  TmapPyramid *picture; /* while it is busy, a coarser one or NULL */
  const GError *error;
  gboolean busy, confined;
} TmapPictureStatus;

/* @changed is called from the main loop, and may free the load. */
TmapPictureLoad *tmap_picture_load_new (GBytes *file, TmapImageHeader header, const TmapGrid *grid,
                                        TmapFineness fineness, void (*changed) (gpointer data), gpointer data);
void tmap_picture_load_free (TmapPictureLoad *load);

TmapPictureStatus tmap_picture_load_get_status (const TmapPictureLoad *load);
