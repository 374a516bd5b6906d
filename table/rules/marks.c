#include "table/rules/marks.h"

#include "base/error.h"
#include "map/cell-name.h"
#include "table/rules/names.h"
#include "table/take.h"
#include "table/values.h"

#include <string.h>

#define AREA_COLOR "orange"
#define LEAST_AREA_CELLS 0.1
/* For ", and 255 more". */
#define MORE_BYTES 16

static gboolean
may_change (const TmapDraft *draft, const TmapDetail *detail)
{
  return draft->is_owners || g_str_equal (detail->origin.text, tmap_draft_get_origin (draft).text)
         || (draft->player->guest == NULL
             && tmap_table_check_changer (draft->table, detail, draft->player->nick, NULL));
}

/* Areas */

/* Appends @start and the names of the hidden or the shown tokens under @shape, as far as a detail has room. */
static void
append_covered (const TmapDraft *draft, const TmapShape *shape, gboolean are_hidden, const char *start, GString *text)
{
  g_autoptr (GPtrArray) tokens = tmap_cast_list (draft->table, are_hidden);
  guint n_named = 0, n_more = 0;
  for (guint i = 0; i < tokens->len; i++)
    {
      const TmapToken *token = tokens->pdata[i];
      if (tmap_cast_is_hidden (draft->table, token) != are_hidden
          || !tmap_shape_covers (shape, &draft->grid, tmap_token_get_cells (token)))
        continue;
      const char *before = n_named == 0 ? start : ", ";
      if (n_more > 0 || text->len + strlen (before) + strlen (token->name) + MORE_BYTES > TMAP_MAX_DETAIL_BYTES)
        n_more++;
      else if (++n_named > 0)
        g_string_append_printf (text, "%s%s", before, token->name);
    }
  if (n_more > 0)
    g_string_append_printf (text, ", and %u more", n_more);
}

/* A shape that starts at a large token starts at its cell nearest to the aim. */
static gboolean
locate_shape (const TmapDraft *draft, const char *text, TmapShape *shape, GError **error)
{
  TmapRect places[2] = { 0 }, known[2] = { 0 };
  gboolean is_aimed = tmap_shape_is_aimed (shape->kind);
  if (!tmap_names_locate (draft, text, places, 1 + is_aimed, error))
    return FALSE;
  TmapDraft players = *draft;
  players.is_owners = FALSE;
  if (draft->is_owners
      && (!tmap_names_locate (&players, text, known, 1 + is_aimed, NULL) || memcmp (known, places, sizeof known) != 0))
    return tmap_fail (error, TMAP_ERROR_USAGE,
                      "that would tell the players where a hidden token is; name a cell instead");
  TmapRect from = places[0], to = places[is_aimed];
  shape->to = shape->kind == TMAP_SHAPE_SQUARE ? (TmapCell){ to.x, to.y }
                                               : (TmapCell){ to.x + (to.width - 1) / 2, to.y + (to.height - 1) / 2 };
  shape->from = (TmapCell){ CLAMP (shape->to.x, from.x, from.x + from.width - 1),
                            CLAMP (shape->to.y, from.y, from.y + from.height - 1) };
  return TRUE;
}

static guint
find_free_number (const TmapTable *table)
{
  g_autoptr (GPtrArray) areas = tmap_details_list (table->details, TMAP_DETAIL_AREA);
  for (guint number = 1;; number++)
    {
      gboolean is_used = FALSE;
      for (guint i = 0; i < areas->len; i++)
        is_used |= g_ascii_strtoull (((const TmapDetail *) areas->pdata[i])->subject, NULL, 10) == number;
      if (!is_used)
        return number;
    }
}

gboolean
tmap_rule_area (TmapDraft *draft, const TmapPlay *play, GError **error)
{
  TmapShape shape = play->shape;
  TmapToken paint = { 0 };
  if (!(shape.size >= LEAST_AREA_CELLS && shape.size <= TMAP_MAX_AREA_CELLS))
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the size must be above 0, and within the limit of %d cells (%d ft)",
                      TMAP_MAX_AREA_CELLS, TMAP_MAX_AREA_CELLS * TMAP_FEET_A_CELL);
  if (!tmap_shape_is_aimed (shape.kind))
    shape.to = shape.from;
  if (!tmap_token_set_color (&paint, play->color != NULL ? play->color : AREA_COLOR, error)
      || (play->text != NULL && !locate_shape (draft, play->text, &shape, error))
      || !tmap_area_check ((TmapRect){ shape.from.x, shape.from.y, 1, 1 }, draft->bounds, error)
      || !tmap_area_check ((TmapRect){ shape.to.x, shape.to.y, 1, 1 }, draft->bounds, error))
    return FALSE;
  if (tmap_shape_is_aimed (shape.kind) && memcmp (&shape.from, &shape.to, sizeof shape.to) == 0)
    return tmap_fail (error, TMAP_ERROR_USAGE, "a %s points from one cell to another",
                      tmap_shape_get_noun (shape.kind));

  /* What it covers is worked out from its words, as everyone else will draw it. */
  g_autofree char *words = tmap_shape_write (&shape, paint.color),
                  *number = g_strdup_printf ("%u", find_free_number (draft->table));
  tmap_shape_parse (words, &shape);
  g_autoptr (GString) value = g_string_new (words), hidden = g_string_new (NULL);
  append_covered (draft, &shape, FALSE, "; covers ", value);
  if (value->len == strlen (words))
    g_string_append (value, "; covers nobody");
  if (draft->is_owners)
    append_covered (draft, &shape, TRUE, "it also covers the hidden ", hidden);
  if (hidden->len > 0)
    tmap_draft_note (draft, "%s", hidden->str);
  return tmap_draft_set_detail (
      draft, FALSE, tmap_detail_make (TMAP_DETAIL_AREA, number, tmap_draft_get_origin (draft)), value->str, error);
}

