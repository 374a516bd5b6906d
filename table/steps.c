#include "table/steps.h"

#include "map/directions.h"
#include "table/pack.h"

gboolean
tmap_steps_parse (const char *word, TmapSteps *steps)
{
  static const char *const names[TMAP_N_DIRECTIONS][2] = {
    { "e", "east" }, { "se", "southeast" }, { "s", "south" }, { "sw", "southwest" },
    { "w", "west" }, { "nw", "northwest" }, { "n", "north" }, { "ne", "northeast" },
  };
  guint64 number = 0;
  if (!tmap_take_number (&word, 4, &number))
    return FALSE;
  for (*steps = (TmapSteps){ (int) number }; steps->direction < TMAP_N_DIRECTIONS; steps->direction++)
    if (g_ascii_strcasecmp (word, names[steps->direction][0]) == 0
        || g_ascii_strcasecmp (word, names[steps->direction][1]) == 0)
      return TRUE;
  return FALSE;
}
