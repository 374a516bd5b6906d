/* Compresses pieces of one deflate stream apart, with libdeflate, so that they can simply be joined. */
#pragma once

#include <glib.h>

typedef struct TmapDeflater TmapDeflater;

/* @level is libdeflate's. */
TmapDeflater *tmap_deflater_new (int level);
void tmap_deflater_free (TmapDeflater *deflater);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapDeflater, tmap_deflater_free)

/* Blocks that hold @data, are not marked as the last, and end on a whole byte. They are lent until the next call. */
const GByteArray *tmap_deflater_run (TmapDeflater *deflater, const guint8 *data, gsize size);

/* About how many bytes that would be. */
gsize tmap_deflater_measure (TmapDeflater *deflater, const guint8 *data, gsize size);
