/* Asks the user at the terminal. */
#pragma once

#include "viewer/desktop.h"

/* Whether the user consents to downloads from @origin. Each host is asked about once in a run. With no terminal the
 * answer is no. */
gboolean tmap_prompt_for_consent (const char *origin);

/* The .request of a window that has no plugin: it stores the consent that the user asks to have remembered. */
void tmap_prompt_take_request (TmapWindow *window, const TmapMessage *message, gpointer data);
