#include "table/values.h"

#include "map/cell-name.h"
#include "table/pack.h"
#include "table/token.h"

#include <string.h>

#define IN_ROUND " in round "

static const char *const nouns[] = {
  [TMAP_SHAPE_CIRCLE] = "circle", [TMAP_SHAPE_CONE] = "cone", [TMAP_SHAPE_LINE] = "line", [TMAP_SHAPE_SQUARE] = "square"
};

gboolean
tmap_health_parse (const char *value, TmapHealth *health)
{
  guint64 now = 0, most = 100;
  if (!tmap_take_number (&value, 9, &now))
    return FALSE;
  gboolean is_share = tmap_take_text (&value, "%");
  if (!is_share && (!tmap_take_text (&value, "/") || !tmap_take_number (&value, 9, &most) || most == 0))
    return FALSE;
  *health = (TmapHealth){ (int) now, (int) most, is_share };
  return *value == '\0';
}

char *
tmap_health_write (TmapHealth health)
{
  return health.is_share ? g_strdup_printf ("%d%%", health.now) : g_strdup_printf ("%d/%d", health.now, health.most);
}

/* Areas */

const char *
tmap_shape_get_noun (TmapShapeKind kind)
{
  return nouns[kind];
}

gboolean
tmap_shape_find_kind (const char *noun, TmapShapeKind *kind)
{
  for (*kind = 0; *kind < G_N_ELEMENTS (nouns); ++*kind)
    if (g_ascii_strcasecmp (nouns[*kind], noun) == 0)
      return TRUE;
  return FALSE;
}

gboolean
tmap_shape_parse (const char *value, TmapShape *shape)
{
  g_autofree char *text = g_strndup (value, strcspn (value, ";"));
  g_auto (GStrv) words = g_strsplit_set (text, " ,", -1);
  guint n_words = g_strv_length (words);
  memset (shape, 0, sizeof *shape);
  if (n_words < 6 || !tmap_shape_find_kind (words[0], &shape->kind)
      || words[1][strspn (words[1], "0123456789.")] != '\0' || !tmap_cell_parse (words[3], &shape->from)
      || !tmap_cell_parse (words[tmap_shape_is_aimed (shape->kind) ? 5 : 3], &shape->to))
    return FALSE;
  shape->size = g_ascii_strtod (words[1], NULL);
  return shape->size > 0 && tmap_color_find (words[n_words - 1], &shape->color);
}

char *
tmap_shape_write (const TmapShape *shape, const char *color)
{
  char size[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd (size, sizeof size, "%.4g", shape->size);
  g_autofree char *from = tmap_cell_dup_name (shape->from), *to = tmap_cell_dup_name (shape->to);
  return tmap_shape_is_aimed (shape->kind)
             ? g_strdup_printf ("%s %s from %s to %s, %s", nouns[shape->kind], size, from, to, color)
             : g_strdup_printf ("%s %s at %s, %s", nouns[shape->kind], size, from, color);
}

/* Turns */

static gboolean
set_name (TmapTurn *turn, const char *start, const char *end)
{
  g_autofree char *name = g_strndup (start, end - start);
  TmapToken token = { 0 };
  return tmap_token_set_name (&token, name, NULL) && g_strlcpy (turn->name, token.name, sizeof turn->name) > 0;
}

GArray *
tmap_order_parse (const char *value)
{
  GArray *turns = g_array_new (FALSE, TRUE, sizeof (TmapTurn));
  for (const char *start = value, *space = value; (space = strchr (space, ' ')) != NULL; space++)
    {
      const char *p = space + 1;
      int sign = tmap_take_text (&p, "-") ? -1 : 1;
      guint64 number = 0;
      TmapTurn turn = { 0 };
      if (space < start || !tmap_take_number (&p, 9, &number) || (*p != '\0' && !tmap_take_text (&p, ", ")))
        continue;
      turn.initiative = sign * (int) number;
      if (set_name (&turn, start, space))
        g_array_append_val (turns, turn);
      start = p;
    }
  return turns;
}

char *
tmap_order_write (const GArray *turns)
{
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < turns->len; i++)
    g_string_append_printf (text, "%s%s %d", i > 0 ? ", " : "", g_array_index (turns, TmapTurn, i).name,
                            g_array_index (turns, TmapTurn, i).initiative);
  return g_string_free (text, FALSE);
}

gboolean
tmap_next_parse (const char *value, TmapTurn *turn, int *round)
{
  const char *end = g_strrstr (value, IN_ROUND), *p = end != NULL ? end + strlen (IN_ROUND) : "";
  guint64 number = 0;
  if (!tmap_take_number (&p, 9, &number) || !set_name (turn, value, end))
    return FALSE;
  *round = (int) number;
  return TRUE;
}

char *
tmap_next_write (const char *name, int round, const char *nick)
{
  return g_strdup_printf ("%s" IN_ROUND "%d%s%s", name, round, nick != NULL ? ", " : "", nick != NULL ? nick : "");
}
