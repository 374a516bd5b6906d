/* A table keyed by other people's text. It is a tree because keys that collide under g_str_hash() are easy to write. */
#pragma once

#include <glib.h>

/* Owns its keys, and its values if @free_value is not NULL. */
GTree *tmap_text_tree_new (GDestroyNotify free_value);
