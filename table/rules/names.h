/* Finds the tokens and the cells that a player means. A guest, like any player, can name nothing that is hidden. */
#pragma once

#include "table/rules/draft.h"

/* What counts beside a token's whole name and its label. */
typedef enum
{
  TMAP_NAMING_START = 1 << 0,  /* the start of a name, or of one of its words, if it is that of just one */
  TMAP_NAMING_PLURAL = 1 << 1, /* "Goblins" for all the numbered ones */
  TMAP_NAMING_NEW = 1 << 2,    /* a name that nobody has gives no token, and no error */
  TMAP_NAMING_ANY = 1 << 3,    /* the tokens need not be the player's to move */
} TmapNaming;

/* Copies of the TmapTokens that @play names, or NULL. */
GArray *tmap_names_find (const TmapDraft *draft, const TmapPlay *play, TmapNaming naming, GError **error);

/* Fails, saying whose it is, unless the player may change @token. */
gboolean tmap_names_check_mover (const TmapDraft *draft, const TmapToken *token, GError **error);

/* The name of a token that is one slip of the fingers from @name, lent until the draft changes; or NULL. */
const char *tmap_names_find_similar (const TmapDraft *draft, const char *name);

/* The cells of @n_places places, one or two, each of which is a cell or a token and may be several words of @text. */
gboolean tmap_names_locate (const TmapDraft *draft, const char *text, TmapRect *places, int n_places, GError **error);
