#include "base/message.h"

#include "base/error.h"

#include <stddef.h>
#include <string.h>

/* Raised when a kind or a field changes its meaning. A new field, or a new kind at the end, needs no new version. */
#define LINK_VERSION 2
#define WIRE_TYPE "(ua{sv})"

typedef enum
{
  FIELD_PLAIN, /* numbers, or a struct of them: both ends are on one machine */
  FIELD_TEXT,  /* a byte string, because nicks and paths need not be UTF-8 */
  FIELD_LIST,
  FIELD_BYTES,
} FieldType;

typedef struct
{
  const char *name;
  gsize offset, size;
  FieldType type;
  gboolean may_be_null;
} Field;

/* clang-format off */
#define OF(member) (((TmapMessage *) NULL)->member)
#define TYPE_OF(member) _Generic (OF (member), const char *: FIELD_TEXT, const char *const *: FIELD_LIST, GBytes *: FIELD_BYTES, default: FIELD_PLAIN)
#define HAS(member) { #member, offsetof (TmapMessage, member), sizeof (__typeof__ (OF (member))), TYPE_OF (member), FALSE }
#define MAY(member) { #member, offsetof (TmapMessage, member), sizeof (__typeof__ (OF (member))), TYPE_OF (member), TRUE }
#define ENVELOPE HAS (serial), HAS (answers), MAY (map_id)
#define KIND(name, ...) [TMAP_MESSAGE_##name] = (const Field[]){ ENVELOPE, __VA_ARGS__, { NULL } }
#define BARE(name) [TMAP_MESSAGE_##name] = (const Field[]){ ENVELOPE, { NULL } }

#define DOWNLOADS(d) MAY (d.proxy), MAY (d.allowed), MAY (d.local), MAY (d.stand_ins)
#define MAP(m) MAY (m.id), HAS (m.revision), MAY (m.tag), MAY (m.name), MAY (m.sender), HAS (m.network), HAS (m.channel), \
               HAS (m.own), MAY (m.table), MAY (m.secret), DOWNLOADS (m.downloads)
#define POSTING(p) HAS (p.network), HAS (p.channel), HAS (p.tag), HAS (p.fog)

static const Field *const kinds[TMAP_N_MESSAGE_KINDS] = {
  KIND (DONE, MAY (done.warning)),
  KIND (FAILED, HAS (failed.cause), HAS (failed.reason), MAY (failed.origin), MAY (failed.sheet)),
  KIND (PICTURE, MAY (picture.pixels), HAS (picture.size_px), MAY (picture.survey), MAY (picture.sheet), HAS (picture.is_plan)),
  KIND (COMPOSED, HAS (composed.tag), HAS (composed.is_named_by_file), MAY (composed.warning), MAY (composed.whole)),
  KIND (COST, HAS (cost.tag), HAS (cost.line_bytes), HAS (cost.is_covered)),
  KIND (OPEN, MAP (open)),
  KIND (EDIT, MAP (edit)),
  KIND (UPDATE, MAP (update.map), HAS (update.is_table_only), HAS (update.pinged)),
  KIND (PREVIEW, MAP (preview.map), HAS (preview.room_px), HAS (preview.png), HAS (preview.with_site), HAS (preview.for_owner), HAS (preview.fill_px), HAS (preview.unit_px), HAS (preview.plan_room)),
  KIND (SAVE, MAP (save.map), HAS (save.path), HAS (save.rulers)),
  KIND (COMPOSE, HAS (compose.path), MAY (compose.options), HAS (compose.fog)),
  KIND (HOSTS, DOWNLOADS (hosts)),
  BARE (STALE),
  BARE (PING),
  BARE (CLOSED),
  KIND (CONSENT, HAS (consent.origin), HAS (consent.always)),
  KIND (SHEET, HAS (sheet.url), HAS (sheet.path)),
  KIND (POST, POSTING (post)),
  KIND (PRICE, POSTING (price)),
  KIND (PLAY, MAY (play.packed)),
  KIND (SHARE, MAP (share.map), HAS (share.key), HAS (share.listen), MAY (share.url), MAY (share.guest_secret)),
  KIND (UNSHARE, HAS (unshare.key)),
  KIND (UPLOAD, MAP (upload.map), HAS (upload.url), MAY (upload.path)),
  KIND (LINK, HAS (link.url), MAY (link.grid)),
  KIND (GUEST_MOVE, HAS (guest_move.id), HAS (guest_move.nick), HAS (guest_move.token), HAS (guest_move.cell)),
};
/* clang-format on */

