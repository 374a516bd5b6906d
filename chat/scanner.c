#include "chat/scanner.h"

#include "chat/markup.h"

#include <string.h>

#define START "<tilemap"
#define END "</tilemap"

/* "brb" is valid base64, so a word counts as content only from this length. */
#define LONG_WORD_BYTES 32
/* "a bad face" is valid hex, so digits with spaces among them count only from this many. */
#define MANY_HEX_DIGITS 64
/* A cut moves back a little to spare a character or a space. */
#define CUT_SLACK_BYTES 16

/* What one piece has held, by which it is told from talk. */
typedef struct
{
  gboolean has_markup; /* an '=' or a '>' of the start tag */
  gboolean has_space;
  gsize n_content, n_words;
  gboolean is_in_word;
  const char *stray;     /* the first byte of content that no encoding has */
  const char *gap;       /* the second word of content */
  const char *last_open; /* the '<' that ended the content */
} Evidence;

const char *
tmap_scanner_find_start (const char *text, gsize length)
{
  const gsize n = strlen (START);
  for (const char *p = text, *end = text + length; p < end && (p = memchr (p, '<', end - p)) != NULL; p++)
    if ((gsize) (end - p) >= n && g_ascii_strncasecmp (p, START, n) == 0)
      return p;
  return NULL;
}

const char *
tmap_scanner_find_opening (const char *text, gsize length)
{
  const char *open = memchr (text, '<', length), *end = text + length;
  if (open == NULL)
    return NULL;
  const char *start = tmap_scanner_find_start (open, end - open);
  if (start != NULL)
    return start;
  open = memrchr (open, '<', end - open);
  return g_ascii_strncasecmp (open, START, end - open) == 0 ? open : NULL;
}

static gboolean
is_attribute (const TmapScanner *scanner, const char *name)
{
  return strcmp (scanner->attribute, name) == 0;
}

static gboolean
is_name_byte (char c)
{
  return g_ascii_isalnum (c) || (c != '\0' && strchr ("_-:.", c) != NULL);
}

static gboolean
starts_with (const char *p, const char *end, const char *word)
{
  return (gsize) (end - p) >= strlen (word) && g_ascii_strncasecmp (p, word, strlen (word)) == 0;
}

/* Each step takes one byte, and returns NULL or what it expected instead. */

static const char *
enter (TmapScanner *scanner, TmapScanState state)
{
  scanner->state = state;
  scanner->n_matched = 0;
  return NULL;
}

static const char *
step_word (TmapScanner *scanner, char c, const char *word, TmapScanState next)
{
  if (g_ascii_tolower (c) != word[scanner->n_matched])
    return END ">";
  return word[++scanner->n_matched] == '\0' ? enter (scanner, next) : NULL;
}

static const char *
step_attribute (TmapScanner *scanner, char c, Evidence *seen)
{
  if (c == '=')
    {
      seen->has_markup = TRUE;
      scanner->n_attributes++;
      scanner->has_size |= is_attribute (scanner, "mapsize");
      scanner->has_encoding |= is_attribute (scanner, "enc");
      return enter (scanner, TMAP_SCAN_BEFORE_VALUE);
    }
  if (g_ascii_isspace (c))
    return enter (scanner, TMAP_SCAN_BEFORE_EQUALS);
  if (scanner->state == TMAP_SCAN_BEFORE_EQUALS || !is_name_byte (c))
    return "'=' after an attribute's name";
  if (scanner->n_matched < sizeof scanner->attribute - 1)
    scanner->attribute[scanner->n_matched++] = g_ascii_tolower (c);
  return NULL;
}

static const char *
step_between (TmapScanner *scanner, char c, Evidence *seen)
{
  if (g_ascii_isspace (c))
    return enter (scanner, TMAP_SCAN_BEFORE_ATTRIBUTE);
  if (c == '/')
    return enter (scanner, TMAP_SCAN_AFTER_SLASH);
  if (c == '>')
    {
      seen->has_markup = TRUE;
      return enter (scanner, TMAP_SCAN_IN_CONTENT);
    }
  if (scanner->state == TMAP_SCAN_AFTER_START || !is_name_byte (c))
    return "an attribute or '>'";
  memset (scanner->attribute, 0, sizeof scanner->attribute);
  enter (scanner, TMAP_SCAN_IN_ATTRIBUTE);
  return step_attribute (scanner, c, seen);
}

