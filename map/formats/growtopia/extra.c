#include "map/formats/growtopia/extra.h"

#include <string.h>

/* The items that change a layout. */
#define COUNTRY_FLAG 3394
#define GUILD_LOCK 5814
#define HULL_ITEM 6546
#define CROWN 12958

typedef struct
{
  TmapCursor *cursor;
  guint item, version;
  TmapExtra *extra; /* the fields so far */
} Reading;

typedef enum
{
  COUNT_ONE,
  COUNT_FIXED,
  COUNT_IN_U16, /* just before the items */
  COUNT_IN_U32,
  COUNT_IN_N, /* the earlier field "n" */
} Count;

typedef struct
{
  const char *name;
  gboolean (*when) (const Reading *reading); /* whether it is there; NULL for always */
  TmapItemKind kind;
  Count count;
  guint8 n_fixed;
  guint8 since; /* the first version that has it */
  gboolean is_user;
  gboolean is_last; /* a short form: if it is there, the type's other fields are not */
} Field;

typedef struct
{
  const char *name;
  const Field *fields; /* ending in one without a name; NULL for none */
} Type;

static gint64
get_earlier (const Reading *reading, const char *name)
{
  const TmapExtraValue *value = tmap_extra_find (reading->extra, name);
  return value != NULL ? tmap_extra_value_get_number (value, 0) : 0;
}

static gboolean
next_is_negative (const Reading *reading)
{
  return tmap_cursor_peek (*reading->cursor) > G_MAXINT32;
}

static gboolean
next_is_minus_one (const Reading *reading)
{
  return tmap_cursor_peek (*reading->cursor) == G_MAXUINT32;
}

static gboolean
is_guild_lock (const Reading *reading)
{
  return reading->item == GUILD_LOCK;
}

static gboolean
is_country_flag (const Reading *reading)
{
  return reading->item == COUNTRY_FLAG;
}

static gboolean
provides_more (const Reading *reading)
{
  return reading->item == 5318 || (reading->item == 10656 && reading->version >= 17);
}

static gboolean
wears_item_with_settings (const Reading *reading)
{
  static const char *const places[] = { "face", "hat", "hair" };
  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    if (get_earlier (reading, places[i]) == 5712 || get_earlier (reading, places[i]) == 10044)
      return TRUE;
  return FALSE;
}

static gboolean
wears_crown (const Reading *reading)
{
  return get_earlier (reading, "hat") == CROWN;
}

#define U8(label) .name = (label), .kind = TMAP_ITEM_U8
#define U16(label) .name = (label), .kind = TMAP_ITEM_U16
#define U32(label) .name = (label), .kind = TMAP_ITEM_U32
#define I32(label) .name = (label), .kind = TMAP_ITEM_I32
#define OPAQUE(label) .name = (label), .kind = TMAP_ITEM_OPAQUE
#define COMMAND(label) .name = (label), .kind = TMAP_ITEM_COMMAND
#define NPC(label) .name = (label), .kind = TMAP_ITEM_NPC
#define TEXT(label) .name = (label), .kind = TMAP_ITEM_TEXT, .count = COUNT_IN_U16
#define BLOB(label) OPAQUE (label), .count = COUNT_IN_U16
#define TIMES(n) .count = COUNT_FIXED, .n_fixed = (n)
#define N_TIMES .count = COUNT_IN_N
#define LIST .count = COUNT_IN_U32
#define USER .is_user = TRUE
#define SHORT_FORM_MARKER I32 ("marker"), .when = next_is_minus_one, .is_last = TRUE

/* clang-format off */
#define FIELDS(...) (const Field[]){ __VA_ARGS__, { 0 } }
#define GUILD(test) \
  { U32 ("guild_id"), .when = (test) }, { U16 ("mascot_fg"), .when = (test) }, { U16 ("mascot_bg"), .when = (test) }, \
  { U32 ("guild_level"), .when = (test) }, { U32 ("guild_flags"), .when = (test) }
/* clang-format on */

