#include "map/formats/dungeon/donjon.h"

#include "base/error.h"
#include "base/limits.h"
#include "map/formats/dungeon/plan.h"
#include "map/formats/dungeon/values.h"

#include <math.h>
#include <string.h>

/* The first that a cell has says what it is. The file names the bits; these are their usual values. */
static const struct
{
  const char *name;
  guint32 bit;
  TmapFeature feature;
  const char *label;
} flags[] = {
  { "secret", 0x100000, TMAP_FEATURE_SECRET_DOOR, "Secret door" },
  { "trapped", 0x80000, TMAP_FEATURE_DOOR, "Trapped" },
  { "locked", 0x40000, TMAP_FEATURE_DOOR, "Locked" },
  { "door", 0x20000, TMAP_FEATURE_DOOR },
  { "portcullis", 0x200000, TMAP_FEATURE_PORTCULLIS },
  { "stair_down", 0x400000, TMAP_FEATURE_STAIRS_DOWN },
  { "stair_up", 0x800000, TMAP_FEATURE_STAIRS_UP },
  { "arch", 0x10000, TMAP_FEATURE_FLOOR },
  { "room", 0x2, TMAP_FEATURE_FLOOR },
  { "corridor", 0x4, TMAP_FEATURE_FLOOR },
};

/* A label in the top byte makes some writers give a negative number. */
static gboolean
get_bits (const TmapJson *value, guint32 *bits)
{
  const char *text = tmap_json_to_text (value);
  char *end = NULL;
  double number = text != NULL ? g_ascii_strtod (text, &end) : tmap_json_to_real (value);
  gboolean is_number = text != NULL ? end != text && *end == '\0' : tmap_json_is_number (value);
  if (!is_number || number != floor (number) || number < G_MININT32 || number > G_MAXUINT32)
    return FALSE;
  *bits = (guint32) (gint64) number;
  return TRUE;
}

static TmapPlan *
read_cells (const TmapJson *root, GError **error)
{
  const TmapJson *rows = tmap_json_get (root, "cells");
  gsize width = 0;
  for (gsize y = 0; y < tmap_json_count_items (rows); y++)
    {
      if (!tmap_json_is (tmap_json_get_item (rows, y), TMAP_JSON_ARRAY))
        return tmap_fail_null (error, TMAP_ERROR_INVALID, "row %zu of \"cells\" is not a list of numbers", y + 1);
      width = MAX (width, tmap_json_count_items (tmap_json_get_item (rows, y)));
    }
  guint32 bits[G_N_ELEMENTS (flags)];
  for (gsize i = 0; i < G_N_ELEMENTS (flags); i++)
    if (!get_bits (tmap_json_get (tmap_json_get (root, "cell_bit"), flags[i].name), &bits[i]))
      bits[i] = flags[i].bit;

  g_autoptr (TmapPlan) plan = tmap_plan_new ((gint64) width, (gint64) tmap_json_count_items (rows), error);
  for (gsize y = 0; plan != NULL && y < tmap_json_count_items (rows); y++)
    for (gsize x = 0; x < tmap_json_count_items (tmap_json_get_item (rows, y)); x++)
      {
        guint32 value = 0;
        if (!get_bits (tmap_json_get_item (tmap_json_get_item (rows, y), x), &value))
          return tmap_fail_null (error, TMAP_ERROR_INVALID,
                                 "row %zu, column %zu of \"cells\" is not a whole number of 32 bits", y + 1, x + 1);
        gsize i = 0;
        while (i < G_N_ELEMENTS (flags) && (value & bits[i]) == 0)
          i++;
        if (i == G_N_ELEMENTS (flags))
          continue;
        tmap_plan_put (plan, (TmapCell){ (int) x, (int) y }, flags[i].feature);
        tmap_plan_note (plan, (TmapCell){ (int) x, (int) y }, flags[i].label, NULL);
      }
  return g_steal_pointer (&plan);
}

/* Prose */

/* Appends every string in @value. The generator puts "--" between paragraphs. */
static void
gather_text (const TmapJson *value, GString *text)
{
  const char *string = tmap_json_to_text (value), *name = NULL;
  if (string != NULL && *string != '\0' && !g_str_equal (string, "--") && text->len < TMAP_MAX_DUNGEON_NOTE_CHARS)
    g_string_append_printf (text, "%s%s", text->len > 0 ? ". " : "", string);
  for (gsize i = 0; i < tmap_json_count_items (value); i++)
    gather_text (tmap_json_get_item (value, i), text);
  const TmapJson *member = NULL;
  TMAP_JSON_FOREACH (value, name, member)
    gather_text (member, text);
}

static void
read_doors (TmapPlan *plan, const TmapJson *sides, int bleed)
{
  const char *side = NULL;
  const TmapJson *list = NULL;
  TMAP_JSON_FOREACH (sides, side, list)
    for (gsize i = 0; i < tmap_json_count_items (list); i++)
      {
        const TmapJson *door = tmap_json_get_item (list, i);
        g_autoptr (GString) text = g_string_new (NULL);
        gather_text (tmap_json_get (door, "desc"), text);
        gather_text (tmap_json_get (door, "secret"), text);
        gather_text (tmap_json_get (door, "trap"), text);
        TmapCell cell = { 0 };
        if (text->len > 0 && tmap_value_get_cell (door, "col", "row", &cell))
          tmap_plan_note (plan, (TmapCell){ cell.x + bleed, cell.y + bleed }, NULL, text->str);
      }
}

