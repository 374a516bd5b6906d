/* The words that can complete a command's argument. */
#pragma once

#include "base/settings.h"
#include "plugin/core/store/store.h"

/* Flags. */
typedef enum
{
  TMAP_COMPLETE_COMMAND = 1 << 0, /* left to the caller, which has the table */
  TMAP_COMPLETE_ID = 1 << 1,
  TMAP_COMPLETE_FILE = 1 << 2,
  TMAP_COMPLETE_EXAMPLE = 1 << 3,
  TMAP_COMPLETE_HOST = 1 << 4,
  TMAP_COMPLETE_SETTING = 1 << 5,
  TMAP_COMPLETE_WORDS = 1 << 6, /* the command's own; left to the caller too */
  TMAP_COMPLETE_TILESET = 1 << 7,
  TMAP_COMPLETE_TOKEN = 1 << 8,
  TMAP_COMPLETE_COLOR = 1 << 9,
  TMAP_COMPLETE_READING = 1 << 10, /* the options of map/options.c */
  TMAP_COMPLETE_MAP = 1 << 11,     /* the names of the conversation's maps */
  TMAP_COMPLETE_FIGURE = 1 << 12,
  TMAP_COMPLETE_CONDITION = 1 << 13,
} TmapCompletion;

/* Adds @word if it starts with @partial. */
void tmap_completion_offer (GStrvBuilder *found, const char *partial, const char *word);

/* The same for each of @words, after @prefix. Frees @words. */
void tmap_completion_offer_all (GStrvBuilder *found, const char *partial, const char *prefix, GStrv words);

/* Adds the words of @kinds that start with @partial. */
void tmap_completion_add (const TmapSettings *settings, TmapStore *store, TmapPlace place, TmapCompletion kinds,
                          const char *partial, GStrvBuilder *found);