static const Type types[] = {
  [0] = { "none", NULL },
  [1] = { "door", FIELDS ({ TEXT ("text") }, { U8 ("flags") }) },
  [2] = { "sign", FIELDS ({ TEXT ("text") }, { I32 ("marker") }) },
  [3] = { "lock", FIELDS ({ U8 ("flags") }, { U32 ("owner"), USER }, { I32 ("access"), LIST, USER },
                          { I32 ("tempo"), .when = next_is_negative, .is_last = TRUE },
                          { U32 ("min_level"), .since = 12 }, { U32 ("timer"), .since = 13 }, GUILD (is_guild_lock)) },
  [4] = { "tree", FIELDS ({ U32 ("age") }, { U8 ("fruit") }) },
  [6] = { "mailbox", FIELDS ({ TEXT ("text1") }, { SHORT_FORM_MARKER }, { TEXT ("text2") }, { TEXT ("text3") },
                             { U8 ("flags") }) },
  [7] = { "bulletin board", FIELDS ({ TEXT ("text1") }, { SHORT_FORM_MARKER }, { TEXT ("text2") }, { TEXT ("text3") },
                                    { U8 ("flags") }) },
  [8] = { "dice", FIELDS ({ U8 ("face") }) },
  [9] = { "provider", FIELDS ({ U32 ("age") }, { U32 ("more"), .when = provides_more }) },
  [10] = { "achievement", FIELDS ({ U32 ("user"), USER }, { U8 ("icon") }) },
  [11] = { "heart monitor", FIELDS ({ U32 ("user"), USER }, { TEXT ("text") }) },
  [12] = { "donation box", FIELDS ({ TEXT ("text1") }, { TEXT ("text2") }, { TEXT ("text3") }, { U8 ("flags") }) },
  [13] = { "toy box", FIELDS ({ TEXT ("text1") }, { TEXT ("text2") }, { TEXT ("text3") }, { U8 ("flags") }) },
  [14] = { "mannequin", FIELDS ({ TEXT ("text") }, { U8 ("a") }, { U32 ("b") }, { U16 ("clothes"), TIMES (9) }) },
  [15] = { "magic egg", FIELDS ({ U32 ("eggs") }) },
  [16] = { "team block", FIELDS ({ U8 ("team") }) },
  [17] = { "game generator", NULL },
  [18] = { "xenonite", FIELDS ({ U8 ("a") }, { U32 ("b") }) },
  [19] = { "phone booth", FIELDS ({ U16 ("clothes"), TIMES (9) }) },
  [20] = { "crystal", FIELDS ({ BLOB ("data") }) },
  [21] = { "crime", FIELDS ({ TEXT ("text") }, { U32 ("index") }, { U8 ("a") }) },
  [22] = { "spotlight", NULL },
  [23] = { "display block", FIELDS ({ U32 ("item") }) },
  [24] = { "vending machine", FIELDS ({ U32 ("item") }, { I32 ("price") }) },
  [25] = { "fish tank port", FIELDS ({ U8 ("flags") }, { U32 ("fish"), LIST }) },
  [26] = { "solar collector", FIELDS ({ U8 ("a") }, { U32 ("b") }) },
  [27] = { "forge", FIELDS ({ U32 ("heat") }) },
  [28] = { "giving tree", FIELDS ({ U8 ("harvested") }, { U32 ("age") }, { U8 ("decoration") }) },
  [30] = { "steam organ", FIELDS ({ U8 ("instrument") }, { U32 ("note") }) },
  [31] = { "silkworm",
           FIELDS ({ U8 ("flags") }, { TEXT ("text") }, { U32 ("age") }, { U32 ("a") }, { U32 ("b") },
                   { U8 ("can_feed") }, { U32 ("food") }, { U32 ("water") }, { U32 ("colour") }, { U32 ("sick") }) },
  [32] = { "sewing machine", FIELDS ({ U32 ("bolts"), LIST }) },
  [33] = { "flag", FIELDS ({ TEXT ("text"), .when = is_country_flag }) },
  [34] = { "lobster trap", NULL },
  [35] = { "easel", FIELDS ({ U32 ("item") }, { TEXT ("text") }) },
  [36] = { "pet cage", FIELDS ({ TEXT ("text") }, { U32 ("pets"), TIMES (3) }) },
  [37] = { "pet trainer", FIELDS ({ TEXT ("text") }, { U32 ("n") }, { U32 ("a") }, { U32 ("pets"), N_TIMES }) },
  [38] = { "steam engine", FIELDS ({ U32 ("heat") }) },
  [39] = { "lock-bot", FIELDS ({ U32 ("age") }) },
  [40] = { "weather machine", FIELDS ({ U32 ("setting") }) },
  [41] = { "spirit storage", FIELDS ({ U32 ("ghosts") }) },
  [42] = { "data bedrock",
           FIELDS ({ U8 ("a") }, { U32 ("b"), TIMES (3), .since = 19 }, { U32 ("c"), TIMES (2), .since = 20 }) },
  [43] = { "shelf", FIELDS ({ U32 ("items"), TIMES (4) }) },
  [44] = { "VIP entrance", FIELDS ({ U8 ("flags") }, { U32 ("owner"), USER }, { U32 ("access"), LIST, USER }) },
  [45] = { "challenge timer", NULL },
  [47] = { "fish mount", FIELDS ({ TEXT ("text") }, { U32 ("item") }, { U8 ("weight") }) },
  [48] = { "portrait", FIELDS ({ TEXT ("text") }, { U32 ("a"), TIMES (4) }, { U16 ("face") }, { U16 ("hat") },
                               { U16 ("hair") }, { U32 ("b"), TIMES (2), .since = 4, .when = wears_item_with_settings },
                               { U32 ("c"), .since = 9 }, { TEXT ("crown"), .since = 23, .when = wears_crown }) },
  [49] = { "weather machine 2", FIELDS ({ U32 ("item") }, { I32 ("gravity") }, { U8 ("flags") }) },
  [50] = { "fossil station", FIELDS ({ U32 ("a") }) },
  [51] = { "DNA processor", NULL },
  [52] = { "howler", NULL },
  [53] = { "chemsynth tank", FIELDS ({ U32 ("current") }, { U32 ("target") }) },
  [54] = { "storage box", FIELDS ({ BLOB ("data") }) },
  [55] = { "oven", FIELDS ({ U32 ("heat") }, { U32 ("ingredients"), LIST }, { U32 ("a") },
                           { U32 ("b"), TIMES (2), .since = 14 }) },
  [56] = { "audio rack", FIELDS ({ TEXT ("text") }, { U32 ("volume") }) },
  [57] = { "geiger charger", FIELDS ({ U32 ("a") }) },
  [58] = { "adventure start", NULL },
  [59] = { "tomb robber", NULL },
  [60] = { "balloon-o-matic", FIELDS ({ U32 ("rarity") }, { U8 ("team") }) },
  [61] = { "training port", FIELDS ({ U32 ("weight") }, { U16 ("status") }, { U32 ("item") }, { U32 ("xp") },
                                    { OPAQUE ("rest"), TIMES (21) }) },
  [62] = { "item collector", FIELDS ({ U32 ("item") }, { U32 ("amount") }, { U16 ("flags") }, { U32 ("limit") }) },
  [63] = { "cybot", FIELDS ({ U32 ("n") }, { COMMAND ("commands"), N_TIMES }, { U32 ("timer") }, { U32 ("active") }) },
  [65] = { "guild item", FIELDS ({ U8 ("a") }, GUILD (NULL)) },
  [66] = { "growscan", FIELDS ({ U8 ("a") }) },
  [67] = { "field node", FIELDS ({ U32 ("time") }, { U32 ("links"), LIST }) },
  [68] = { "spirit board",
           FIELDS ({ U32 ("players") }, { TEXT ("text1") }, { TEXT ("text2") }, { U32 ("items"), LIST }) },
  [69] = { "tesseract",
           FIELDS ({ U32 ("gems") }, { U32 ("time") }, { U32 ("item") }, { U32 ("enabled"), .since = 8 }) },
  [70] = { "heart of gaia",
           FIELDS ({ U32 ("gems") }, { U32 ("time") }, { U32 ("item") }, { U32 ("enabled"), .since = 8 }) },
  [71] = { "techno-organic engine", FIELDS ({ U32 ("a") }, { U32 ("b") }, { U32 ("item") }, { U32 ("c"), .since = 9 },
                                            { OPAQUE ("rest"), TIMES (18) }) },
  [72] = { "storm cloud", FIELDS ({ U32 ("sting") }, { U32 ("solid") }, { U32 ("gap") }) },
  [73] = { "temporary platform", FIELDS ({ U32 ("time") }) },
  [74] = { "safe vault", NULL },
  [75] = { "counting cloud", FIELDS ({ U32 ("state") }, { TEXT ("text") }) },
  [76] = { "NPC block", FIELDS ({ NPC ("npcs"), TIMES (3) }) },
  [77] = { "infinity weather", FIELDS ({ U32 ("interval") }, { U32 ("machines"), LIST }) },
  [78] = { "completionist", FIELDS ({ U32 ("a") }) },
  [79] = { "pineapple guzzler", FIELDS ({ U32 ("fed") }) },
  [80] = { "kraken block", FIELDS ({ U8 ("pattern") }, { U32 ("a") }, { U8 ("rgb"), TIMES (3) }) },
  [81] = { "friends entrance",
           FIELDS ({ U32 ("owner"), USER }, { U16 ("a") }, { U16 ("n") }, { U32 ("friends"), N_TIMES, USER }) },
};

