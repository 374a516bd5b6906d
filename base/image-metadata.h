/* Takes out of an image file what its pixels do not need. A camera or an editor leaves a place, a name or a thumbnail
 * of the uncropped picture there. */
#pragma once

#include "base/image-header.h"

/* @bytes, which gave @header, with the same pixels, colours and orientation. A JPEG, PNG or WebP loses all else, and
 * whatever follows its end. Other types come back whole. */
GBytes *tmap_image_strip_metadata (GBytes *bytes, TmapImageHeader header);
