/* Finds where a tag ends, one chat line at a time, and tells a piece of a tag from talk. It reads each byte once and
 * knows only the tag's outline: the codec decides whether a whole tag is good. */
#pragma once

#include <glib.h>

/* Clients cut a long message only past this many bytes, unless they cut at a space. */
#define TMAP_SCAN_FULL_LINE_BYTES 300

typedef enum
{
  TMAP_SCAN_IN_START, /* within "<tilemap" */
  TMAP_SCAN_AFTER_START,
  TMAP_SCAN_BEFORE_ATTRIBUTE,
  TMAP_SCAN_IN_ATTRIBUTE,
  TMAP_SCAN_BEFORE_EQUALS,
  TMAP_SCAN_BEFORE_VALUE,
  TMAP_SCAN_IN_VALUE,
  TMAP_SCAN_AFTER_SLASH,
  TMAP_SCAN_IN_CONTENT,
  TMAP_SCAN_IN_END, /* within "</tilemap" */
  TMAP_SCAN_AFTER_END,
  TMAP_SCAN_FINISHED,
} TmapScanState;

/* Starts zeroed, at a tag's '<'. To try a line without taking it, feed it to a copy. */
typedef struct
{
  TmapScanState state;
  guint n_matched;    /* bytes of the current name or value */
  char attribute[12]; /* the start of the current attribute's name, in lower case */
  char quote;
  guint n_attributes;
  gboolean has_size, has_encoding, says_hex;
  gboolean has_other_than_hex; /* in the content */
} TmapScanner;

typedef enum
{
  TMAP_SCAN_WHOLE,   /* the tag ends in this text */
  TMAP_SCAN_PARTIAL, /* all of the text can be part of a tag, which goes on */
  TMAP_SCAN_TALK,    /* the text cannot be part of a tag */
} TmapScanResult;

typedef struct
{
  TmapScanResult result;
  gsize length;         /* of the tag's part of the text. For TALK, no other tag starts before this offset */
  gsize fault;          /* for TALK, the offset of what did not fit */
  const char *expected; /* and what would have */
} TmapScan;

/* Reads @length bytes of @text, which start a tag or continue the one that @scanner is in. */
TmapScan tmap_scanner_feed (TmapScanner *scanner, const char *text, gsize length);

/* Whether a space was dropped between the piece of @last_length bytes that was fed last, which ends @tag, and
 * the piece @next. */
gboolean tmap_scanner_lost_space (const TmapScanner *scanner, const GString *tag, gsize last_length, const char *next);

/* The first "<tilemap", in any letter case, in @length bytes of @text; or NULL. This is all that ordinary talk costs.
 */
const char *tmap_scanner_find_start (const char *text, gsize length);

/* The same, or else the part of one that @text ends in. */
const char *tmap_scanner_find_opening (const char *text, gsize length);
