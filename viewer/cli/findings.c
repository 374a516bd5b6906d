#include "viewer/cli/findings.h"

#include "base/text.h"

#include <stdio.h>

static guint n_problems;

void
tmap_doctor_say (TmapFinding finding, const char *topic, const char *format, ...)
{
  static const char *const words[] = { "ok", "note", "PROBLEM", "" };
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments), *clean = tmap_text_clean (text, 0);
  va_end (arguments);
  printf ("%-8s %-12s %s%s\n", words[finding], topic, finding == TMAP_FINDING_FIX ? "Fix: " : "", clean);
  n_problems += finding == TMAP_FINDING_PROBLEM;
}

gboolean
tmap_doctor_sum_up (void)
{
  if (n_problems == 0)
    puts ("\nNo problems.");
  else
    printf ("\n%u problem%s.\n", n_problems, n_problems == 1 ? "" : "s");
  return n_problems == 0;
}
