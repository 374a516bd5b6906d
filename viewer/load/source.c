#include "viewer/load/load.h"

static const char *const *
dup_list (const char *const *list)
{
  return (const char *const *) g_strdupv ((GStrv) list);
}

TmapSource *
tmap_source_dup (const TmapSource *source)
{
  TmapSource *copy = g_memdup2 (source, sizeof *source);
  copy->bytes = source->bytes != NULL ? g_bytes_ref (source->bytes) : NULL;
  copy->location = g_strdup (source->location);
  copy->options = dup_list (source->options);
  copy->stand_ins = dup_list (source->stand_ins);
  copy->policy = tmap_policy_copy (&source->policy);
  return copy;
}

void
tmap_source_free (TmapSource *source)
{
  if (source == NULL)
    return;
  g_bytes_unref (source->bytes);
  g_free ((char *) source->location);
  g_strfreev ((GStrv) source->options);
  g_strfreev ((GStrv) source->stand_ins);
  tmap_policy_clear (&source->policy);
  g_free (source);
}

const char *
tmap_source_find_original (const TmapSource *source, const char *location)
{
  for (const char *const *pair = source->stand_ins; pair != NULL && pair[0] != NULL && pair[1] != NULL; pair += 2)
    if (g_str_equal (pair[1], location))
      return pair[0];
  return location;
}
