/* The words that can complete a command's argument. */
#pragma once

#include "plugin/core/state.h"

/* Flags. */
typedef enum
{
  TMAP_COMPLETE_COMMAND = 1 << 0, /* left to the caller, which has the table */
  TMAP_COMPLETE_ID = 1 << 1,
  TMAP_COMPLETE_FILE = 1 << 2,
  TMAP_COMPLETE_EXAMPLE = 1 << 3,
  TMAP_COMPLETE_HOST = 1 << 4,
  TMAP_COMPLETE_SETTING = 1 << 5,
  TMAP_COMPLETE_SWITCH = 1 << 6,
  TMAP_COMPLETE_OPTION = 1 << 7,
  TMAP_COMPLETE_TILESET = 1 << 8,
  TMAP_COMPLETE_TOKEN = 1 << 9,
  TMAP_COMPLETE_COLOR = 1 << 10,
} TmapCompletion;

/* Adds @word if it starts with @partial. */
void tmap_completion_offer (GStrvBuilder *found, const char *partial, const char *word);

/* Adds the words of @kinds that start with @partial. */
void tmap_completion_add (TmapCore *core, TmapPlace place, TmapCompletion kinds, const char *partial,
                          GStrvBuilder *found);
