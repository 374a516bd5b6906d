/* Takes back what a line did to the user's own table when the server refuses it. Most clients show a line as they send
 * it, and the refusal that comes later does not say which line it means. */
#pragma once

#include "plugin/core/table/sender.h"

typedef struct TmapRefusals TmapRefusals;

TmapRefusals *tmap_refusals_new (TmapSender *sender);
void tmap_refusals_free (TmapRefusals *refusals);

/* Call it before the user's own @line is taken, unless the server has sent it back. @name is that of its table, or NULL
 * for a line that changes none. */
void tmap_refusals_note_own (TmapRefusals *refusals, const TmapLine *line, const char *name);

/* Someone else's line at a table, which is to be taken again if one before it is taken back. */
void tmap_refusals_note_other (TmapRefusals *refusals, const TmapLine *line);

/* The server has refused a line for @place, for @reason. */
void tmap_refusals_take (TmapRefusals *refusals, TmapPlace place, const char *reason);
