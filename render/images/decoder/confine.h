/* Locks the calling process down for good. */
#pragma once

#include <glib.h>

/* Afterwards the process can read standard input, write standard output, manage its memory and exit; every other system
 * call fails with EPERM. Returns FALSE if the kernel has no seccomp. */
gboolean tmap_confine (void);
