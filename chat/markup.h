/* What IRC and its bouncers add to a writer's words. */
#pragma once

#include <glib.h>

gsize tmap_markup_measure_color (const char *code, const char *end);

/* The length of the formatting code at @text, or 0. Any control character but NUL and white space is one. */
static inline gsize
tmap_markup_measure_code (const char *text, const char *end)
{
  if ((guchar) *text >= ' ' || *text == '\0' || g_ascii_isspace (*text))
    return 0;
  return *text == '\003' || *text == '\004' ? tmap_markup_measure_color (text, end) : 1;
}

/* Appends @length bytes of @text without their IRC formatting codes. */
void tmap_markup_append_plain (GString *plain, const char *text, gsize length);

/* The length of a bouncer's "[17:39:10] " at the start of @text, or 0. */
gsize tmap_markup_measure_timestamp (const char *text);
