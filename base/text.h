/* Makes other people's text safe to show. */
#pragma once

#include <glib.h>

/* One line of valid UTF-8 without control or bidi characters; line breaks and tabs become spaces. Past @max_chars
 * characters (0: no limit) it is cut and ends in an ellipsis. It is still plain text: escape it for markup. */
char *tmap_text_clean (const char *text, gsize max_chars);

/* The same, at the length at which a message quotes what was found. */
char *tmap_text_quote (const char *text);

/* @name as a file name with no folder and no leading dot or dash, followed by @extension (".png"). */
char *tmap_text_to_file_name (const char *name, const char *extension);

static inline const char *
tmap_text_skip_space (const char *text, const char *end)
{
  while (text < end && g_ascii_isspace (*text))
    text++;
  return text;
}

/* @bytes without its UTF-8 byte-order mark, if it has one. The result is lent by @bytes and has no NUL. */
const char *tmap_text_skip_bom (GBytes *bytes, gsize *length);