static const char *
step_value (TmapScanner *scanner, const char *p, const char *end)
{
  if (*p == scanner->quote)
    return enter (scanner, TMAP_SCAN_BEFORE_ATTRIBUTE);
  if (*p == '<' && (starts_with (p, end, START) || starts_with (p, end, END)))
    return "a closing quote";
  if (!g_ascii_isspace (*p) && scanner->n_matched++ == 0 && is_attribute (scanner, "enc"))
    scanner->says_hex = g_ascii_tolower (*p) == 'h';
  return NULL;
}

static const char *
step_content (TmapScanner *scanner, const char *p, Evidence *seen)
{
  if (*p == '<')
    {
      seen->last_open = p;
      enter (scanner, TMAP_SCAN_IN_END);
      return step_word (scanner, *p, END, TMAP_SCAN_AFTER_END);
    }
  gboolean was_in_word = seen->is_in_word;
  seen->is_in_word = !g_ascii_isspace (*p);
  if (!seen->is_in_word)
    return NULL;
  seen->n_content++;
  if (!was_in_word && ++seen->n_words == 2)
    seen->gap = p;
  if (g_ascii_isxdigit (*p))
    return NULL;
  scanner->has_other_than_hex = TRUE;
  if (seen->stray == NULL && (scanner->says_hex || !(g_ascii_isalnum (*p) || *p == '+' || *p == '/' || *p == '=')))
    seen->stray = p;
  return NULL;
}

static const char *
step (TmapScanner *scanner, const char *p, const char *end, Evidence *seen)
{
  switch (scanner->state)
    {
    case TMAP_SCAN_IN_START:
      return step_word (scanner, *p, START, TMAP_SCAN_AFTER_START);
    case TMAP_SCAN_AFTER_START:
    case TMAP_SCAN_BEFORE_ATTRIBUTE:
      return step_between (scanner, *p, seen);
    case TMAP_SCAN_IN_ATTRIBUTE:
    case TMAP_SCAN_BEFORE_EQUALS:
      return step_attribute (scanner, *p, seen);
    case TMAP_SCAN_BEFORE_VALUE:
      scanner->quote = *p;
      if (*p == '\'' || *p == '"')
        return enter (scanner, TMAP_SCAN_IN_VALUE);
      return g_ascii_isspace (*p) ? NULL : "a value in quotes";
    case TMAP_SCAN_IN_VALUE:
      return step_value (scanner, p, end);
    case TMAP_SCAN_IN_CONTENT:
      return step_content (scanner, p, seen);
    case TMAP_SCAN_IN_END:
      return step_word (scanner, *p, END, TMAP_SCAN_AFTER_END);
    case TMAP_SCAN_AFTER_SLASH:
    case TMAP_SCAN_AFTER_END:
      if (*p == '>')
        return enter (scanner, TMAP_SCAN_FINISHED);
      return g_ascii_isspace (*p) ? NULL : "'>'";
    case TMAP_SCAN_FINISHED:
      break;
    }
  return NULL;
}

/* A tag with content alone does not name its encoding. */
static gboolean
may_be_hex (const TmapScanner *scanner)
{
  return !scanner->has_other_than_hex && (scanner->has_encoding ? scanner->says_hex : !scanner->has_size);
}

/* @is_framed: the piece also holds the start tag's end or reaches the end tag. */
static gboolean
is_content (const TmapScanner *scanner, const Evidence *seen, gboolean is_framed)
{
  if (seen->stray != NULL)
    return seen->n_words == 1 && scanner->state == TMAP_SCAN_FINISHED; /* broken, and the codec can say how */
  if (seen->n_words > 1)
    return may_be_hex (scanner) ? is_framed || seen->n_content >= MANY_HEX_DIGITS
                                : seen->n_content >= seen->n_words * LONG_WORD_BYTES;
  if (scanner->n_attributes == 0 && scanner->state == TMAP_SCAN_IN_CONTENT)
    return seen->n_content >= LONG_WORD_BYTES; /* "use a <tilemap>" */
  return is_framed || seen->n_content >= (may_be_hex (scanner) ? 1 : LONG_WORD_BYTES);
}

