/* A bridge speaks for many people under one nick, and puts the writer before each line: "[discord] <ann> hello". */
#pragma once

#include "chat/line.h"

/* Starts the bridge's part of a sender, as in "ann<relay>". No nick can hold it, so nobody across a bridge can pass for
 * someone on this side. */
#define TMAP_BRIDGE_MARK '<'

/* If @line, which comes from a bridge, names its writer, makes that its sender, sets its .prefix_bytes, and returns
 * the new sender to be freed after the line. Otherwise NULL. */
char *tmap_bridge_take_writer (TmapLine *line);
