#include "map/choice-table.h"

#include "map/autotile.h"

#include <string.h>

typedef struct
{
  guint8 index[TMAP_N_MASKS];
  TmapChoice choices[TMAP_N_MASKS];
  guint n_choices;
  gboolean taken[TMAP_N_MASKS];
  guint n_taken;
} Draft;

static TmapChoiceTable *
finish (const Draft *draft)
{
  TmapChoiceTable *table = g_malloc (sizeof *table + draft->n_choices * sizeof (TmapChoice));
  memcpy (table->index, draft->index, sizeof table->index);
  memcpy (table->choices, draft->choices, draft->n_choices * sizeof (TmapChoice));
  return table;
}

/* One number for the four quarters, none of which lies more than a few tiles from the pic. */
static guint64
identify_sprite (int layout, guint8 mask)
{
  TmapLookPart parts[4];
  tmap_autotile_get_parts (layout, mask, parts);
  guint64 identity = 0;
  for (int k = 0; k < 4; k++)
    identity =
        identity << 16 | (parts[k].dx + 8) << 8 | (parts[k].dy + 8) << 2 | parts[k].from_i << 1 | parts[k].from_j;
  return identity;
}

TmapChoiceTable *
tmap_choice_table_new_for_layout (int layout)
{
  Draft draft = { 0 };
  guint64 sprites[TMAP_N_MASKS];
  for (guint mask = 0; mask < TMAP_N_MASKS; mask++)
    {
      guint64 sprite = identify_sprite (layout, mask);
      guint index = 0;
      while (index < draft.n_choices && sprites[index] != sprite)
        index++;
      if (index == draft.n_choices)
        {
          sprites[index] = sprite;
          draft.choices[draft.n_choices++].mask = mask;
        }
      draft.index[mask] = index;
    }
  return finish (&draft);
}

/* Gives @choice every mask that fits the pattern and that no earlier pattern has taken. */
static void
claim (Draft *draft, TmapChoice choice, guint8 filled, guint8 empty)
{
  guint n_before = draft->n_taken;
  guint any = (guint8) ~(filled | empty), subset = 0;
  do
    {
      guint mask = filled | subset;
      if (!draft->taken[mask])
        {
          draft->taken[mask] = TRUE;
          draft->n_taken++;
          draft->index[mask] = draft->n_choices;
        }
      subset = (subset - any) & any;
    }
  while (subset != 0);
  if (draft->n_taken > n_before)
    draft->choices[draft->n_choices++] = choice;
}

TmapChoiceTable *
tmap_choice_table_new_for_rules (const GArray *rules)
{
  Draft draft = { 0 };
  for (guint i = 0; i < rules->len && draft.n_taken < TMAP_N_MASKS; i++)
    {
      const TmapRule *rule = &g_array_index (rules, TmapRule, i);
      for (const TmapOrientation *const *way = tmap_transform_get_orientations (rule->transform); *way != NULL; way++)
        claim (&draft, (TmapChoice){ .rule = rule, .orientation = *way }, tmap_orientation_apply (*way, rule->filled),
               tmap_orientation_apply (*way, rule->empty));
    }
  claim (&draft, (TmapChoice){ 0 }, 0, 0);
  return finish (&draft);
}

GArray *
tmap_rules_keep_reachable (GArray *rules)
{
  g_autofree TmapChoiceTable *table = tmap_choice_table_new_for_rules (rules);
  guint last = 0;
  for (guint mask = 0; mask < TMAP_N_MASKS; mask++)
    last = MAX (last, table->index[mask]);

  /* The choices are in the order of their rules. */
  GArray *kept = tmap_rules_new ();
  for (guint i = 0; i <= last; i++)
    {
      const TmapRule *rule = table->choices[i].rule;
      if (rule == NULL || (i > 0 && rule == table->choices[i - 1].rule))
        continue;
      g_array_append_vals (kept, rule, 1);
      g_array_ref (rule->pics);
    }
  g_array_unref (rules);
  return kept;
}
