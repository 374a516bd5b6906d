/* What the parts of `tilemap doctor` share. */
#pragma once

#include <glib.h>

typedef enum
{
  TMAP_VERDICT_OK,
  TMAP_VERDICT_NOTE,    /* something is absent that the user may not want */
  TMAP_VERDICT_PROBLEM, /* makes the exit status 1 */
} TmapVerdict;

typedef struct
{
  guint n_problems;
} TmapDoctor;

/* Prints one finding about @topic, and what to do about the last one. */
void tmap_doctor_find (TmapDoctor *doctor, TmapVerdict verdict, const char *topic, const char *format, ...)
    G_GNUC_PRINTF (4, 5);
void tmap_doctor_advise (const char *format, ...) G_GNUC_PRINTF (1, 2);

void tmap_doctor_check_clients (TmapDoctor *doctor);
