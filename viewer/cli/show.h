/* What `show`, `watch` and `tiles` share. */
#pragma once

#include "render/terminal.h"

/* --format, --size, --crop and --time. */
extern const GOptionEntry tmap_show_entries[];

gboolean tmap_show_parse_options (TmapTerminalOptions *terminal, GError **error);

/* Draws on standard output. */
gboolean tmap_show_scene (TmapScene *scene, const TmapTerminalOptions *terminal, GError **error);

/* The same, in the format that --format and the terminal lead to. */
gboolean tmap_show_map (TmapScene *scene, const TmapTerminalOptions *terminal, GError **error);
