#include "map/formats/growtopia/words.h"

#include "base/text.h"
#include "map/cell-name.h"
#include "map/formats/growtopia/palette.h"
#include "map/tileset.h"

#include <string.h>

/* A real world has far fewer of any of these; a damaged or hostile one must not flood a window. */
#define MAX_LISTED_NUMBERS 100
#define MAX_LISTED_DROPS 20
#define MAX_LISTED_TILES 10000

typedef struct
{
  guint bit;
  const char *words;
} Flag;

static const Flag tile_flags[] = {
  { TMAP_RECORD_LOCKED, "in a locked area" },
  { 0x0004, "spliced" },
  { 0x0008, "will drop seeds" },
  { 0x0010, "growing" },
  { TMAP_RECORD_FLIPPED, "flipped" },
  { 0x0040, "open or on" },
  { 0x0080, "public" },
  { 0x0100, "background on" },
  { 0x0200, "silenced" },
  { TMAP_RECORD_WATER, "water" },
  { 0x0800, "glue" },
  { TMAP_RECORD_FIRE, "fire" },
  { 0 },
};

static const Flag lock_flags[] = {
  { 0x01, "ignores empty air" },
  { 0x10, "music off" },
  { 0x20, "notes hidden" },
  { 0x80, "rainbow trail or builders only" },
  { 0 },
};

char *
tmap_world_clean_label (const guint8 *bytes, gsize length)
{
  g_autoptr (GString) plain = g_string_sized_new (length);
  for (gsize i = 0; i < length; i++)
    {
      const char *next = (const char *) bytes + i + 1;
      if (bytes[i] == '`' && i + 1 < length)
        i += g_unichar_validate (g_utf8_get_char_validated (next, (gssize) (length - i - 1)))
                 ? g_utf8_next_char (next) - next
                 : 1;
      else if (bytes[i] != '`' && bytes[i] != '\0')
        g_string_append_c (plain, (char) bytes[i]);
    }
  return tmap_text_clean (plain->str, 0);
}

/* Makes room in @list for one more item. */
static GString *
next_item (GString *list)
{
  return g_string_append (list, list->len > 0 ? ", " : "");
}

static void
add_unless_empty (GPtrArray **facts, const char *name, const char *words)
{
  if (*words != '\0')
    tmap_facts_add (facts, name, "%s", words);
}

/* Returns the bits that have no words. */
static guint
list_flags (GString *list, const Flag *known, guint flags)
{
  for (; known->bit != 0; flags &= ~known->bit, known++)
    if (flags & known->bit)
      g_string_append (next_item (list), known->words);
  return flags;
}

static char *
dup_item_name (guint item)
{
  const char *name = tmap_palette_get_item (item).name;
  return name != NULL ? g_strdup_printf ("item %u (%s)", item, name) : g_strdup_printf ("item %u", item);
}

static char *
dup_duration (gint64 seconds)
{
  static const struct
  {
    const char *name;
    int seconds;
  } units[] = { { "d", 86400 }, { "h", 3600 }, { "min", 60 }, { "s", 1 } };
  GString *words = g_string_new (seconds == 0 ? "0 s" : "");
  for (guint i = 0; i < G_N_ELEMENTS (units); seconds %= units[i++].seconds)
    if (seconds >= units[i].seconds)
      g_string_append_printf (words, "%s%d %s", words->len > 0 ? " " : "", (int) (seconds / units[i].seconds),
                              units[i].name);
  return g_string_free (words, FALSE);
}

static gint64
get_number (const TmapExtra *extra, const char *name)
{
  const TmapExtraValue *value = tmap_extra_find (extra, name);
  return value != NULL ? tmap_extra_value_get_number (value, 0) : 0;
}

/* Negative entries are left out: in a lock's list they are its tempo. */
static char *
dup_numbers (const TmapExtraValue *value, guint *n_numbers)
{
  GString *list = g_string_new (NULL);
  *n_numbers = 0;
  for (guint32 i = 0; i < value->n_items; i++)
    {
      gint64 number = tmap_extra_value_get_number (value, i);
      if ((number >= 0 || !value->is_list) && ++*n_numbers <= MAX_LISTED_NUMBERS)
        g_string_append_printf (next_item (list), "%" G_GINT64_FORMAT, number);
    }
  if (*n_numbers > MAX_LISTED_NUMBERS)
    g_string_append (next_item (list), "…");
  return g_string_free (list, FALSE);
}

