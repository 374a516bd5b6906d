/* Turns a typed command into plays. It knows no table and no player, so a guest's words are read as anyone's. */
#pragma once

#include "table/play.h"

/* @verb is the command's name, such as "move", and @words are those after it, less any name of a map. */
TmapPlays *tmap_plays_parse (const char *verb, const char *const *words, GError **error);