const char *
tmap_extra_get_type_name (guint8 type)
{
  return type < G_N_ELEMENTS (types) ? types[type].name : NULL;
}

/* The bytes that an item takes, if they are always as many. */
static guint
get_width (TmapItemKind kind)
{
  static const guint8 widths[] = {
    [TMAP_ITEM_U8] = 1,
    [TMAP_ITEM_U16] = 2,
    [TMAP_ITEM_U32] = 4,
    [TMAP_ITEM_I32] = 4,
    [TMAP_ITEM_TEXT] = 1,
    [TMAP_ITEM_OPAQUE] = 1,
    [TMAP_ITEM_COMMAND] = TMAP_EXTRA_COMMAND_BYTES,
    [TMAP_ITEM_NPC] = 0,
  };
  return widths[kind];
}

static guint32
read_count (const Reading *reading, const Field *field)
{
  switch (field->count)
    {
    case COUNT_FIXED:
      return field->n_fixed;
    case COUNT_IN_U16:
      return tmap_cursor_read (reading->cursor, 2);
    case COUNT_IN_U32:
      return tmap_cursor_read (reading->cursor, 4);
    case COUNT_IN_N:
      return (guint32) get_earlier (reading, "n");
    case COUNT_ONE:
      break;
    }
  return 1;
}

