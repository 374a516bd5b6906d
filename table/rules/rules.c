#include "table/rules/rules.h"

#include "base/error.h"
#include "table/rules/ground.h"
#include "table/rules/history.h"
#include "table/rules/marks.h"
#include "table/rules/state.h"
#include "table/rules/telling.h"
#include "table/rules/tokens.h"
#include "table/rules/turns.h"

static TmapRuling *const rules[TMAP_N_PLAY_KINDS] = {
  [TMAP_PLAY_TOKEN] = tmap_rule_token,
  [TMAP_PLAY_MOVE] = tmap_rule_move,
  [TMAP_PLAY_REMOVE] = tmap_rule_remove,
  [TMAP_PLAY_RENAME] = tmap_rule_rename,
  [TMAP_PLAY_GIVE] = tmap_rule_give,
  [TMAP_PLAY_MARK] = tmap_rule_mark,
  [TMAP_PLAY_HEALTH] = tmap_rule_health,
  [TMAP_PLAY_AREA] = tmap_rule_area,
  [TMAP_PLAY_AREA_OFF] = tmap_rule_area_off,
  [TMAP_PLAY_LABEL] = tmap_rule_label,
  [TMAP_PLAY_PING] = tmap_rule_ping,
  [TMAP_PLAY_TURN] = tmap_rule_turn,
  [TMAP_PLAY_TURN_OFF] = tmap_rule_turn_off,
  [TMAP_PLAY_NEXT] = tmap_rule_next,
  [TMAP_PLAY_REVEAL] = tmap_rule_fog,
  [TMAP_PLAY_HIDE] = tmap_rule_fog,
  [TMAP_PLAY_REVEAL_ROOM] = tmap_rule_reveal_room,
  [TMAP_PLAY_REVEAL_FROM] = tmap_rule_reveal_from,
  [TMAP_PLAY_REVEAL_SECRET] = tmap_rule_reveal_secret,
  [TMAP_PLAY_SIGHT] = tmap_rule_sight,
  [TMAP_PLAY_OPEN] = tmap_rule_door,
  [TMAP_PLAY_CLOSE] = tmap_rule_door,
  [TMAP_PLAY_UNDO] = tmap_rule_undo,
  [TMAP_PLAY_DISTANCE] = tmap_rule_distance,
  [TMAP_PLAY_LIST] = tmap_rule_list,
  [TMAP_PLAY_LOOK] = tmap_rule_look,
  [TMAP_PLAY_LEAVE] = tmap_rule_leave,
  [TMAP_PLAY_ARRIVE] = tmap_rule_arrive,
};

gboolean
tmap_rules_only_tell (const TmapPlays *plays)
{
  gboolean only_tell = TRUE;
  for (guint i = 0; i < plays->list->len; i++)
    only_tell &=
        tmap_plays_get (plays, i)->kind == TMAP_PLAY_DISTANCE || tmap_plays_get (plays, i)->kind == TMAP_PLAY_LIST;
  return only_tell;
}

gboolean
tmap_rules_play (const TmapTable *table, const TmapPlays *plays, const TmapPlayer *player, TmapPlayed *played,
                 GError **error)
{
  g_auto (TmapDraft) draft = tmap_draft_make (table, player);
  gboolean undoes = FALSE, is_asked = TRUE;
  for (guint i = 0; i < plays->list->len; i++)
    {
      const TmapPlay *play = tmap_plays_get (plays, i);
      if (rules[play->kind] == NULL)
        return tmap_fail (error, TMAP_ERROR_USAGE, "that needs two maps that have been posted");
      if (!rules[play->kind](&draft, play, error))
        return FALSE;
      undoes |= play->kind == TMAP_PLAY_UNDO;
      is_asked &= play->kind < TMAP_PLAY_LOOK;
    }
  if (!undoes)
    tmap_marks_show_uncovered (&draft);
  if (!undoes && !tmap_rules_only_tell (plays)
      && (!tmap_tokens_show_uncovered (&draft, error) || !tmap_turns_settle (&draft, error)))
    return FALSE;
  gboolean has_changed = undoes || (is_asked && tmap_history_add (&draft));
  if (!tmap_draft_finish (&draft, played, error))
    return FALSE;
  if (is_asked && played->lines->len == 0 && played->notes->len == 0 && !(has_changed && player->has_window))
    tmap_draft_note (&draft, undoes        ? "taken back, with nothing to tell the others"
                             : has_changed ? "done"
                                           : "nothing changes");
  return TRUE;
}

gboolean
tmap_rules_has_sight (const TmapTable *table)
{
  return tmap_ground_has_sight (table);
}

gboolean
tmap_rules_answer (const TmapTable *table, const TmapUpdate *update, TmapPlay *play)
{
  const TmapToken *token = &update->token;
  gboolean is_move = update->kind == TMAP_UPDATE_TOKEN && !token->is_off;
  gboolean is_door = update->kind == TMAP_UPDATE_DETAIL && g_str_equal (update->detail.verb, TMAP_DETAIL_DOOR);
  *play = (TmapPlay){ TMAP_PLAY_LOOK, is_move ? token->name : NULL, token->origin.text, .shape.to = token->cell };
  if (is_move && tmap_token_compare (token, &table->trail) == 0)
    play->area = (TmapRect){ table->trail.cell.x, table->trail.cell.y, 1, 1 };
  return (is_move || is_door) && update->round == table->round && tmap_ground_has_sight (table);
}
