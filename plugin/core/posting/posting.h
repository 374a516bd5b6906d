/* Makes a tag of what the user wants to post, checks it, and hands its lines to the outbox. */
#pragma once

#include "plugin/core/table/sender.h"
#include "plugin/core/viewer/viewer.h"

typedef struct
{
  TmapSender *sender;
  TmapViewer *viewer;
} TmapPosting;

/* As the user typed them. All but .source may be NULL. */
typedef struct
{
  const char *source; /* a file or a URL */
  const char *name;
  const char *encoding;
  const char *const *reading; /* as in map/options.h */
  gboolean fog;
} TmapPostOptions;

/* A URL is posted as a link, with no download. A file is read by the viewer, so its post starts or fails later. */
gboolean tmap_posting_post (TmapPosting *posting, TmapPlace place, const TmapPostOptions *options, GError **error);

/* The TmapViewerHandlers for the editor's POST, whose length the user has already seen, and PRICE. */
gboolean tmap_posting_take_post (gpointer data, const TmapMessage *request, GError **error);
gboolean tmap_posting_take_price (gpointer data, const TmapMessage *request, GError **error);
