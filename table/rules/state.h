/* The rules for what is known of a token beside its place: its figure, conditions, health and player. */
#pragma once

#include "table/rules/draft.h"

/* All of a token's details, to carry them to another token or across the screen between hidden and shown. */
typedef struct
{
  TmapDetail art, mark, player, health;
  TmapSecrecy secrecy; /* of its health */
} TmapState;

TmapState tmap_state_get (const TmapTable *table, const TmapToken *token);

/* Gives @state to @token, which is on the table. What a hidden token is given is hidden too. */
gboolean tmap_state_set (TmapDraft *draft, const TmapToken *token, const TmapState *state, GError **error);

/* Drops the hidden details of @token. */
void tmap_state_forget (TmapDraft *draft, const TmapToken *token);

/* Tells the owner of a change that makes no line. */
void tmap_state_note_hidden (TmapDraft *draft, const TmapToken *token);

TmapRuling tmap_rule_mark, tmap_rule_health;
