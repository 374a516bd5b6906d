#include "plugin/core/store/record.h"

#include "base/error.h"
#include "chat/place.h"

#include <string.h>

#define FORMAT_VERSION 1
#define HEAD "map"
#define CONTENT "content"

static TmapMapKey
copy_key (TmapMapKey key)
{
  return (TmapMapKey){ tmap_place_copy (key.place), g_strdup (key.sender), g_strdup (key.name), key.own };
}

static void
clear_key (TmapMapKey *key)
{
  tmap_place_clear (&key->place);
  g_free ((char *) key->sender);
  g_free ((char *) key->name);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TmapMapKey, clear_key)

TmapRecord *
tmap_record_new (const char *id, TmapMapKey key)
{
  TmapRecord *record = g_new0 (TmapRecord, 1);
  record->id = g_strdup (id);
  record->key = copy_key (key);
  record->body = g_key_file_new ();
  record->session.allowed = g_ptr_array_new_with_free_func (g_free);
  record->session.waiting = g_ptr_array_new ();
  record->session.reported = g_ptr_array_new_with_free_func (g_free);
  return record;
}

void
tmap_record_unload (TmapRecord *record)
{
  g_clear_pointer (&record->body, g_key_file_unref);
  g_clear_pointer (&record->tag, tmap_tag_free);
}

void
tmap_record_free (TmapRecord *record)
{
  tmap_record_unload (record);
  g_ptr_array_unref (record->session.allowed);
  g_ptr_array_unref (record->session.reported);
  g_free (record->session.first_asked);
  g_free (record->session.linked_sheet);
  g_bytes_unref (record->session.survey);
  g_ptr_array_unref (record->session.waiting);
  clear_key (&record->key);
  g_free (record->players);
  g_free (record->id);
  g_free (record);
}

gboolean
tmap_record_has_key (const TmapRecord *record, TmapMapKey key)
{
  return g_str_equal (record->key.name, key.name) && !record->key.own == !key.own
         && tmap_nick_equal (record->key.sender, key.sender) && tmap_place_equal (record->key.place, key.place);
}

gboolean
tmap_record_set_tag (TmapRecord *record, const TmapTag *tag, GError **error)
{
  /* The encoding is kept, because a later post of content alone is in it too. */
  g_autofree char *text = tmap_tag_write_quickly (tag, tag->encoding, error);
  if (text == NULL)
    return FALSE;
  g_key_file_set_string (record->body, CONTENT, "tag", text);
  TmapTag *copy = tmap_tag_copy (tag);
  g_clear_pointer (&record->tag, tmap_tag_free);
  record->tag = copy;
  record->size = copy->src == NULL ? copy->size : (TmapSize){ 0 };
  record->revision++;
  return TRUE;
}

void
tmap_record_set_survey (TmapRecord *record, GBytes *survey, gboolean with_site)
{
  TmapRecordSession *session = &record->session;
  if (survey == NULL || (session->surveyed_revision == record->revision && session->knows_site && !with_site))
    return;
  g_bytes_unref (session->survey);
  session->survey = g_bytes_ref (survey);
  session->surveyed_revision = record->revision;
  session->knows_site = with_site;
}

char *
tmap_record_dup_tag_text (const TmapRecord *record)
{
  return g_key_file_get_string (record->body, CONTENT, "tag", NULL);
}

/* A nick or a channel need not be UTF-8, and a key file's strings must be. */
static void
set_name (GKeyFile *file, const char *key, const char *name)
{
  g_autofree char *escaped = g_uri_escape_string (name, "#&+![]{}|^`'(),:@/", TRUE);
  g_key_file_set_value (file, HEAD, key, escaped);
}

static char *
dup_name (GKeyFile *file, const char *key)
{
  g_autofree char *escaped = g_key_file_get_value (file, HEAD, key, NULL);
  return escaped != NULL ? g_uri_unescape_string (escaped, NULL) : NULL;
}

