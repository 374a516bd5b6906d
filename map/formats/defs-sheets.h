/* The sheets that tile definitions name, by id or by location. A sheet joins the map when a picture first uses it, so
 * that nothing else is downloaded. */
#pragma once

#include "map/formats/json.h"
#include "map/reader.h"

typedef struct TmapSheetIndex TmapSheetIndex;

/* @map and @reader must outlive it. */
TmapSheetIndex *tmap_sheet_index_new (TmapMap *map, const TmapReader *reader);
void tmap_sheet_index_free (TmapSheetIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapSheetIndex, tmap_sheet_index_free)

/* An id as text, so that 12 is "12". NULL unless @value is a number or a string. */
char *tmap_defs_dup_id (const TmapJson *value);

/* From now on @id means @reference in the file at @base, which must outlive @index. */
void tmap_sheet_index_announce (TmapSheetIndex *index, const char *id, const char *reference, const char *base);

/* From now on @id means the map's sheet @sheet. */
void tmap_sheet_index_bind (TmapSheetIndex *index, const char *id, int sheet);

/* Reads [sheet, x, y], found in the file at @base. Fails only if @value has another form: a sheet that cannot be found
 * gives a warning and a picture that draws nothing. */
gboolean tmap_sheet_index_read_pic (TmapSheetIndex *index, const TmapJson *value, const char *base, TmapPic *pic);

/* Whether a picture has named @id since it was announced or bound. */
gboolean tmap_sheet_index_is_used (const TmapSheetIndex *index, const char *id);

/* Fails if the pictures have named too many sheets. */
gboolean tmap_sheet_index_check (const TmapSheetIndex *index, GError **error);
