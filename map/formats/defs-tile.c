#include "map/formats/defs-tile.h"

#include "map/cells.h"
#include "map/choice-table.h"

#define TILE "tile '%.80s'"

/* The format comes from JavaScript, whose numbers are whole up to here. */
#define LARGEST_NUMBER (G_GINT64_CONSTANT (1) << 53)

/* NULL for a field that is absent, null or the empty string. */
static const TmapJson *
get_field (const TmapJson *object, const char *key)
{
  const TmapJson *value = tmap_json_get (object, key);
  return tmap_json_is (value, TMAP_JSON_NULL)
                 || (tmap_json_is (value, TMAP_JSON_STRING) && *tmap_json_to_text (value) == '\0')
             ? NULL
             : value;
}

static void
ignore_field (const TmapDefsPlace *place, const char *key, const char *expected)
{
  tmap_map_warn (place->map, TILE ": '%s' is ignored: expected %s", place->label, key, expected);
}

static const char *
get_text (const TmapDefsPlace *place, const TmapJson *object, const char *key)
{
  const TmapJson *value = get_field (object, key);
  if (value != NULL && !tmap_json_is (value, TMAP_JSON_STRING))
    ignore_field (place, key, "a string");
  return tmap_json_to_text (value);
}

static gint64
get_number (const TmapDefsPlace *place, const TmapJson *object, const char *key, gint64 fallback)
{
  const TmapJson *value = get_field (object, key);
  if (tmap_json_is_number (value))
    return (gint64) CLAMP (tmap_json_to_real (value), (double) -LARGEST_NUMBER, (double) LARGEST_NUMBER);
  if (value != NULL)
    ignore_field (place, key, "a number");
  return fallback;
}

static int
get_int (const TmapDefsPlace *place, const TmapJson *object, const char *key, int fallback)
{
  gint64 number = get_number (place, object, key, fallback);
  return (int) CLAMP (number, G_MININT, G_MAXINT);
}

static gboolean
get_flag (const TmapDefsPlace *place, const TmapJson *object, const char *key, gboolean fallback)
{
  const TmapJson *value = get_field (object, key);
  if (tmap_json_is_boolean (value) || tmap_json_is_number (value))
    return tmap_json_is (value, TMAP_JSON_TRUE) || tmap_json_to_real (value) != 0;
  if (value != NULL)
    ignore_field (place, key, "true or false");
  return fallback;
}

static void
take_text (const TmapDefsPlace *place, const TmapJson *object, const char *key, char **field)
{
  const char *text = get_text (place, object, key);
  if (text == NULL)
    return;
  g_free (*field);
  *field = g_strdup (text);
}

static TmapStrip
read_strip (const TmapDefsPlace *place, const TmapJson *object, TmapStrip inherited)
{
  TmapStrip strip;
  strip.frames = get_int (place, object, "anim_frames", inherited.frames);
  strip.speed = get_number (place, object, "anim_speed", inherited.speed);
  strip.mode = get_int (place, object, "anim_mode", inherited.mode);
  strip.offset = get_number (place, object, "anim_offset", inherited.offset);
  return strip;
}

