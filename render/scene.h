/* A map bound to its sheets, ready to be drawn at any place, scale and time. One thread uses a scene at a time. */
#pragma once

#include "render/cairo-auto.h"
#include "render/stage.h"

typedef struct TmapScene TmapScene;

/* Keeps a reference to @map. Its sheets start pending, and their tiles draw as placeholder colours. */
TmapScene *tmap_scene_new (TmapMap *map);
TmapScene *tmap_scene_ref (TmapScene *scene);
void tmap_scene_unref (TmapScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapScene, tmap_scene_unref)

/* An independent scene of a snapshot of the map, with the same images, for another thread. */
TmapScene *tmap_scene_snapshot (TmapScene *scene);

TmapMap *tmap_scene_get_map (const TmapScene *scene);
const TmapChooser *tmap_scene_get_chooser (const TmapScene *scene);

/* Makes a sheet ready, or with a NULL @image failed. Keeps a reference to @image, which is CAIRO_FORMAT_ARGB32, is
 * shared and is never changed: its colour key is applied in drawing. Calls tmap_map_set_sheet_size(). */
void tmap_scene_set_sheet (TmapScene *scene, guint index, cairo_surface_t *image);

/* The same for a sheet that only image layers draw, and without repeating it. */
void tmap_scene_set_picture (TmapScene *scene, guint index, TmapPyramid *picture);

/* The image that tmap_scene_set_sheet() was given, or NULL. */
cairo_surface_t *tmap_scene_get_sheet (const TmapScene *scene, guint index);

/* Call it once no sheet is pending. Warns, in the map, once of the ids in use that have no picture. Fails if a required
 * sheet is smaller than one tile. */
gboolean tmap_scene_check (TmapScene *scene, GError **error);

/* Call it after changing @cells of layer @layer. Returns the part of the picture to draw again. */
TmapBox tmap_scene_cells_changed (TmapScene *scene, guint layer, TmapRect cells);

/* Call it after any other change to the map: its size, its list of layers, or a layer's visibility. */
void tmap_scene_map_changed (TmapScene *scene);

/* Lays @overlay on the map, as tmap_map_lay() does. Returns the TmapBoxes of the picture to draw again. */
GArray *tmap_scene_set_overlay (TmapScene *scene, TmapOverlay *overlay);

/* Replaces every pixel of @area of the CAIRO_FORMAT_ARGB32 image @target, and no other. Outside the picture it is
 * clear. */
void tmap_scene_draw (TmapScene *scene, const TmapView *view, cairo_surface_t *target, TmapRect area);

/* Draws tile @id, by its menu picture if it has one, fitted into @box of @cr: for palettes and the inspector. */
void tmap_scene_draw_tile (TmapScene *scene, guint32 id, cairo_t *cr, TmapBox box);

/* The topmost visible object at @point of the picture and its layer's index, or NULL. */
const TmapObject *tmap_scene_find_object (TmapScene *scene, TmapPoint point, guint *layer);

/* The part of the picture that @object of layer @layer covers. */
TmapBox tmap_scene_get_object_box (TmapScene *scene, guint layer, const TmapObject *object);

/* The first time after @time_ms at which something may move, or -1 for a still map. */
gint64 tmap_scene_get_next_change (TmapScene *scene, gint64 time_ms);

/* The length of one loop of all its animations: 0 for a still map, G_MAXINT64 if it never repeats. */
gint64 tmap_scene_get_period (TmapScene *scene);

/* The pixels within @area of @view that differ between @view's time and @earlier_ms. */
cairo_region_t *tmap_scene_find_changes (TmapScene *scene, const TmapView *view, TmapRect area, gint64 earlier_ms);

/* The stage of @scene with its censuses taken, and the sprites of the scene's own thread. */
const TmapStage *tmap_scene_get_stage (TmapScene *scene);
struct TmapSprites *tmap_scene_get_sprites (TmapScene *scene);
