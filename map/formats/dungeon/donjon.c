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
get_bits (const json_t *value, guint32 *bits)
{
  const char *text = json_string_value (value);
  char *end = NULL;
  double number = text != NULL ? g_ascii_strtod (text, &end) : json_number_value (value);
  gboolean is_number = text != NULL ? end != text && *end == '\0' : json_is_number (value);
  if (!is_number || number != floor (number) || number < G_MININT32 || number > G_MAXUINT32)
    return FALSE;
  *bits = (guint32) (gint64) number;
  return TRUE;
}

static TmapPlan *
read_cells (const json_t *root, GError **error)
{
  const json_t *rows = json_object_get (root, "cells");
  gsize width = 0;
  for (gsize y = 0; y < json_array_size (rows); y++)
    {
      if (!json_is_array (json_array_get (rows, y)))
        return tmap_fail_null (error, TMAP_ERROR_INVALID, "row %zu of \"cells\" is not a list of numbers", y + 1);
      width = MAX (width, json_array_size (json_array_get (rows, y)));
    }
  guint32 bits[G_N_ELEMENTS (flags)];
  for (gsize i = 0; i < G_N_ELEMENTS (flags); i++)
    if (!get_bits (json_object_get (json_object_get (root, "cell_bit"), flags[i].name), &bits[i]))
      bits[i] = flags[i].bit;

  g_autoptr (TmapPlan) plan = tmap_plan_new ((gint64) width, (gint64) json_array_size (rows), error);
  for (gsize y = 0; plan != NULL && y < json_array_size (rows); y++)
    for (gsize x = 0; x < json_array_size (json_array_get (rows, y)); x++)
      {
        guint32 value = 0;
        if (!get_bits (json_array_get (json_array_get (rows, y), x), &value))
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
gather_text (json_t *value, GString *text)
{
  const char *string = json_string_value (value), *name = NULL;
  if (string != NULL && *string != '\0' && !g_str_equal (string, "--") && text->len < TMAP_MAX_DUNGEON_NOTE_CHARS)
    g_string_append_printf (text, "%s%s", text->len > 0 ? ". " : "", string);
  for (gsize i = 0; i < json_array_size (value); i++)
    gather_text (json_array_get (value, i), text);
  json_t *member = NULL;
  json_object_foreach (value, name, member)
    gather_text (member, text);
}

static void
read_doors (TmapPlan *plan, json_t *sides, int bleed)
{
  const char *side = NULL;
  json_t *list = NULL;
  json_object_foreach (sides, side, list)
    for (gsize i = 0; i < json_array_size (list); i++)
      {
        json_t *door = json_array_get (list, i);
        g_autoptr (GString) text = g_string_new (NULL);
        gather_text (json_object_get (door, "desc"), text);
        gather_text (json_object_get (door, "secret"), text);
        gather_text (json_object_get (door, "trap"), text);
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
read_room (TmapPlan *plan, json_t *room, int bleed)
{
  read_doors (plan, json_object_get (room, "doors"), bleed);
  TmapCell first = { 0 }, last = { 0 };
  double id = 0;
  if (!tmap_value_get_cell (room, "west", "north", &first) || !tmap_value_get_cell (room, "east", "south", &last)
      || !tmap_value_get_number (json_object_get (room, "id"), &id))
    return;
  json_t *contents = json_object_get (room, "contents");
  const char *summary = tmap_value_get_text (contents, "summary");
  g_autofree char *label = summary == NULL || g_str_equal (summary, "Empty")
                               ? g_strdup_printf ("%d", (int) id)
                               : g_strdup_printf ("%d: %s", (int) id, summary);
  g_autoptr (GString) detail = g_string_new (NULL);
  g_string_printf (detail, "Room %d", (int) id);
  json_t *prose = json_object_get (contents, "detail");
  gather_text (prose != NULL ? prose : json_object_get (contents, "summary"), detail);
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
read_corridors (TmapPlan *plan, json_t *features)
{
  const char *letter = NULL;
  json_t *feature = NULL;
  int n_read = 0;
  json_object_foreach (features, letter, feature)
    {
      const char *summary = tmap_value_get_text (feature, "summary"), *detail = tmap_value_get_text (feature, "detail");
      const json_t *marks = json_object_get (feature, "marks");
      gboolean has_trap = n_read < TMAP_MAX_DUNGEON_NOTES && (is_trap (summary) || is_trap (detail));
      TmapCell cell = { 0 };
      for (gsize i = 0; i < json_array_size (marks) && n_read <= TMAP_MAX_DUNGEON_NOTES; i++, n_read++)
        if (tmap_value_get_cell (json_array_get (marks, i), "col", "row", &cell))
          {
            tmap_plan_note (plan, cell, summary, detail);
            if (has_trap)
              tmap_plan_put (plan, cell, TMAP_FEATURE_TRAP);
          }
      n_read++;
    }
}

static void
read_prose (TmapPlan *plan, json_t *root)
{
  double bleed = 0;
  tmap_value_get_number (json_object_get (json_object_get (root, "settings"), "bleed"), &bleed);
  const json_t *rooms = json_object_get (root, "rooms");
  for (gsize i = 0; i < MIN (json_array_size (rooms), TMAP_MAX_DUNGEON_NOTES + 2); i++)
    read_room (plan, json_array_get (rooms, i), (int) bleed);
  read_corridors (plan, json_object_get (root, "corridor_features"));

  const char *name = NULL;
  json_t *value = NULL;
  json_object_foreach (json_object_get (root, "details"), name, value)
    {
      g_autofree char *heading = g_strdup (name);
      *heading = g_ascii_toupper (*heading);
      tmap_plan_tell (plan, heading, json_string_value (value));
    }
  json_object_foreach (json_object_get (root, "wandering_monsters"), name, value)
    {
      g_autofree char *heading = g_strconcat ("Wandering ", name, NULL);
      tmap_plan_tell (plan, heading, json_string_value (value));
    }
}

static TmapMap *
read_donjon (const TmapFile *file, const TmapReader *reader, GError **error)
{
  g_autoptr (json_t) root = tmap_value_parse (file->bytes, error);
  g_autoptr (TmapPlan) plan = root != NULL ? read_cells (root, error) : NULL;
  if (plan == NULL)
    return NULL;
  const json_t *settings = json_object_get (root, "settings");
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
