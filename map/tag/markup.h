/* A tag's outer form: what people and clients really send is made into XML, which libxml2 reads. */
#pragma once

#include <glib.h>

#define TMAP_TAG_START "<tilemap"
#define TMAP_TAG_END "</tilemap>"

/* The attributes of the tag at the start of @text, by lower-case name. Sets *@content. */
GHashTable *tmap_tag_markup_read (const char *text, gsize length, char **content, GError **error);

/* Appends " @name='@value'", escaped so that it reads back the same and survives a chat line. */
void tmap_tag_markup_append_attribute (GString *text, const char *name, const char *value);
