/* The HTML in which Pidgin holds a message. */
#pragma once

#include "chat/line.h"

#pragma GCC visibility push(hidden)

#define TMAP_PIDGIN_LINK "tilemap:"

/* The text of @html. */
char *tmap_pidgin_dup_plain (const char *html);

/* HTML that shows @text as it is, with no smileys. */
char *tmap_pidgin_dup_html (const char *text);

/* @line as HTML. Words that come from the message @html keep their formatting there, and its first @n_lead bytes of
 * text are kept too. A NULL @html means a line of the core's own. */
char *tmap_pidgin_format_line (TmapShown line, const char *html, gsize n_lead);

#pragma GCC visibility pop