/* Nearly any words fit inside a start tag, where they would vanish, so a later piece must show that it belongs. */
static gboolean
is_more_of_start_tag (const TmapScanner *before, const TmapScanner *after, const Evidence *seen, gsize length)
{
  if (seen->has_markup || after->state == TMAP_SCAN_FINISHED || before->state == TMAP_SCAN_IN_START)
    return TRUE;
  if (before->state == TMAP_SCAN_BEFORE_VALUE)
    return after->state != TMAP_SCAN_BEFORE_VALUE;
  if (before->state != TMAP_SCAN_IN_VALUE)
    return FALSE;
  if (after->state == TMAP_SCAN_BEFORE_ATTRIBUTE || after->state == TMAP_SCAN_AFTER_SLASH)
    return TRUE;
  if (after->state == TMAP_SCAN_IN_VALUE)
    return !seen->has_space && length >= LONG_WORD_BYTES;
  /* The value closed and a name began, as also happens in "it's". */
  return !is_attribute (before, "name") && length >= LONG_WORD_BYTES;
}

TmapScan
tmap_scanner_feed (TmapScanner *scanner, const char *text, gsize length)
{
  if (scanner->state == TMAP_SCAN_AFTER_START)
    scanner->state = TMAP_SCAN_BEFORE_ATTRIBUTE;
  const TmapScanner before = *scanner;
  gboolean is_first = before.state == TMAP_SCAN_IN_START && before.n_matched == 0;
  Evidence seen = { 0 };
  const char *p = text, *end = text + length;
  while (p < end && scanner->state != TMAP_SCAN_FINISHED)
    {
      gsize n_code = tmap_markup_measure_code (p, end);
      const char *expected = n_code == 0 ? step (scanner, p, end, &seen) : NULL;
      if (expected != NULL)
        {
          gsize fault = (seen.last_open != NULL ? seen.last_open : p) - text;
          return (TmapScan){ TMAP_SCAN_TALK, fault, fault, expected };
        }
      seen.has_space |= g_ascii_isspace (*p);
      p += MAX (n_code, 1);
    }

  gboolean is_whole = scanner->state == TMAP_SCAN_FINISHED;
  TmapScan taken = { .result = is_whole ? TMAP_SCAN_WHOLE : TMAP_SCAN_PARTIAL, .length = p - text };
  if ((is_first && is_whole) || (before.state > TMAP_SCAN_IN_CONTENT && length > 0))
    return taken;
  gboolean has_content = scanner->state == TMAP_SCAN_IN_CONTENT || seen.last_open != NULL;
  if (has_content ? is_content (scanner, &seen, seen.has_markup || seen.last_open != NULL)
                  : length > 0 && is_more_of_start_tag (&before, scanner, &seen, length))
    return taken;
  const char *fault = seen.stray != NULL && (seen.gap == NULL || seen.stray < seen.gap) ? seen.stray : seen.gap;
  return (TmapScan){ TMAP_SCAN_TALK, taken.length, fault != NULL ? (gsize) (fault - text) : taken.length,
                     scanner->says_hex ? "hex digits and then " END ">" : "cells and then " END ">" };
}

/* A full line may have been cut at a space or inside a word, and only the letters can tell which. */
static gboolean
starts_new_word (const GString *tag, const char *next)
{
  const char *last = g_utf8_find_prev_char (tag->str, tag->str + tag->len);
  gunichar before = g_utf8_get_char_validated (last, -1), after = g_utf8_get_char_validated (next, -1);
  return g_unichar_islower (before) && g_unichar_isupper (after);
}

gboolean
tmap_scanner_lost_space (const TmapScanner *scanner, const GString *tag, gsize last_length, const char *next)
{
  if (scanner->state != TMAP_SCAN_IN_VALUE)
    return scanner->state == TMAP_SCAN_AFTER_START;
  gboolean is_short = last_length < TMAP_SCAN_FULL_LINE_BYTES;
  if (is_attribute (scanner, "name"))
    return is_short || last_length + CUT_SLACK_BYTES < strlen (next) || starts_new_word (tag, next);
  /* Links seldom hold spaces, so also require that the next word would not have fitted. */
  gboolean is_link = is_attribute (scanner, "tiles") || is_attribute (scanner, "src") || is_attribute (scanner, "defs");
  return is_link && is_short && last_length + strcspn (next, " ") >= TMAP_SCAN_FULL_LINE_BYTES;
}