gboolean
tmap_rule_area_off (TmapDraft *draft, const TmapPlay *play, GError **error)
{
  g_autoptr (GPtrArray) areas = tmap_details_list (draft->table->details, TMAP_DETAIL_AREA);
  guint n_removed = 0;
  for (guint i = 0; i < areas->len; i++)
    {
      const TmapDetail *area = areas->pdata[i];
      TmapShape shape;
      TmapRect cell = { play->area.x, play->area.y, 1, 1 };
      if (may_change (draft, area) && (play->number == 0 || g_ascii_strtoll (area->subject, NULL, 10) == play->number)
          && (tmap_rect_is_empty (play->area)
              || (tmap_shape_parse (area->value, &shape) && tmap_shape_covers (&shape, &draft->grid, cell))))
        n_removed += tmap_draft_set_detail (draft, FALSE, *area, "", NULL);
    }
  return n_removed > 0
         || tmap_fail (error, TMAP_ERROR_USAGE, "there is no %sarea%s",
                       play->number != 0 || !tmap_rect_is_empty (play->area) ? "such " : "",
                       draft->is_owners ? "" : " of yours");
}

/* Labels */

/* The label at @cell, or else the one that the player would make there. */
static TmapDetail
find_label (const TmapDraft *draft, const GArray *details, const char *cell)
{
  g_autoptr (GPtrArray) labels = tmap_details_list (details, TMAP_DETAIL_LABEL);
  for (guint i = 0; i < labels->len; i++)
    if (g_ascii_strcasecmp (((const TmapDetail *) labels->pdata[i])->subject, cell) == 0)
      return *(const TmapDetail *) labels->pdata[i];
  return tmap_detail_make (TMAP_DETAIL_LABEL, cell, tmap_draft_get_origin (draft));
}

gboolean
tmap_rule_label (TmapDraft *draft, const TmapPlay *play, GError **error)
{
  if (!tmap_area_check (play->area, draft->bounds, error)
      || (play->secrecy != TMAP_SECRECY_AS_IT_IS && !tmap_draft_check_owner (draft, "keep notes", error)))
    return FALSE;
  g_autofree char *cell = tmap_cell_dup_name ((TmapCell){ play->area.x, play->area.y });
  TmapDetail label = find_label (draft, draft->table->details, cell),
             note = find_label (draft, draft->table->hidden_details, cell);
  gboolean has_note = draft->is_owners && *note.value != '\0';
  if (play->secrecy == TMAP_SECRECY_SHOWN && play->text == NULL)
    return has_note ? tmap_draft_set_detail (draft, FALSE, label, note.value, error)
                          && tmap_draft_set_detail (draft, TRUE, note, "", error)
                    : tmap_fail (error, TMAP_ERROR_USAGE, "you have no note at %s", cell);

  gboolean is_note = play->secrecy == TMAP_SECRECY_HIDDEN || (play->text == NULL && has_note && *label.value == '\0');
  if (play->text == NULL && *(is_note ? note : label).value == '\0')
    return tmap_fail (error, TMAP_ERROR_USAGE, "there is no %s at %s", is_note ? "note" : "label", cell);
  if (!is_note && !may_change (draft, &label))
    return tmap_fail (error, TMAP_ERROR_USAGE, "the label at %s is someone else's", cell);
  if (!tmap_draft_set_detail (draft, is_note, is_note ? note : label, play->text != NULL ? play->text : "", error))
    return FALSE;
  if (is_note)
    tmap_draft_set_detail (draft, TRUE, tmap_detail_make (TMAP_DETAIL_WAITING, cell, TMAP_ORIGIN_OWNER), "", NULL);
  if (is_note)
    tmap_draft_note (draft, "your note at %s %s%s", cell, play->text != NULL ? "says: " : "is gone",
                     play->text != NULL ? play->text : "");
  return TRUE;
}

gboolean
tmap_marks_add_waiting_label (TmapDraft *draft, const TmapDetail *label, GError **error)
{
  return tmap_draft_set_detail (draft, TRUE, *label, label->value, error)
         && tmap_draft_set_detail (
             draft, TRUE, tmap_detail_make (TMAP_DETAIL_WAITING, label->subject, TMAP_ORIGIN_OWNER), "yes", error);
}

void
tmap_marks_show_uncovered (TmapDraft *draft)
{
  g_autoptr (GPtrArray) waiting = tmap_details_list (draft->before->hidden_details, TMAP_DETAIL_WAITING);
  for (guint i = 0; i < waiting->len; i++)
    {
      const TmapDetail *flag = waiting->pdata[i];
      TmapDetail note = find_label (draft, draft->table->hidden_details, flag->subject);
      TmapCell cell;
      if (!tmap_cell_parse (flag->subject, &cell) || !tmap_table_is_covered (draft->before, cell)
          || tmap_table_is_covered (draft->table, cell))
        continue;
      if (tmap_draft_set_detail (draft, FALSE, note, note.value, NULL))
        tmap_draft_set_detail (draft, TRUE, note, "", NULL);
      tmap_draft_set_detail (draft, TRUE, *flag, "", NULL);
    }
}

gboolean
tmap_rule_ping (TmapDraft *draft, const TmapPlay *play, GError **error)
{
  draft->ping = play->area;
  return tmap_area_check (play->area, draft->bounds, error);
}