/* A cavern's room is no rectangle, so the middle of its bounds may be rock. */
static TmapCell
find_floor_near (const TmapPlan *plan, TmapCell middle)
{
  for (int reach = 0; reach < 8; reach++)
    for (int y = middle.y - reach; y <= middle.y + reach; y++)
      for (int x = middle.x - reach; x <= middle.x + reach; x++)
        if (tmap_plan_get (plan, (TmapCell){ x, y }) == TMAP_FEATURE_FLOOR)
          return (TmapCell){ x, y };
  return middle;
}

static void
read_room (TmapPlan *plan, const TmapJson *room, int bleed)
{
  read_doors (plan, tmap_json_get (room, "doors"), bleed);
  TmapCell first = { 0 }, last = { 0 };
  double id = 0;
  if (!tmap_value_get_cell (room, "west", "north", &first) || !tmap_value_get_cell (room, "east", "south", &last)
      || !tmap_value_get_number (tmap_json_get (room, "id"), &id))
    return;
  const TmapJson *contents = tmap_json_get (room, "contents");
  const char *summary = tmap_value_get_text (contents, "summary");
  g_autofree char *label = summary == NULL || g_str_equal (summary, "Empty")
                               ? g_strdup_printf ("%d", (int) id)
                               : g_strdup_printf ("%d: %s", (int) id, summary);
  g_autoptr (GString) detail = g_string_new (NULL);
  g_string_printf (detail, "Room %d", (int) id);
  const TmapJson *prose = tmap_json_get (contents, "detail");
  gather_text (prose != NULL ? prose : tmap_json_get (contents, "summary"), detail);
  TmapCell middle = { (first.x + last.x) / 2 + bleed, (first.y + last.y) / 2 + bleed };
  tmap_plan_note (plan, find_floor_near (plan, middle), label, detail->str);
}

/* No field tells a trap from a chandelier, but the rules of every edition word them alike. */
static gboolean
is_trap (const char *text)
{
  return text != NULL
         && g_regex_match_simple ("\\btrap\\b|\\bto disable\\b|\\bdisable DC\\b", text, G_REGEX_CASELESS, 0);
}

static void
read_corridors (TmapPlan *plan, const TmapJson *features)
{
  const char *letter = NULL;
  const TmapJson *feature = NULL;
  int n_read = 0;
  TMAP_JSON_FOREACH (features, letter, feature)
    {
      const char *summary = tmap_value_get_text (feature, "summary"), *detail = tmap_value_get_text (feature, "detail");
      const TmapJson *marks = tmap_json_get (feature, "marks");
      gboolean has_trap = n_read < TMAP_MAX_DUNGEON_NOTES && (is_trap (summary) || is_trap (detail));
      TmapCell cell = { 0 };
      for (gsize i = 0; i < tmap_json_count_items (marks) && n_read <= TMAP_MAX_DUNGEON_NOTES; i++, n_read++)
        if (tmap_value_get_cell (tmap_json_get_item (marks, i), "col", "row", &cell))
          {
            tmap_plan_note (plan, cell, summary, detail);
            if (has_trap)
              tmap_plan_put (plan, cell, TMAP_FEATURE_TRAP);
          }
      n_read++;
    }
}

static void
read_prose (TmapPlan *plan, const TmapJson *root)
{
  double bleed = 0;
  tmap_value_get_number (tmap_json_get (tmap_json_get (root, "settings"), "bleed"), &bleed);
  const TmapJson *rooms = tmap_json_get (root, "rooms");
  for (gsize i = 0; i < MIN (tmap_json_count_items (rooms), TMAP_MAX_DUNGEON_NOTES + 2); i++)
    read_room (plan, tmap_json_get_item (rooms, i), (int) bleed);
  read_corridors (plan, tmap_json_get (root, "corridor_features"));

  const char *name = NULL;
  const TmapJson *value = NULL;
  TMAP_JSON_FOREACH (tmap_json_get (root, "details"), name, value)
    {
      g_autofree char *heading = g_strdup (name);
      *heading = g_ascii_toupper (*heading);
      tmap_plan_tell (plan, heading, tmap_json_to_text (value));
    }
  TMAP_JSON_FOREACH (tmap_json_get (root, "wandering_monsters"), name, value)
    {
      g_autofree char *heading = g_strconcat ("Wandering ", name, NULL);
      tmap_plan_tell (plan, heading, tmap_json_to_text (value));
    }
}

static TmapMap *
read_donjon (const TmapFile *file, const TmapReader *reader, GError **error)
{
  g_autoptr (TmapJson) root = tmap_value_parse (file->bytes, error);
  g_autoptr (TmapPlan) plan = root != NULL ? read_cells (root, error) : NULL;
  if (plan == NULL)
    return NULL;
  const TmapJson *settings = tmap_json_get (root, "settings");
  if (g_strcmp0 (tmap_value_get_text (settings, "dungeon_layout"), "Cavernous") == 0)
    tmap_plan_make_cave (plan);
  read_prose (plan, root);
  return tmap_plan_make_map (plan, "donjon", tmap_value_get_text (settings, "name"), reader, error);
}

static gboolean
recognise_donjon (GBytes *bytes, const TmapReader *reader)
{
  return tmap_json_find_member (bytes, "cell_bit") && tmap_json_find_member (bytes, "cells");
}

const TmapFormat tmap_format_donjon = { .recognises = recognise_donjon, .read = read_donjon };