static char *
dup_people (const TmapExtraValue *value, gboolean with_ids)
{
  guint n_people = 0;
  g_autofree char *ids = dup_numbers (value, &n_people);
  if (!value->is_list)
    return with_ids ? g_strdup_printf ("user %s", ids) : g_strdup ("");
  if (n_people == 0)
    return g_strdup ("nobody else");
  const char *noun = n_people == 1 ? "person" : "people";
  return with_ids ? g_strdup_printf ("%u %s (%s)", n_people, noun, ids) : g_strdup_printf ("%u %s", n_people, noun);
}

/* The words for @value, which are empty if it tells a person nothing. */
static char *
dup_value (const TmapExtraValue *value, gboolean with_ids)
{
  guint n_numbers = 0;
  if (value->kind == TMAP_ITEM_TEXT)
    return tmap_world_clean_label (value->data, value->n_items);
  if (value->is_user)
    return dup_people (value, with_ids);
  /* The fields with a one-letter name have no known meaning. */
  if (!tmap_extra_value_is_numeric (value) || strlen (value->name) == 1 || g_str_equal (value->name, "marker"))
    return g_strdup ("");
  if (g_str_equal (value->name, "age"))
    return dup_duration (tmap_extra_value_get_number (value, 0));
  return dup_numbers (value, &n_numbers);
}

static void
describe_field (const TmapExtra *extra, const char *field, const char *name, gboolean with_ids, GPtrArray **facts)
{
  const TmapExtraValue *value = tmap_extra_find (extra, field);
  g_autofree char *words = value != NULL ? dup_value (value, with_ids) : g_strdup ("");
  add_unless_empty (facts, name, words);
}

static gint64
find_tempo (const TmapExtra *lock)
{
  const TmapExtraValue *access = tmap_extra_find (lock, "access");
  gint64 tempo = -get_number (lock, "tempo");
  for (guint32 i = 0; tempo <= 0 && i < access->n_items; i++)
    tempo = -tmap_extra_value_get_number (access, i);
  return MAX (tempo, 0);
}

static void
describe_lock (const TmapExtra *lock, gboolean with_ids, GPtrArray **facts)
{
  g_autoptr (GString) settings = g_string_new (NULL);
  guint others = list_flags (settings, lock_flags, (guint) get_number (lock, "flags"));
  if (others != 0)
    g_string_append_printf (next_item (settings), "flags 0x%02x", others);
  add_unless_empty (facts, "settings", settings->str);
  describe_field (lock, "owner", "owner", with_ids, facts);
  describe_field (lock, "access", "access", with_ids, facts);
  if (find_tempo (lock) > 0)
    tmap_facts_add (facts, "tempo", "%" G_GINT64_FORMAT, find_tempo (lock));
  if (get_number (lock, "min_level") > 1)
    describe_field (lock, "min_level", "minimum level", with_ids, facts);
  if (get_number (lock, "timer") > 0)
    describe_field (lock, "timer", "timer", with_ids, facts);
  describe_field (lock, "guild_level", "guild level", with_ids, facts);
}

static void
describe_extra (const TmapExtra *extra, gboolean with_ids, GPtrArray **facts)
{
  tmap_facts_add (facts, "kind", "%s", tmap_extra_get_type_name (extra->type));
  if (extra->type == TMAP_EXTRA_LOCK)
    {
      describe_lock (extra, with_ids, facts);
      return;
    }
  for (guint i = 0; i < extra->n_values; i++)
    {
      const char *field = extra->values[i].name;
      g_autofree char *name = g_strdelimit (g_strdup (field), "_", ' ');
      if (!g_str_equal (field, "flags"))
        describe_field (extra, field, name, with_ids, facts);
      else if (get_number (extra, field) != 0)
        tmap_facts_add (facts, "settings", "flags 0x%02x", (guint) get_number (extra, field));
    }
}

static void
describe_item (const char *name, guint item, GPtrArray **facts)
{
  g_autofree char *words = item != 0 ? dup_item_name (item) : g_strdup ("empty");
  tmap_facts_add (facts, name, "%s", words);
}

static void
describe_link (const TmapWorld *world, const char *name, guint index, GPtrArray **facts)
{
  if (index >= (gint64) world->size.width * world->size.height)
    {
      tmap_facts_add (facts, name, "tile %u, outside the world", index);
      return;
    }
  g_autofree char *place = tmap_cell_dup_name (tmap_world_get_cell (world, index));
  tmap_facts_add (facts, name, "%s", place);
}

static void
describe_drops (const TmapWorld *world, TmapCell cell, GPtrArray **facts)
{
  guint n_drops = 0;
  const TmapDrop *drops = tmap_world_get_drops (world, cell, &n_drops);
  for (guint i = 0; i < MIN (n_drops, MAX_LISTED_DROPS); i++)
    {
      g_autofree char *item = dup_item_name (drops[i].item);
      tmap_facts_add (facts, "drop", "%u of %s", drops[i].count, item);
    }
  if (n_drops > MAX_LISTED_DROPS)
    tmap_facts_add (facts, "drop", "and %u more", n_drops - MAX_LISTED_DROPS);
}

