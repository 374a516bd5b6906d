/* BeipMU's later form: a beip.tilemap.info message describes maps, and beip.tilemap.data gives their cells. */
#pragma once

#include "map/formats/format.h"
#include "map/tag/tag.h"

/* A file gives the first map that it names, as its last message leaves it. The map's format is "tag". */
extern const TmapFormat tmap_format_gmcp;

/* What a stream has said of its latest TMAP_MAX_STREAM_MAPS maps. */
typedef struct TmapGmcp TmapGmcp;

TmapGmcp *tmap_gmcp_new (void);
void tmap_gmcp_free (TmapGmcp *gmcp);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapGmcp, tmap_gmcp_free)

/* @tag is lent. */
typedef void (*TmapGmcpFunc) (const TmapTag *tag, gpointer data);

/* Reads the messages, if any, in one line. Calls @found for each map that gets cells, or whose cells get other tiles. A
 * bad map stays as it was and gives the error; the others in its message are still read. */
gboolean tmap_gmcp_read_line (TmapGmcp *gmcp, const char *line, gsize length, TmapGmcpFunc found, gpointer data,
                              GError **error);

/* The two lines for @tag, with no newline after the second. @encoding is as for tmap_tag_write(). Fails for layers,
 * `defs` and `src`, which this form cannot hold. */
char *tmap_gmcp_write (const TmapTag *tag, const char *encoding, GError **error);