#define MEMBER(type, message, field) G_STRUCT_MEMBER (type, message, (field)->offset)

static GVariant *
pack_field (const TmapMessage *message, const Field *field)
{
  if (field->type == FIELD_PLAIN)
    return g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, &MEMBER (char, message, field), field->size, 1);
  gpointer value = MEMBER (gpointer, message, field);
  if (value == NULL)
    return NULL;
  return field->type == FIELD_TEXT   ? g_variant_new_bytestring (value)
         : field->type == FIELD_LIST ? g_variant_new_bytestring_array (value, -1)
                                     : g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, value, TRUE);
}

static void
unpack_field (TmapMessage *message, const Field *field, GVariant *values)
{
  g_autoptr (GVariant) value =
      g_variant_lookup_value (values, field->name, G_VARIANT_TYPE (field->type == FIELD_LIST ? "aay" : "ay"));
  if (field->type == FIELD_TEXT && (value != NULL || !field->may_be_null))
    MEMBER (char *, message, field) = g_strdup (value != NULL ? g_variant_get_bytestring (value) : "");
  else if (value != NULL && field->type == FIELD_LIST)
    MEMBER (GStrv, message, field) = g_variant_dup_bytestring_array (value, NULL);
  else if (value != NULL && field->type == FIELD_BYTES)
    MEMBER (GBytes *, message, field) = g_variant_get_data_as_bytes (value);
  else if (value != NULL && g_variant_get_size (value) == field->size)
    memcpy (&MEMBER (char, message, field), g_variant_get_data (value), field->size);
}

GBytes *
tmap_message_encode (const TmapMessage *message)
{
  GVariantBuilder builder;
  g_variant_builder_init (&builder, G_VARIANT_TYPE_VARDICT);
  g_variant_builder_add (&builder, "{sv}", "kind", g_variant_new_uint32 (message->kind));
  for (const Field *field = kinds[message->kind]; field->name != NULL; field++)
    {
      GVariant *value = pack_field (message, field);
      if (value != NULL)
        g_variant_builder_add (&builder, "{sv}", field->name, value);
    }
  g_autoptr (GVariant) whole = g_variant_ref_sink (g_variant_new (WIRE_TYPE, LINK_VERSION, &builder));
  return g_variant_get_data_as_bytes (whole);
}

TmapMessage *
tmap_message_decode (GBytes *bytes, GError **error)
{
  g_autoptr (GVariant) whole = g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (WIRE_TYPE), bytes, FALSE));
  if (!g_variant_is_normal_form (whole))
    return tmap_fail_null (error, TMAP_ERROR_INVALID, "a message between the plugin and its viewer is damaged");
  guint32 version = 0, kind = 0;
  g_autoptr (GVariant) values = NULL;
  g_variant_get (whole, "(u@a{sv})", &version, &values);
  if (version != LINK_VERSION)
    return tmap_fail_null (error, TMAP_ERROR_INVALID,
                           "the plugin and the tilemap program are from different releases (link %u, expected %d); "
                           "load the plugin again",
                           version, LINK_VERSION);
  if (!g_variant_lookup (values, "kind", "u", &kind) || kind >= TMAP_N_MESSAGE_KINDS)
    return tmap_fail_null (error, TMAP_ERROR_INVALID, "a message is of the unknown kind %u", kind);

  TmapMessage *message = g_new0 (TmapMessage, 1);
  message->kind = kind;
  for (const Field *field = kinds[kind]; field->name != NULL; field++)
    unpack_field (message, field, values);
  return message;
}

TmapMessage *
tmap_message_dup (const TmapMessage *message)
{
  g_autoptr (GBytes) bytes = tmap_message_encode (message);
  return tmap_message_decode (bytes, NULL);
}

void
tmap_message_free (TmapMessage *message)
{
  if (message == NULL)
    return;
  for (const Field *field = kinds[message->kind]; field->name != NULL; field++)
    if (field->type == FIELD_TEXT)
      g_free (MEMBER (char *, message, field));
    else if (field->type == FIELD_LIST)
      g_strfreev (MEMBER (GStrv, message, field));
    else if (field->type == FIELD_BYTES)
      g_bytes_unref (MEMBER (GBytes *, message, field));
  g_free (message);
}