void
tmap_world_describe_cell (const TmapWorld *world, TmapCell cell, gboolean with_ids, GPtrArray **facts)
{
  const TmapWorldRecord *record = tmap_world_get_record (world, cell);
  if (record == NULL)
    {
      tmap_facts_add (facts, "missing", "%s",
                      world->has_lost_tiles ? world->fault : "the stream ends before this tile");
      return;
    }
  describe_item ("foreground", record->fg, facts);
  describe_item ("background", record->bg, facts);
  g_autoptr (GString) flags = g_string_new (NULL);
  list_flags (flags, tile_flags, record->flags);
  add_unless_empty (facts, "flags", flags->str);
  if (record->flags >> TMAP_RECORD_PAINT_SHIFT != 0)
    tmap_facts_add (facts, "paint", "%s", tmap_palette_get_paint (record->flags >> TMAP_RECORD_PAINT_SHIFT).name);
  if (record->flags & TMAP_RECORD_LOCKED)
    describe_link (world, "locked from", record->lock, facts);
  if (record->parent != record->lock)
    describe_link (world, "parent", record->parent, facts);
  TmapExtra extra;
  if (tmap_world_get_extra (world, record, &extra))
    describe_extra (&extra, with_ids, facts);
  describe_drops (world, cell, facts);
}

static char *
sum_up_lock (const TmapWorldRecord *record, const TmapExtra *lock, gboolean with_ids)
{
  g_autoptr (GPtrArray) facts = NULL;
  describe_lock (lock, with_ids, &facts);
  GString *words = g_string_new (NULL);
  g_string_printf (words, "item %u", record->fg);
  for (guint i = 0; i < facts->len; i++)
    {
      const TmapFact *fact = g_ptr_array_index (facts, i);
      g_string_append_printf (words, "; %s: %s", fact->name, fact->value);
    }
  return g_string_free (words, FALSE);
}

static char *
dup_first_label (const TmapExtra *extra)
{
  return tmap_world_clean_label (extra->values[0].data, extra->values[0].n_items);
}

static void
list_tiles (const TmapWorld *world, TmapExtraType type, gboolean with_ids, GPtrArray **facts)
{
  guint n_found = 0;
  for (guint i = 0; i < world->records->len; i++)
    {
      const TmapWorldRecord *record = &g_array_index (world->records, TmapWorldRecord, i);
      TmapExtra extra;
      if (record->extra_type != type || ++n_found > MAX_LISTED_TILES || !tmap_world_get_extra (world, record, &extra))
        continue;
      g_autofree char *place = tmap_cell_dup_name (tmap_world_get_cell (world, i));
      g_autofree char *name = g_strdup_printf ("%s at %s", tmap_extra_get_type_name (type), place);
      g_autofree char *words =
          type == TMAP_EXTRA_LOCK ? sum_up_lock (record, &extra, with_ids) : dup_first_label (&extra);
      add_unless_empty (facts, name, words);
    }
  if (n_found > MAX_LISTED_TILES)
    tmap_facts_add (facts, tmap_extra_get_type_name (type), "%u more are not listed", n_found - MAX_LISTED_TILES);
}

void
tmap_world_describe (const TmapWorld *world, gboolean with_ids, GPtrArray **facts)
{
  static const char *const containers[] = {
    [TMAP_CONTAINER_WORLD] = "",
    [TMAP_CONTAINER_PACKET] = " (a saved packet)",
    [TMAP_CONTAINER_BARE] = " (assumed: a bare tile stream has none)",
  };
  static const TmapExtraType listed[] = { TMAP_EXTRA_LOCK, TMAP_EXTRA_DOOR, TMAP_EXTRA_SIGN, TMAP_EXTRA_MAILBOX,
                                          TMAP_EXTRA_BULLETIN };
  tmap_facts_add (facts, "version", "%u%s", world->version, containers[world->container]);
  if (world->is_whole)
    tmap_facts_add (facts, "weather", "%u (base %u)", world->current_weather, world->base_weather);
  if (world->is_whole || world->drops->len > 0)
    tmap_facts_add (facts, "drops", "%u", world->drops->len);
  guint n_locks = 0;
  for (guint i = 0; i < world->records->len; i++)
    n_locks += g_array_index (world->records, TmapWorldRecord, i).extra_type == TMAP_EXTRA_LOCK;
  tmap_facts_add (facts, "locks", "%u", n_locks);
  for (guint i = 0; i < G_N_ELEMENTS (listed); i++)
    list_tiles (world, listed[i], with_ids, facts);
}
