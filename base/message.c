#include "base/message.h"

#include "base/error.h"

#include <stddef.h>

/* Raised when a field changes its meaning. New fields need no new version: unknown ones are skipped. */
#define LINK_VERSION 1
#define WIRE_TYPE "(ua{sv})"

typedef enum
{
  FIELD_NUMBER, /* any 32-bit integer */
  FIELD_TEXT,
  FIELD_LIST,
  FIELD_BYTES,
} FieldType;

typedef struct
{
  const char *name;
  gsize offset;
  FieldType type;
} Field;

#define FIELD(member, type)                                                                                            \
  {                                                                                                                    \
#member, offsetof(TmapMessage, member), FIELD_##type                                                               \
  }

/* clang-format off */
static const Field fields[] = {
  FIELD (kind, NUMBER),
  FIELD (serial, NUMBER),
  FIELD (outcome, NUMBER),
  FIELD (id, TEXT),
  FIELD (revision, NUMBER),
  FIELD (tag, TEXT),
  FIELD (name, TEXT),
  FIELD (sender, TEXT),
  FIELD (network, TEXT),
  FIELD (channel, TEXT),
  FIELD (own, NUMBER),
  FIELD (line_bytes, NUMBER),
  FIELD (table, TEXT),
  FIELD (secret, TEXT),
  FIELD (fog, NUMBER),
  FIELD (action, NUMBER),
  FIELD (area.x, NUMBER),
  FIELD (area.y, NUMBER),
  FIELD (area.width, NUMBER),
  FIELD (area.height, NUMBER),
  FIELD (mask, BYTES),
  FIELD (token, TEXT),
  FIELD (token_origin, TEXT),
  FIELD (proxy, TEXT),
  FIELD (allowed, LIST),
  FIELD (local, LIST),
  FIELD (stand_ins, LIST),
  FIELD (path, TEXT),
  FIELD (tiles, TEXT),
  FIELD (origin, TEXT),
  FIELD (text, TEXT),
  FIELD (always, NUMBER),
  FIELD (png, NUMBER),
  FIELD (size.width, NUMBER),
  FIELD (size.height, NUMBER),
  FIELD (cells.width, NUMBER),
  FIELD (cells.height, NUMBER),
  FIELD (pixels, BYTES),
};
/* clang-format on */

#define MEMBER(type, message, field) G_STRUCT_MEMBER (type, message, (field)->offset)

/* Text travels as byte strings, because nicks and paths need not be UTF-8. */
static const char *const wire_types[] = {
  [FIELD_NUMBER] = "u", [FIELD_TEXT] = "ay", [FIELD_LIST] = "aay", [FIELD_BYTES] = "ay"
};

static GVariant *
pack_field (const TmapMessage *message, const Field *field)
{
  if (field->type == FIELD_NUMBER)
    return MEMBER (guint32, message, field) != 0 ? g_variant_new_uint32 (MEMBER (guint32, message, field)) : NULL;
  gpointer value = MEMBER (gpointer, message, field);
  if (value == NULL)
    return NULL;
  return field->type == FIELD_TEXT   ? g_variant_new_bytestring (value)
         : field->type == FIELD_LIST ? g_variant_new_bytestring_array (value, -1)
                                     : g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, value, TRUE);
}

static void
unpack_field (TmapMessage *message, const Field *field, GVariant *value)
{
  switch (field->type)
    {
    case FIELD_NUMBER:
      MEMBER (guint32, message, field) = g_variant_get_uint32 (value);
      break;
    case FIELD_TEXT:
      MEMBER (char *, message, field) = g_variant_dup_bytestring (value, NULL);
      break;
    case FIELD_LIST:
      MEMBER (GStrv, message, field) = g_variant_dup_bytestring_array (value, NULL);
      break;
    case FIELD_BYTES:
      MEMBER (GBytes *, message, field) = g_variant_get_data_as_bytes (value);
      break;
    }
}

GBytes *
tmap_message_encode (const TmapMessage *message)
{
  GVariantBuilder builder;
  g_variant_builder_init (&builder, G_VARIANT_TYPE_VARDICT);
  for (const Field *field = fields; field < fields + G_N_ELEMENTS (fields); field++)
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
  guint32 version = 0;
  g_autoptr (GVariant) values = NULL;
  g_variant_get (whole, "(u@a{sv})", &version, &values);
  if (version != LINK_VERSION)
    return tmap_fail_null (error, TMAP_ERROR_INVALID,
                           "the plugin and the tilemap program are from different releases (link %u, expected %d); "
                           "load the plugin again",
                           version, LINK_VERSION);

  g_autoptr (TmapMessage) message = g_new0 (TmapMessage, 1);
  for (const Field *field = fields; field < fields + G_N_ELEMENTS (fields); field++)
    {
      g_autoptr (GVariant) value =
          g_variant_lookup_value (values, field->name, G_VARIANT_TYPE (wire_types[field->type]));
      if (value != NULL)
        unpack_field (message, field, value);
    }
  if (message->kind >= TMAP_N_MESSAGE_KINDS)
    return tmap_fail_null (error, TMAP_ERROR_INVALID, "a message is of the unknown kind %u", message->kind);
  return g_steal_pointer (&message);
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
  for (const Field *field = fields; field < fields + G_N_ELEMENTS (fields); field++)
    if (field->type == FIELD_TEXT)
      g_free (MEMBER (char *, message, field));
    else if (field->type == FIELD_LIST)
      g_strfreev (MEMBER (GStrv, message, field));
    else if (field->type == FIELD_BYTES)
      g_bytes_unref (MEMBER (GBytes *, message, field));
  g_free (message);
}
