/* One token: its name, its colour and its text. */
#pragma once

#include "table/table.h"

/* Both check what someone has typed or sent, and leave @token alone if it is refused. */
gboolean tmap_token_set_name (TmapToken *token, const char *name, GError **error);
gboolean tmap_token_set_color (TmapToken *token, const char *color, GError **error);

/* The names that a colour can have. */
GStrv tmap_token_list_colors (void);

TmapColor tmap_token_get_color (const TmapToken *token);

/* One or two capitals or digits: "B" for Bob, "RD" for red dragon, "G2" for goblin2. */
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

/* "Bob at b2, red, size 2 (move 3 @kqzbfm)" or "Bob off (move 4)": all of it but .holder and .by_owner. */
void tmap_token_append (const TmapToken *token, GString *text);
gboolean tmap_token_parse (const char *text, TmapToken *token, GError **error);

/* All the tokens of @table, with every field, as one word; and the reverse, which adds them to it. */
char *tmap_tokens_pack (const TmapTable *table);
gboolean tmap_tokens_unpack (TmapTable *table, const char *packed, GError **error);
