/* Posts a picture from the user's disk: it is uploaded, once they have seen where to, and its link is posted. */
#pragma once

#include "plugin/core/posting/posting.h"

/* It starts with only .posting set. */
typedef struct
{
  TmapPosting *posting;
  TmapPlace place;
  GStrv words; /* the post that waits for `confirm`, or NULL */
} TmapLocalPicture;

/* Whether @options name a picture on disk, and there is somewhere to upload it to. */
gboolean tmap_local_picture_suits (const TmapLocalPicture *picture, const TmapPostOptions *options);

/* Says where it will go, and keeps it. */
gboolean tmap_local_picture_offer (TmapLocalPicture *picture, TmapPlace place, const TmapPostOptions *options,
                                   GError **error);

gboolean tmap_local_picture_waits (const TmapLocalPicture *picture, TmapPlace place);
gboolean tmap_local_picture_confirm (TmapLocalPicture *picture, GError **error);

/* Returns whether one was waiting. */
gboolean tmap_local_picture_drop (TmapLocalPicture *picture);
