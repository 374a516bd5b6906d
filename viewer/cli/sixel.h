/* Many terminals that draw sixels, xterm among them, do not show it in the environment. */
#pragma once

#include <glib.h>

/* Asks the terminal on standard output, the first time. FALSE if there is none, or it does not answer soon. */
gboolean tmap_sixel_is_offered (void);
