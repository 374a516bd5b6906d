/* What a tag in chat may name: only what everyone can get. */
#pragma once

#include "map/tag/tag.h"

/* Refuses, with the ways out, a tag of the user's that names a local file. */
gboolean tmap_tag_check_postable (const TmapTag *tag, GError **error);

/* Checks that all that @tag names is a sound link or a built-in set. */
gboolean tmap_tag_check_links (const TmapTag *tag, GError **error);
