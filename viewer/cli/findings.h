/* The lines that `tilemap doctor` prints. */
#pragma once

#include <glib.h>

typedef enum
{
  TMAP_FINDING_OK,
  TMAP_FINDING_NOTE,    /* something is absent that the user may not want */
  TMAP_FINDING_PROBLEM, /* makes the exit status 1 */
  TMAP_FINDING_FIX,     /* what to do about the last finding; it has no topic */
} TmapFinding;

/* Prints one finding about @topic. */
void tmap_doctor_say (TmapFinding finding, const char *topic, const char *format, ...) G_GNUC_PRINTF (3, 4);

#define TMAP_DOCTOR_ADVISE(...) tmap_doctor_say (TMAP_FINDING_FIX, "", __VA_ARGS__)

/* Prints the closing line. Returns whether there was no problem. */
gboolean tmap_doctor_sum_up (void);
