/* A tag's outer form: one XML element, as people and clients really send it. */
#pragma once

#include <glib.h>

#define TMAP_TAG_START "<tilemap"
#define TMAP_TAG_END "</tilemap>"

/* The attributes of the tag at the start of @text, by lower-case name. Sets *@content. */
GHashTable *tmap_tag_markup_read (const char *text, gsize length, char **content, GError **error);

/* Appends " @name='@value'", escaped so that it reads back the same and survives a chat line. */
void tmap_tag_markup_append_attribute (GString *text, const char *name, const char *value);

/* The first whole tag with an attribute in @text, and its length; failing that, the first broken one, so that
 * tmap_tag_parse() can say what is wrong; or NULL. Talk about "the <tilemap> tag" is passed over. */
const char *tmap_tag_find (const char *text, gsize length, gsize *tag_length);

/* Cuts the one-line @text of a tag into chat lines of at most @line_bytes, which a receiver joins back to the same tag:
 * no space is at a cut, no character is split, and no line starts like a command. */
GStrv tmap_tag_cut (const char *text, gsize line_bytes);
