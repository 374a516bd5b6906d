/* The lines that `tilemap doctor` prints. */
#pragma once

#include <glib.h>

typedef enum
{
  TMAP_VERDICT_OK,
  TMAP_VERDICT_NOTE,    /* something is absent that the user may not want */
  TMAP_VERDICT_PROBLEM, /* makes the exit status 1 */
  TMAP_VERDICT_FIX,     /* what to do about the last finding; it has no topic */
} TmapVerdict;

/* Prints one finding about @topic. */
void tmap_doctor_say (TmapVerdict verdict, const char *topic, const char *format, ...) G_GNUC_PRINTF (3, 4);

#define TMAP_DOCTOR_ADVISE(...) tmap_doctor_say (TMAP_VERDICT_FIX, "", __VA_ARGS__)

/* Prints the closing line. Returns whether there was no problem. */
gboolean tmap_doctor_sum_up (void);
