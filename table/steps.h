/* A part of a move as people type it: "3e", "2nw" or "4south". */
#pragma once

#include <glib.h>

typedef struct
{
  int n_steps;
  int direction; /* a TmapDirection */
} TmapSteps;

gboolean tmap_steps_parse (const char *word, TmapSteps *steps);