static void
read_field (const Reading *reading, const Field *field)
{
  TmapCursor *cursor = reading->cursor;
  guint32 n_items = read_count (reading, field);
  const guint8 *data = tmap_cursor_take (cursor, (guint64) n_items * get_width (field->kind));
  for (guint32 i = 0; field->kind == TMAP_ITEM_NPC && i < n_items; i++)
    {
      tmap_cursor_take (cursor, TMAP_EXTRA_NPC_VALUES * sizeof (guint32));
      tmap_cursor_take (cursor, (guint64) tmap_cursor_read (cursor, 4) * 2 * sizeof (guint32));
    }
  if (cursor->is_cut)
    return;
  TmapExtra *extra = reading->extra;
  g_return_if_fail (extra->n_values < TMAP_EXTRA_MAX_VALUES);
  extra->values[extra->n_values++] =
      (TmapExtraValue){ field->name, field->kind, field->count != COUNT_ONE, field->is_user, data, n_items };
}

gboolean
tmap_extra_read (TmapCursor *cursor, guint item, guint version, TmapExtra *extra)
{
  extra->type = tmap_cursor_read (cursor, 1);
  extra->n_values = 0;
  if (tmap_extra_get_type_name (extra->type) == NULL)
    {
      cursor->offset--;
      return FALSE;
    }
  Reading reading = { cursor, item, version, extra };
  for (const Field *field = types[extra->type].fields; field != NULL && field->name != NULL; field++)
    {
      if (version < field->since || (field->when != NULL && !field->when (&reading)))
        continue;
      read_field (&reading, field);
      if (field->is_last)
        break;
    }
  if (item == HULL_ITEM && version >= 5)
    read_field (&reading, &(Field){ OPAQUE ("hull"), TIMES (24 + (version >= 11 ? 8 : 0) + (version >= 15 ? 4 : 0)) });
  return !cursor->is_cut;
}

const TmapExtraValue *
tmap_extra_find (const TmapExtra *extra, const char *name)
{
  for (guint i = 0; i < extra->n_values; i++)
    if (strcmp (extra->values[i].name, name) == 0)
      return &extra->values[i];
  return NULL;
}

gboolean
tmap_extra_value_is_numeric (const TmapExtraValue *value)
{
  return value->kind <= TMAP_ITEM_I32;
}

gint64
tmap_extra_value_get_number (const TmapExtraValue *value, guint32 index)
{
  guint width = get_width (value->kind);
  guint32 number = tmap_little_endian (value->data + (gsize) index * width, width);
  return value->kind == TMAP_ITEM_I32 ? (gint64) (gint32) number : (gint64) number;
}
