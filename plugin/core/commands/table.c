/* The commands for playing at a table. */
#include "base/error.h"
#include "chat/place.h"
#include "map/cell-name.h"
#include "plugin/core/commands/call.h"
#include "plugin/core/maps/choice.h"
#include "plugin/core/maps/in-play.h"
#include "plugin/core/maps/label.h"
#include "plugin/core/store/ids.h"
#include "table/token.h"

#include <string.h>

/* A command's words, less the id that may come first or last. */
typedef struct
{
  const char *id;
  char **words;
  guint n_words;
} Arguments;

static gboolean
is_id (const char *word)
{
  g_autofree char *lower = g_ascii_strdown (word, -1);
  return tmap_id_is_valid (lower);
}

/* @n_needed words are never the id. */
static Arguments
take_id (const TmapCall *call, guint n_needed)
{
  Arguments all = { NULL, call->words, call->n_words };
  if (all.n_words <= n_needed)
    return all;
  if (is_id (all.words[all.n_words - 1]))
    return (Arguments){ all.words[all.n_words - 1], all.words, all.n_words - 1 };
  return (Arguments){ all.words[0], all.words + 1, all.n_words - 1 };
}

static TmapRecord *
choose_table (const TmapCall *call, const char *id, GError **error)
{
  TmapRecord *record = tmap_choice_find_table (call->store, call->place, id, error);
  /* Whoever has just posted a map means that one, and must not reveal a part of the one before it. */
  const char *coming = id == NULL ? tmap_outbox_get_coming_map (call->outbox, call->place) : NULL;
  if (coming == NULL || (record != NULL && record->key.own && g_str_equal (coming, record->key.name)))
    return record;
  g_clear_error (error);
  return tmap_fail_null (error, TMAP_ERROR_USAGE, "'%s' has not been posted yet; try again when its label appears",
                         coming);
}

/* Tokens */

static gboolean
parse_looks (char **words, guint n_words, TmapPlay *play, GError **error)
{
  for (guint i = 0; i < n_words; i++)
    {
      gint64 side = 0;
      gboolean is_number = g_ascii_string_to_signed (words[i], 10, G_MININT, G_MAXINT, &side, NULL);
      if (is_number ? play->side != 0 : play->color != NULL)
        return tmap_fail (error, TMAP_ERROR_USAGE, "found '%s'; expected at most a colour and a size", words[i]);
      if (is_number && (side < 1 || side > TMAP_MAX_TOKEN_SIDE_CELLS))
        return tmap_fail (error, TMAP_ERROR_LIMIT, "the size is %s; expected 1 to the limit of %d cells a side",
                          words[i], TMAP_MAX_TOKEN_SIDE_CELLS);
      if (is_number)
        play->side = (int) side;
      else
        play->color = words[i];
    }
  return TRUE;
}

static gboolean
run_token (const TmapCall *call, GError **error)
{
  /* A name may be several words, and may look like a cell, so the cell is sought from the right. */
  guint n_words = call->n_words, at = n_words - 1, first = 0;
  TmapCell cell = { 0 };
  while (at > 0 && !tmap_cell_parse (call->words[at], &cell) && g_ascii_strcasecmp (call->words[at], "off") != 0)
    at--;
  if (at == 0)
    return tmap_fail (error, TMAP_ERROR_USAGE, "found '%s'; expected a cell such as b2, or off, after the token's name",
                      call->words[1]);
  const char *id = at + 1 < n_words && is_id (call->words[n_words - 1]) ? call->words[--n_words]
                   : at > 1 && is_id (call->words[0])                   ? call->words[first++]
                                                                        : NULL;
  g_autoptr (GString) name = g_string_new (call->words[first]);
  for (guint i = first + 1; i < at; i++)
    g_string_append_printf (name, " %s", call->words[i]);
  TmapPlay play = { .kind = TMAP_UPDATE_TOKEN, .name = name->str };
  if (g_ascii_strcasecmp (call->words[at], "off") != 0)
    play.area = (TmapRect){ cell.x, cell.y, 1, 1 };
  if (!parse_looks (call->words + at + 1, n_words - at - 1, &play, error))
    return FALSE;
  const TmapRecord *record = choose_table (call, id, error);
  return record != NULL && tmap_sender_play (call->sender, record, &play, FALSE, error);
}

static void
say_token (const TmapCall *call, const TmapRecord *record, const TmapToken *token)
{
  g_autofree char *cell = tmap_cell_dup_name (token->cell);
  g_autoptr (GString) row = g_string_new (NULL);
  g_string_printf (row, "%s at %s", token->name, cell);
  if (*token->color != '\0')
    g_string_append_printf (row, ", %s", token->color);
  if (token->side > 1)
    g_string_append_printf (row, ", size %d", token->side);
  const char *placer = *token->origin.text == '\0' ? record->key.sender : token->holder;
  if (*placer != '\0')
    g_string_append_printf (row, " (placed by %s)", placer);
  tmap_client_say_row (call->client, call->place, "%s", row->str);
}

