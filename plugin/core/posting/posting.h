/* Makes a tag of what the user wants to post, checks it, and hands its lines to the outbox. */
#pragma once

#include "plugin/core/table/sender.h"
#include "plugin/core/viewer/viewer.h"

/* A post that waits for `confirm` because it looks like a map under fog. */
typedef struct
{
  TmapPlace place;
  TmapTag *map; /* NULL if none waits */
  char *encoding;
} TmapHeldPost;

typedef struct
{
  TmapSender *sender;
  TmapViewer *viewer;
  TmapHeldPost held;
} TmapPosting;

/* As the user typed them. All but .source may be NULL. */
typedef struct
{
  const char *source; /* a file or a URL */
  const char *name;
  const char *encoding;
  const char *const *reading; /* as in map/options.h */
  gboolean fog;
  gboolean tokens; /* the figures that are drawn on the map become hidden tokens */
} TmapPostOptions;

/* A URL is posted as a link, with no download. A file is read by the viewer, so its post starts or fails later. */
gboolean tmap_posting_post (TmapPosting *posting, TmapPlace place, const TmapPostOptions *options, GError **error);

/* Sends the long post that waits in the outbox, or else the one that is held in @place. */
gboolean tmap_posting_confirm (TmapPosting *posting, TmapPlace place, GError **error);

/* Returns whether one was held. */
gboolean tmap_posting_drop_held (TmapPosting *posting);

/* The TmapViewerHandlers for the editor's POST, whose length the user has already seen, and PRICE. */
gboolean tmap_posting_take_post (gpointer data, const TmapMessage *request, GError **error);
gboolean tmap_posting_take_price (gpointer data, const TmapMessage *request, GError **error);
