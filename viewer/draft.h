/* The copy of an edit that outlives a kill. Each editor has a file of its own, and holds a lock on it while it runs; a
 * draft whose lock is free was left behind. */
#pragma once

#include "map/tag/tag.h"

typedef struct TmapDraftFile TmapDraftFile;

/* What a draft holds. */
typedef struct
{
  TmapTag *tag;
  char *origin; /* what the editor was opened on, in its own words */
  char *path;   /* where Save goes, or NULL */
} TmapDraftContent;

/* Fills in @content from the bytes of a draft's file. */
gboolean tmap_draft_file_parse (GBytes *bytes, TmapDraftContent *content, GError **error);
void tmap_draft_content_clear (TmapDraftContent *content);

/* A draft with no file yet. */
TmapDraftFile *tmap_draft_file_new (void);

/* Gives up the lock and leaves the file. */
void tmap_draft_file_free (TmapDraftFile *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapDraftFile, tmap_draft_file_free)

/* Replaces the file in one step, or leaves it as it was. */
gboolean tmap_draft_file_write (TmapDraftFile *draft, const TmapTag *tag, const char *origin, const char *path,
                                GError **error);
void tmap_draft_file_remove (TmapDraftFile *draft);

/* Takes the locks of the drafts that were left behind, and returns them, newest first. One that is damaged or from a
 * later version is left alone, and a message about it is added to @problems, which owns its strings. */
GPtrArray *tmap_draft_file_list_left (GPtrArray *problems);

/* What a draft that was left behind held. */
const TmapDraftContent *tmap_draft_file_get_content (const TmapDraftFile *draft);
