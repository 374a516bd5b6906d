#include "map/figure.h"

#include <string.h>

static const TmapDataFigure *
find (const TmapDataFigure *list, const char *word, gsize length)
{
  /* Drawing asks by the first name, for every piece of every frame. */
  for (const TmapDataFigure *figure = list; figure->name != NULL; figure++)
    if (*figure->name == g_ascii_tolower (*word) && g_ascii_strncasecmp (figure->name, word, length) == 0
        && figure->name[length] == '\0')
      return figure;
  for (; list->name != NULL && length > 0; list++)
    for (const char *name = list->words; *name != '\0'; name += strcspn (name, " ") + 1)
      if (g_ascii_strncasecmp (name, word, length) == 0 && name[length] == ' ' && memchr (word, ' ', length) == NULL)
        return list;
  return NULL;
}

const TmapDataFigure *
tmap_figure_find (const char *word)
{
  return find (tmap_data_figures, word, strlen (word));
}

const TmapDataFigure *
tmap_condition_find (const char *word)
{
  return find (tmap_data_conditions, word, strlen (word));
}

static gboolean
is_letter (char c)
{
  return g_ascii_isalpha (c) || (c & 0x80) != 0;
}

const TmapDataFigure *
tmap_figure_guess (const char *name)
{
  const TmapDataFigure *best = NULL;
  for (const char *word = name, *end = word; *word != '\0'; word = ++end)
    {
      if (!is_letter (*word))
        continue;
      while (is_letter (end[1]) && !(g_ascii_islower (*end) && g_ascii_isupper (end[1])))
        end++;
      gsize length = end - word + 1;
      const TmapDataFigure *figure = find (tmap_data_figures, word, length);
      if (figure == NULL && g_ascii_tolower (*end) == 's')
        figure = find (tmap_data_figures, word, length - 1);
      /* What a creature is counts for more than what it does. Among equals the last word is the noun. */
      if (figure != NULL && (best == NULL || !figure->is_person || best->is_person))
        best = figure;
    }
  return best;
}

static GStrv
list_names (const TmapDataFigure *list)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  for (; list->name != NULL; list++)
    g_strv_builder_add (names, list->name);
  return g_strv_builder_end (names);
}

GStrv
tmap_figure_list (void)
{
  return list_names (tmap_data_figures);
}

GStrv
tmap_condition_list (void)
{
  return list_names (tmap_data_conditions);
}