static gboolean
run_tokens (const TmapCall *call, GError **error)
{
  g_autofree char *typed = tmap_call_dup_rest (call, 0);
  const TmapRecord *record = tmap_choice_find_table (call->store, call->place, typed, error);
  g_autoptr (TmapTable) table = record != NULL ? tmap_record_dup_table (record, error) : NULL;
  if (table == NULL)
    return FALSE;
  guint n_shown = tmap_table_count_shown (table);
  if (n_shown == 0)
    tmap_label_say (call->client, call->place, record, "has no tokens; \\tilemap token NAME CELL places one");
  else
    tmap_label_say (call->client, call->place, record, "has %u %s:", n_shown, n_shown == 1 ? "token" : "tokens");
  for (guint i = 0; i < table->tokens->len; i++)
    if (tmap_table_shows (table, tmap_table_get_token (table, i)))
      say_token (call, record, tmap_table_get_token (table, i));
  g_autofree char *advice = tmap_tables_dup_advice (record);
  if (tmap_table_is_out_of_date (table))
    tmap_client_say (call->client, call->place, "your table is out of date: %s", advice);
  return TRUE;
}

/* Cells */

static gboolean
play_on_area (const TmapCall *call, TmapUpdateKind kind, GError **error)
{
  Arguments arguments = take_id (call, 1);
  const char *typed = arguments.words[0];
  gboolean is_ping = kind == TMAP_UPDATE_PING, is_all = !is_ping && g_ascii_strcasecmp (typed, "all") == 0;
  TmapPlay play = { .kind = kind };
  if (!is_all && !tmap_area_parse (typed, &play.area))
    return tmap_fail (error, TMAP_ERROR_USAGE, "found '%s'; expected a cell such as b2%s", typed,
                      is_ping ? "" : ", an area such as a1:d4, or all");
  const TmapRecord *record = choose_table (call, arguments.id, error);
  if (record != NULL && is_all)
    play.area = tmap_tag_get_bounds (record->tag);
  return record != NULL && tmap_sender_play (call->sender, record, &play, FALSE, error);
}

static gboolean
run_ping (const TmapCall *call, GError **error)
{
  return play_on_area (call, TMAP_UPDATE_PING, error);
}

static gboolean
run_reveal (const TmapCall *call, GError **error)
{
  return play_on_area (call, TMAP_UPDATE_REVEAL, error);
}

static gboolean
run_hide (const TmapCall *call, GError **error)
{
  return play_on_area (call, TMAP_UPDATE_HIDE, error);
}

static gboolean
run_sync (const TmapCall *call, GError **error)
{
  g_autofree char *typed = tmap_call_dup_rest (call, 0);
  const TmapRecord *record = choose_table (call, typed, error);
  return record != NULL && tmap_sender_sync (call->sender, record, error);
}

static gboolean
run_use (const TmapCall *call, GError **error)
{
  g_autofree char *typed = tmap_call_dup_rest (call, 0);
  gboolean is_off = typed != NULL && g_ascii_strcasecmp (typed, "off") == 0;
  const TmapRecord *record = tmap_choice_find_table (call->store, call->place, is_off ? NULL : typed, error);
  if (record == NULL)
    return FALSE;
  if (!tmap_place_equal (record->key.place, call->place))
    return tmap_fail (error, TMAP_ERROR_USAGE, "'%s' is in another conversation; type this there", record->key.name);
  tmap_label_say (call->client, call->place, record, is_off ? "is in play until you play on another" : "is in play");
  g_autofree char *id = g_strdup (record->id);
  if (is_off)
    tmap_in_play_release (call->store, call->place);
  else if (typed != NULL)
    tmap_in_play_set (call->store, id, TMAP_PLAY_REASON_CHOSEN);
  return TRUE;
}

/* clang-format off */
const TmapCommand tmap_table_commands[] = {
  { "use", "[MAP|off]", 0, TMAP_ANY_WORDS, run_use, { TMAP_COMPLETE_ID }, "choose the map in play here" },
  { "token", "[ID] NAME CELL|off", 2, TMAP_ANY_WORDS, run_token, { TMAP_COMPLETE_ID | TMAP_COMPLETE_TOKEN, TMAP_COMPLETE_COLOR }, "place, move or remove a token; a COLOUR and a SIZE may follow" },
  { "tokens", "[ID]", 0, TMAP_ANY_WORDS, run_tokens, { TMAP_COMPLETE_ID }, "the tokens and their cells" },
  { "ping", "[ID] CELL", 1, 2, run_ping, { TMAP_COMPLETE_ID }, "flash a cell, such as b2, for everyone" },
  { "reveal", "[ID] AREA", 1, 2, run_reveal, { TMAP_COMPLETE_ID }, "uncover cells of your map: b2, a1:d4 or all" },
  { "hide", "[ID] AREA", 1, 2, run_hide, { TMAP_COMPLETE_ID }, "cover cells of your map; what was sent stays sent" },
  { "sync", "[ID]", 0, TMAP_ANY_WORDS, run_sync, { TMAP_COMPLETE_ID }, "send your table again, for those who came late" },
  { NULL },
};
/* clang-format on */
