/* Makes a tag of what the user wants to post, checks it, and hands its lines to the outbox. */
#pragma once

#include "plugin/core/state.h"

/* As the user typed them. All but .source may be NULL. */
typedef struct
{
  const char *source; /* a file or a URL */
  const char *tiles;
  const char *name;
  const char *encoding;
  const char *resources, *bare_width; /* for a URL */
  gboolean fog;
} TmapPostOptions;

/* A URL is posted as a link, with no download. A file is read by the viewer, so its post starts or fails later. */
gboolean tmap_posting_post (TmapCore *core, TmapPlace place, const TmapPostOptions *options, GError **error);

/* Posts the tag @text, whose length the user has already seen. With @fog, a map that has none yet is covered. */
gboolean tmap_posting_post_confirmed (TmapCore *core, TmapPlace place, const char *text, gboolean fog, GError **error);
