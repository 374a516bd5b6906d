#include "map/formats/dungeon/donjon-tsv.h"

#include "base/text.h"
#include "map/formats/dungeon/plan.h"

#include <string.h>

#define SAMPLE_BYTES 65536
#define LONGEST_CODE 4

/* The first that a code starts with says what it is. The letter after a door's tells only which way it faces. */
static const struct
{
  const char *start, *endings;
  TmapFeature feature;
} codes[] = {
  { "F", "", TMAP_FEATURE_FLOOR },           { "DS", "TBLR", TMAP_FEATURE_SECRET_DOOR },
  { "DP", "TBLR", TMAP_FEATURE_PORTCULLIS }, { "D", "TBLR", TMAP_FEATURE_DOOR },
  { "SU", "U", TMAP_FEATURE_STAIRS_UP },     { "SD", "D", TMAP_FEATURE_STAIRS_DOWN },
};

typedef struct
{
  const char *next, *end;
  char separator;
  TmapCell cell;   /* of the latest code */
  TmapCell coming; /* of the next */
  char code[LONGEST_CODE + 2];
} Scan;

/* Empty lines round the plan are no rows, unless its empty rows have lost their tabs. Its first row is always one. */
static void
trim_lines (Scan *scan)
{
  const char *first = scan->next, *last = scan->end;
  while (first < last && strchr ("\r\n ", *first) != NULL)
    first++;
  const char *p = first;
  while (p < last && (*p == scan->separator || *p == ' ' || *p == '"'))
    p++;
  if (p == last || (*p != '\r' && *p != '\n'))
    return;
  while (last > first && strchr ("\r\n ", last[-1]) != NULL)
    last--;
  scan->next = first;
  scan->end = last;
}

/* It may have been pasted from a forum. */
static void
trim_fence (Scan *scan)
{
  const char *newline = scan->end - scan->next > 3 && memcmp (scan->next, "```", 3) == 0
                            ? memchr (scan->next, '\n', scan->end - scan->next)
                            : NULL;
  const char *close = newline != NULL ? memmem (newline, scan->end - newline, "\n```", 4) : NULL;
  if (close == NULL)
    return;
  scan->next = newline + 1;
  scan->end = close + 1;
}

/* A spreadsheet may have saved it with commas or semicolons. */
static Scan
start_scan (GBytes *bytes)
{
  gsize length = 0;
  const char *text = tmap_text_skip_bom (bytes, &length), *separator = "\t;,";
  while (separator[1] != '\0' && memchr (text, *separator, MIN (length, SAMPLE_BYTES)) == NULL)
    separator++;
  Scan scan = { .next = text, .end = text + length, .separator = *separator };
  trim_fence (&scan);
  trim_lines (&scan);
  return scan;
}

/* Moves to the next cell, which may be empty. A code that is too long is cut to one more than the longest. */
static gboolean
scan_cell (Scan *scan)
{
  if (scan->next == NULL || (scan->next == scan->end && scan->coming.x == 0))
    return FALSE;
  const char *p = scan->next;
  gsize length = 0;
  for (; p < scan->end && *p != scan->separator && *p != '\n' && *p != '\r'; p++)
    if (*p != ' ' && *p != '"' && length <= LONGEST_CODE)
      scan->code[length++] = *p != '\0' ? g_ascii_toupper (*p) : '?';
  scan->code[length] = '\0';
  scan->cell = scan->coming;
  gboolean ends_row = p == scan->end || *p != scan->separator;
  scan->coming = ends_row ? (TmapCell){ 0, scan->cell.y + 1 } : (TmapCell){ scan->cell.x + 1, scan->cell.y };
  p += p + 2 < scan->end && memcmp (p, "\r\r\n", 3) == 0;
  p += p + 1 < scan->end && memcmp (p, "\r\n", 2) == 0;
  scan->next = p < scan->end ? p + 1 : NULL;
  return TRUE;
}

/* TMAP_FEATURE_ROCK for an unknown code. */
static TmapFeature
look_up (const char *code)
{
  for (gsize i = 0; i < G_N_ELEMENTS (codes); i++)
    {
      const char *ending = g_str_has_prefix (code, codes[i].start) ? code + strlen (codes[i].start) : NULL;
      if (ending != NULL && (*ending == '\0' || (ending[1] == '\0' && strchr (codes[i].endings, *ending) != NULL)))
        return codes[i].feature;
    }
  return TMAP_FEATURE_ROCK;
}

static gboolean
recognise_tsv (GBytes *bytes, const TmapReader *reader)
{
  int n_floors = 0, n_unknown = 0, n_empty = 0;
  Scan scan = start_scan (bytes);
  scan.end = scan.next + MIN (scan.end - scan.next, SAMPLE_BYTES);
  while (scan_cell (&scan))
    {
      n_floors += g_str_equal (scan.code, "F");
      n_empty += *scan.code == '\0' && scan.coming.x > 0;
      n_unknown += *scan.code != '\0' && look_up (scan.code) == TMAP_FEATURE_ROCK;
    }
  return n_floors > 4 * n_unknown && n_empty > 0 && tmap_reader_get_option (reader, "legend") == NULL;
}

static TmapMap *
read_tsv (const TmapFile *file, const TmapReader *reader, GError **error)
{
  TmapSize size = { 0 };
  for (Scan scan = start_scan (file->bytes); scan_cell (&scan);)
    size = (TmapSize){ MAX (size.width, scan.cell.x + 1), scan.cell.y + 1 };
  g_autoptr (TmapPlan) plan = tmap_plan_new (size.width, size.height, error);
  if (plan == NULL)
    return NULL;
  Scan unknown = { 0 };
  for (Scan scan = start_scan (file->bytes); scan_cell (&scan);)
    {
      if (*scan.code == '\0')
        continue;
      TmapFeature feature = look_up (scan.code);
      if (feature == TMAP_FEATURE_ROCK && *unknown.code == '\0')
        unknown = scan;
      tmap_plan_put (plan, scan.cell, feature != TMAP_FEATURE_ROCK ? feature : TMAP_FEATURE_FLOOR);
      tmap_plan_note (plan, scan.cell, feature == TMAP_FEATURE_SECRET_DOOR ? "Secret door" : NULL, NULL);
    }
  TmapMap *map = tmap_plan_make_map (plan, "donjon", NULL, reader, error);
  if (map != NULL && *unknown.code != '\0')
    tmap_map_warn (map, "row %d, column %d: '%s' is not one of donjon's codes, so it is drawn as floor",
                   unknown.cell.y + 1, unknown.cell.x + 1, unknown.code);
  return map;
}

const TmapFormat tmap_format_donjon_tsv = { .recognises = recognise_tsv, .read = read_tsv };