char *
tmap_record_encode (const TmapRecord *record, gsize *length)
{
  g_autoptr (GKeyFile) head = g_key_file_new ();
  g_key_file_set_integer (head, HEAD, "version", FORMAT_VERSION);
  set_name (head, "network", record->key.place.network);
  set_name (head, "channel", record->key.place.channel);
  set_name (head, "sender", record->key.sender);
  set_name (head, "name", record->key.name);
  g_key_file_set_boolean (head, HEAD, "own", record->key.own);
  g_key_file_set_uint64 (head, HEAD, "revision", record->revision);
  g_key_file_set_int64 (head, HEAD, "time", record->time_us);
  g_key_file_set_integer (head, HEAD, "width", record->size.width);
  g_key_file_set_integer (head, HEAD, "height", record->size.height);
  if (record->players != NULL)
    g_key_file_set_value (head, HEAD, "players", record->players);
  if (record->in_play_us > 0)
    {
      g_key_file_set_int64 (head, HEAD, "in-play", record->in_play_us);
      g_key_file_set_integer (head, HEAD, "reason", record->play_reason);
    }

  g_autofree char *head_text = g_key_file_to_data (head, NULL, NULL);
  g_autofree char *body_text = g_key_file_to_data (record->body, NULL, NULL);
  char *text = g_strconcat (head_text, "\n", body_text, NULL);
  *length = strlen (text);
  return text;
}

static GKeyFile *
parse_groups (const char *text, gsize length)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  gboolean is_read =
      g_utf8_validate_len (text, length, NULL) && g_key_file_load_from_data (file, text, length, 0, NULL);
  return is_read ? g_steal_pointer (&file) : NULL;
}

static TmapTag *
parse_tag (GKeyFile *body)
{
  g_autofree char *text = body != NULL ? g_key_file_get_string (body, CONTENT, "tag", NULL) : NULL;
  return text != NULL ? tmap_tag_parse (text, strlen (text), NULL, NULL, NULL) : NULL;
}

static gboolean
refuse_damaged (GError **error)
{
  return tmap_fail (error, TMAP_ERROR_INVALID, "is damaged");
}

gboolean
tmap_record_decode (TmapRecord *record, const char *text, gsize length, gboolean with_body, GError **error)
{
  const char *next_group = memmem (text, length, "\n[", 2);
  gsize head_length = next_group != NULL ? (gsize) (next_group - text) + 1 : length;
  g_autoptr (GKeyFile) head = parse_groups (text, head_length);
  int version = head != NULL ? g_key_file_get_integer (head, HEAD, "version", NULL) : 0;
  if (version > FORMAT_VERSION)
    return tmap_fail (error, TMAP_ERROR_INVALID, "is from a newer chat-tilemap (format %d; this one reads %d)", version,
                      FORMAT_VERSION);
  if (version < 1 || next_group == NULL)
    return refuse_damaged (error);

  g_auto (TmapMapKey) key = { { dup_name (head, "network"), dup_name (head, "channel") },
                              dup_name (head, "sender"),
                              dup_name (head, "name"),
                              g_key_file_get_boolean (head, HEAD, "own", NULL) };
  g_autoptr (GKeyFile) body = with_body ? parse_groups (text + head_length, length - head_length) : NULL;
  g_autoptr (TmapTag) tag = parse_tag (body);
  if (key.place.network == NULL || key.place.channel == NULL || key.sender == NULL || key.name == NULL
      || (with_body && tag == NULL))
    return refuse_damaged (error);

  tmap_record_unload (record);
  clear_key (&record->key);
  record->key = copy_key (key);
  record->revision = g_key_file_get_uint64 (head, HEAD, "revision", NULL);
  record->time_us = g_key_file_get_int64 (head, HEAD, "time", NULL);
  record->size.width = g_key_file_get_integer (head, HEAD, "width", NULL);
  record->size.height = g_key_file_get_integer (head, HEAD, "height", NULL);
  g_free (record->players);
  record->players = g_key_file_get_value (head, HEAD, "players", NULL);
  record->in_play_us = MIN (g_key_file_get_int64 (head, HEAD, "in-play", NULL), G_MAXINT64 / 2);
  record->play_reason = g_key_file_get_integer (head, HEAD, "reason", NULL);
  record->body = g_steal_pointer (&body);
  record->tag = g_steal_pointer (&tag);
  return TRUE;
}
