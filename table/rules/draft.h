/* A copy of a table that plays change freely. The lines to send, and the way back, are found by comparing the two. */
#pragma once

#include "table/area.h"
#include "table/cast.h"
#include "table/play.h"
#include "table/rules/player.h"

typedef struct
{
  const TmapTable *before;
  TmapTable *table; /* its tag is that of .before, whatever is revealed */
  const TmapPlayer *player;
  gboolean is_owners; /* the owner plays, and not for a guest */
  TmapRect bounds;
  TmapGrid grid;

  GArray *moved;       /* the TmapTokens that get a line, in order */
  guint n_moved_first; /* of them, how many come before the change of the fog */
  GArray *resent;      /* the TmapCells that are sent although they are revealed already */
  TmapRect ping;
  GPtrArray *notes;
} TmapDraft;

/* How each kind of play changes a draft. After a failure the draft is thrown away. */
typedef gboolean TmapRuling (TmapDraft *draft, const TmapPlay *play, GError **error);

TmapDraft tmap_draft_make (const TmapTable *table, const TmapPlayer *player);
void tmap_draft_clear (TmapDraft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TmapDraft, tmap_draft_clear)

void tmap_draft_note (TmapDraft *draft, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Fails, saying that only the owner can do the @deed, unless the owner plays. */
gboolean tmap_draft_check_owner (const TmapDraft *draft, const char *deed, GError **error);

/* The nick by which the other clients judge the lines: NULL for the owner's. */
static inline const char *
tmap_draft_get_sender (const TmapDraft *draft)
{
  return draft->player->owner != NULL ? draft->player->nick : NULL;
}

/* The origin of what the player places. */
TmapMark tmap_draft_get_origin (const TmapDraft *draft);

/* Puts @token among the public ones, where it gets a line. */
void tmap_draft_put_token (TmapDraft *draft, const TmapToken *token);

/* Sets the detail that is the same as @like, among the public or the hidden ones. */
gboolean tmap_draft_set_detail (TmapDraft *draft, gboolean is_hidden, TmapDetail like, const char *value,
                                GError **error);

void tmap_draft_set_covered (TmapDraft *draft, TmapCell cell, gboolean is_covered);

/* Makes the secret door or the trap in @cell known to the players, or unknown again. */
void tmap_draft_show_secret (TmapDraft *draft, TmapCell cell, gboolean shows);

/* The map as the players would know it with nothing covered, or without @all as they do. Its doors are as they stand
 * now. NULL for a link that has not been read. */
TmapSite *tmap_draft_dup_site (const TmapDraft *draft, gboolean all);

/* Makes the lines. Fails if a receiver would refuse one. */
gboolean tmap_draft_finish (TmapDraft *draft, TmapPlayed *played, GError **error);
