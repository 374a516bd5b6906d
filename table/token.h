/* One token: its name, its colour and its text. */
#pragma once

#include "base/limits.h"
#include "base/shapes.h"
#include "table/mark.h"

#define TMAP_TOKEN_NAME_BYTES (4 * TMAP_MAX_TOKEN_NAME_CHARS + 1)
#define TMAP_TOKEN_COLOR_BYTES 8
#define TMAP_TOKEN_HOLDER_BYTES 65

typedef struct
{
  /* What makes it the same token. The mark is that of whoever placed it, as they were called then; "" for the owner. */
  char name[TMAP_TOKEN_NAME_BYTES];
  TmapMark origin;

  char holder[TMAP_TOKEN_HOLDER_BYTES]; /* the placer's present nick; "" for the owner, or if it is unknown */
  TmapCell cell;                        /* its top-left one */
  int side;                             /* in cells */
  char color[TMAP_TOKEN_COLOR_BYTES];   /* a name or "#rrggbb"; "" to take one from its name */
  gboolean is_off;                      /* removed, and remembered so that an older move cannot bring it back */
  guint32 move;                         /* the number of its latest move in this round */
  gboolean by_owner;                    /* who made that move */
} TmapToken;

/* Both check what someone has typed or sent, and leave @token alone if it is refused. */
gboolean tmap_token_set_name (TmapToken *token, const char *name, GError **error);
gboolean tmap_token_set_color (TmapToken *token, const char *color, GError **error);

/* From a name or "#rrggbb", in lower case. */
gboolean tmap_color_find (const char *name, TmapColor *color);

/* The names that a colour can have. */
GStrv tmap_token_list_colors (void);

TmapColor tmap_token_get_color (const TmapToken *token);

/* The "12" of "Goblin 12" or "goblin12", or ""; and the name without it. */
const char *tmap_token_get_number (const TmapToken *token);
char *tmap_token_dup_stem (const TmapToken *token);

/* Two capitals at most, or one and a number: "B" for Bob, "RD" for red dragon, "G12" for goblin12. */
char *tmap_token_dup_initials (const TmapToken *token);

static inline TmapRect
tmap_token_get_cells (const TmapToken *token)
{
  return (TmapRect){ token->cell.x, token->cell.y, token->side, token->side };
}

/* Names are compared without regard to letter case. */
int tmap_token_compare_names (const char *a, const char *b);

/* By name and then by origin. 0 for the same token. */
int tmap_token_compare (const TmapToken *a, const TmapToken *b);

gboolean tmap_token_is_held_by (const TmapToken *token, const char *nick);

/* "Bob at b2, red, size 2 (move 3 @kqzbfm)" or "Bob off (move 4)": all of it but .holder and .by_owner. A field that is
 * not known is passed over, and sets *@is_newer. */
void tmap_token_append (const TmapToken *token, GString *text);
gboolean tmap_token_parse (const char *text, TmapToken *token, gboolean *is_newer, GError **error);

/* Lists of TmapToken, in the order of tmap_token_compare() */

/* The token, on or off the table, that is the same as @like; or NULL. */
TmapToken *tmap_tokens_find (GArray *tokens, const TmapToken *like);

/* Adds @token, or replaces the one that is the same. */
void tmap_tokens_put (GArray *tokens, const TmapToken *token);

/* All of them, with every field, as one word, or NULL for none; and the reverse, which adds them to @tokens. */
char *tmap_tokens_pack (const GArray *tokens);
gboolean tmap_tokens_unpack (GArray *tokens, const char *packed, GError **error);
