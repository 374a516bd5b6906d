/* Stands for a nick in a line, where the nick itself would highlight its bearer at every move. */
#pragma once

#include <glib.h>

#define TMAP_MARK_CHARS 6

typedef struct
{
  char text[TMAP_MARK_CHARS + 1];
} TmapMark;

TmapMark tmap_mark_from_text (const char *text);

/* The same for any letter case of @nick, on either side of a bridge. */
TmapMark tmap_mark_from_nick (const char *nick);

/* Takes " @MARK" from *@text, if it is there. */
TmapMark tmap_mark_take (const char **text);

/* " (move 3 @kqzbfm)", which ends the text of anything that counts its changes. @noun is its first word. */
void tmap_counter_append (GString *text, const char *noun, guint32 number, TmapMark origin);

/* The reverse. Returns what comes before it, or NULL if @text does not end in one. */
char *tmap_counter_cut (const char *text, const char *noun, guint32 *number, TmapMark *origin);