static gboolean
read_pattern_row (const char *row, int dy, TmapRule *rule)
{
  if (row == NULL || g_utf8_strlen (row, -1) != 3)
    return FALSE;
  for (int dx = -1; dx <= 1; dx++, row = g_utf8_next_char (row))
    {
      guint8 bit = tmap_direction_get_bit (dx, dy);
      if (*row == '#')
        rule->filled |= bit;
      else if (*row == '.')
        rule->empty |= bit;
      else if (*row != '?' && bit != 0)
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_pattern (const TmapJson *match, TmapRule *rule)
{
  gboolean is_good = tmap_json_count_items (match) == 3;
  for (int dy = -1; is_good && dy <= 1; dy++)
    is_good = read_pattern_row (tmap_json_to_text (tmap_json_get_item (match, dy + 1)), dy, rule);
  return is_good;
}

/* The list in "pics" if all of it is usable, else the one "pic", else NULL. */
static GArray *
read_rule_pics (const TmapDefsPlace *place, const TmapJson *object)
{
  const TmapJson *list = get_field (object, "pics");
  g_autoptr (GArray) pics = g_array_sized_new (FALSE, FALSE, sizeof (TmapPic), MAX (tmap_json_count_items (list), 1));
  TmapPic pic;
  while (tmap_sheet_index_read_pic (place->sheets, tmap_json_get_item (list, pics->len), place->base, &pic))
    g_array_append_val (pics, pic);
  if (pics->len > 0 && pics->len == tmap_json_count_items (list))
    return g_steal_pointer (&pics);

  if (!tmap_sheet_index_read_pic (place->sheets, get_field (object, "pic"), place->base, &pic))
    return NULL;
  if (list != NULL)
    ignore_field (place, "pics", "a list of one or more [sheet, x, y]");
  g_array_set_size (pics, 0);
  g_array_append_val (pics, pic);
  return g_steal_pointer (&pics);
}

/* Returns what is wrong with the rule, or NULL. */
static const char *
read_rule (const TmapDefsPlace *place, const TmapJson *object, TmapStrip inherited, TmapRule *rule)
{
  if (!tmap_json_is (object, TMAP_JSON_OBJECT))
    return "expected an object";
  if (!read_pattern (get_field (object, "match"), rule))
    return "expected 'match' to be three strings of three characters, each #, . or ?";
  const TmapJson *transform = get_field (object, "transform");
  if (transform != NULL
      && !(tmap_json_is (transform, TMAP_JSON_STRING)
           && tmap_transform_parse (tmap_json_to_text (transform), &rule->transform)))
    return "expected 'transform' to be fixed, rotated, mirror_x, mirror_y, mirror_xy or rotated_mirror";
  rule->pics = read_rule_pics (place, object);
  if (rule->pics == NULL)
    return "expected a 'pic' [sheet, x, y], or a list of them in 'pics'";
  rule->strip = read_strip (place, object, inherited);
  return NULL;
}

static void
read_rules (const TmapDefsPlace *place, const TmapJson *definition, TmapTile *tile)
{
  const char *outside = get_text (place, definition, "rules_outside");
  if (outside != NULL)
    tile->rules_outside_filled = g_str_equal (outside, "filled");
  if (outside != NULL && !tile->rules_outside_filled && !g_str_equal (outside, "empty"))
    ignore_field (place, "rules_outside", "empty or filled");

  const TmapJson *list = get_field (definition, "rules");
  if (tmap_json_is (list, TMAP_JSON_ARRAY))
    g_clear_pointer (&tile->rules, g_array_unref);
  else if (list != NULL)
    ignore_field (place, "rules", "a list");
  for (guint i = 0; i < tmap_json_count_items (list); i++)
    {
      TmapRule rule = { .position = i + 1 };
      const char *fault = read_rule (place, tmap_json_get_item (list, i), tile->strip, &rule);
      if (fault != NULL)
        {
          tmap_map_warn (place->map, TILE ": rule %u is skipped: %s", place->label, rule.position, fault);
          continue;
        }
      if (tile->rules == NULL)
        tile->rules = tmap_rules_new ();
      g_array_append_val (tile->rules, rule);
    }
  /* Animation looks through a tile's rules at every tick, so a huge list must not stay huge. */
  if (tile->rules != NULL && tile->rules->len > TMAP_N_MASKS)
    tile->rules = tmap_rules_keep_reachable (tile->rules);
}

static void
read_joining (const TmapDefsPlace *place, const TmapJson *definition, TmapTile *tile)
{
  tile->autotile_layout = get_int (place, definition, "autotile_layout", tile->autotile_layout);
  take_text (place, definition, "name", &tile->name);
  take_text (place, definition, "autotile_class", &tile->autotile_class);
  take_text (place, definition, "autotile_class_edge", &tile->autotile_class_edge);
  read_rules (place, definition, tile);
}

static void
read_walking (const TmapDefsPlace *place, const TmapJson *definition, TmapTile *tile)
{
  tile->density = get_flag (place, definition, "density", tile->density);
  tile->walls = (guint8) get_number (place, definition, "walls", tile->walls);
  const char *type = get_text (place, definition, "type");
  if (g_strcmp0 (type, "sign") == 0)
    take_text (place, definition, "message", &tile->sign);
  else if (type != NULL)
    tmap_facts_add (&tile->properties, "type", "%s", type);
}

/* What palettes and sketches use. A Town map has neither, and should download no sheet for them. */
static void
read_editing (const TmapDefsPlace *place, const TmapJson *definition, TmapTile *tile)
{
  const TmapJson *menu_pic = get_field (definition, "menu_pic");
  if (menu_pic != NULL && !tmap_sheet_index_read_pic (place->sheets, menu_pic, place->base, &tile->menu_pic))
    ignore_field (place, "menu_pic", "[sheet, x, y]");
  take_text (place, definition, "legend", &tile->legend);
  int ground = get_int (place, definition, "ground", tile->ground);
  tile->ground = ground >= 0 && ground < (int) TMAP_ID_MASK ? ground : -1;
}

/* A layout, rules and an animation only suit the picture that they were written for. */
static void
start_look (TmapTile *tile, TmapPic pic)
{
  tile->pic = pic;
  tile->menu_pic = (TmapPic){ 0 };
  tile->strip = (TmapStrip){ .frames = 1, .speed = 1 };
  tile->autotile_layout = 0;
  tile->rules_outside_filled = FALSE;
  g_clear_pointer (&tile->rules, g_array_unref);
}

TmapTile *
tmap_defs_read_tile (const TmapDefsPlace *place, const TmapJson *definition, TmapTileset *tileset, guint32 number)
{
  if (!tmap_json_is (definition, TMAP_JSON_OBJECT))
    {
      tmap_map_warn (place->map, TILE ": its definition is skipped: expected an object", place->label);
      return NULL;
    }
  TmapPic pic = { TMAP_PIC_NUMBER, tileset->sheet, (int) number, 0 };
  const TmapJson *given = get_field (definition, "pic");
  if ((given != NULL || !place->is_for_tag) && !tmap_sheet_index_read_pic (place->sheets, given, place->base, &pic))
    {
      tmap_map_warn (place->map, TILE ": its definition is skipped: expected 'pic' to be [sheet, x, y]", place->label);
      return NULL;
    }
  TmapTile *tile = tmap_tileset_ensure_tile (tileset, number);
  if (given != NULL || tile->pic.kind == TMAP_PIC_NONE)
    start_look (tile, pic);
  tile->strip = read_strip (place, definition, tile->strip);
  read_joining (place, definition, tile);
  read_walking (place, definition, tile);
  tile->is_object = get_flag (place, definition, "obj", tile->is_object);
  tile->is_over = get_flag (place, definition, "over", tile->is_over);
  if (place->is_for_tag)
    read_editing (place, definition, tile);
  return tile;
}
