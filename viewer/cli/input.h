/* From what was typed to a loaded map: the source, consent on the terminal, and warnings. */
#pragma once

#include "viewer/cli/command.h"
#include "viewer/load/load.h"

/* The source for @operand (NULL: none yet), with the options and the user's trusted hosts. */
TmapSource *tmap_input_dup_source (const char *operand, const TmapMapOptions *options, GError **error);

/* Runs @load until it is done, asking for consent if there is a terminal. Errors name @name, which may be NULL. */
gboolean tmap_input_finish (TmapLoad *load, const char *name, GError **error);

/* Loads @operand whole, and prints its warnings. */
TmapLoad *tmap_input_load (const char *operand, const TmapMapOptions *options, TmapFineness fineness, GError **error);

/* The source for @operand with its bytes, downloaded if need be, and with consent to no further download. It is not
 * for drawing. */
TmapSource *tmap_input_fetch (const char *operand, const TmapMapOptions *options, GError **error);

/* Loads as much of such a source as is on this machine. The result has a scene. */
TmapLoad *tmap_input_load_offline (const TmapSource *source, const char *operand, GError **error);

/* Prints @map's warnings from the one at @first on. Under --strict, any is a failure. */
gboolean tmap_input_warn (const TmapMap *map, guint first, const TmapMapOptions *options, GError **error);
