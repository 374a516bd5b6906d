/* `tilemap complete`, from which the completion of bash, zsh and fish takes all that it offers. */
#pragma once

#include "viewer/cli/command.h"

/* @words are those after the program's name, up to the one being typed, which may be empty. Prints "files" if a file's
 * name fits there and otherwise "words", and then a line for each word that fits: the whole word, and after a tab any
 * description. @commands ends with NULL. @map_entries are the options of those that take a map. */
void tmap_cli_complete (const TmapCliCommand *const *commands, const GOptionEntry *map_entries, char **words);
