#include "plugin/core/table/identity.h"

#include "chat/bridge.h"
#include "chat/place.h"
#include "plugin/core/store/table-record.h"

#include <string.h>

#define GROUP "owner"
#define GUEST "Guest"

gboolean
tmap_identity_is_forced (const char *nick)
{
  /* No nick can be chosen to start with a digit: that is a server's own id for the connection. */
  const char *number = g_ascii_strncasecmp (nick, GUEST, strlen (GUEST)) == 0 ? nick + strlen (GUEST) : "";
  return g_ascii_isdigit (*nick) || (*number != '\0' && number[strspn (number, "0123456789")] == '\0');
}

/* Kept as checksums, which are all that comparing needs. NULL where it is unknown. */
typedef struct
{
  char *account, *address;
} Person;

static void
clear_person (Person *person)
{
  g_free (person->account);
  g_free (person->address);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Person, clear_person)

static char *
dup_checksum (const char *text)
{
  return text != NULL && *text != '\0' && !g_str_equal (text, "*")
             ? g_compute_checksum_for_string (G_CHECKSUM_SHA256, text, -1)
             : NULL;
}

static Person
look_up (TmapClient *client, TmapPlace place, const char *nick)
{
  g_auto (Person) known = { 0 };
  if (client->host->look_up != NULL)
    client->host->look_up (client->data, place, nick, &known.account, &known.address);
  return (Person){ dup_checksum (known.account), dup_checksum (known.address) };
}

void
tmap_identity_note (TmapClient *client, TmapRecord *record)
{
  g_auto (Person) person = look_up (client, record->key.place, record->key.sender);
  if (person.account != NULL)
    g_key_file_set_value (record->body, GROUP, "account", person.account);
  if (person.address != NULL)
    g_key_file_set_value (record->body, GROUP, "address", person.address);
}

gboolean
tmap_identity_is_known (const TmapRecord *record)
{
  return record->key.own || g_key_file_has_group (record->body, GROUP);
}

/* Accounts decide where both have one. */
static gboolean
is_owner (const TmapRecord *record, const Person *person)
{
  gboolean by_account = person->account != NULL && g_key_file_has_key (record->body, GROUP, "account", NULL);
  g_autofree char *kept = g_key_file_get_value (record->body, GROUP, by_account ? "account" : "address", NULL);
  return kept != NULL && g_strcmp0 (kept, by_account ? person->account : person->address) == 0;
}

static void
hand_over (TmapStore *store, TmapRecord *record, TmapTable *table, const char *nick)
{
  g_autofree char *former = g_strdup (record->key.sender);
  tmap_table_remember (table->former, tmap_mark_from_nick (former).text);
  tmap_nick_follow (&record->key.sender, former, nick);
  tmap_record_set_table (record, table);
  tmap_store_amend (store, record);
}

void
tmap_identity_follow (TmapClient *client, TmapStore *store, const TmapLine *line, TmapTitle title, guint32 round)
{
  g_autoptr (GPtrArray) records = tmap_store_peek_all (store);
  g_autoptr (GPtrArray) ids = g_ptr_array_new_with_free_func (g_free);
  gboolean has_one = FALSE;
  for (guint i = 0; i < records->len; i++)
    {
      TmapRecord *record = records->pdata[i];
      if (!tmap_place_equal (record->key.place, line->place) || !g_utf8_validate (record->key.name, -1, NULL)
          || !g_str_equal (tmap_title_from_name (record->key.name).text, title.text))
        continue;
      if (tmap_nick_equal (record->key.sender, line->sender))
        {
          record->session.has_other_owner = !line->own && !tmap_line_is_replay (line);
          has_one = TRUE;
        }
      else if (!record->key.own)
        g_ptr_array_add (ids, g_strdup (record->id));
    }
  if (has_one || ids->len == 0 || line->own)
    return;
  g_auto (Person) person = look_up (client, line->place, line->sender);
  for (guint i = 0; i < ids->len; i++)
    {
      TmapRecord *record = tmap_store_get (store, ids->pdata[i], NULL);
      g_autoptr (TmapTable) table =
          record != NULL && is_owner (record, &person) ? tmap_record_dup_table (record, NULL) : NULL;
      /* The owner's client may have taken back a round that it thought refused. */
      if (table != NULL && tmap_table_is_used (table) && table->round <= round + 1)
        {
          hand_over (store, record, table, line->sender);
          return;
        }
    }
}

gboolean
tmap_identity_reclaim (TmapClient *client, TmapStore *store, TmapRecord *record, gboolean insist)
{
  g_autofree char *nick = record->key.own ? tmap_client_dup_nick (client, record->key.place) : NULL;
  if (nick == NULL || tmap_nick_equal (nick, record->key.sender) || (record->session.has_other_owner && !insist))
    return FALSE;
  g_autoptr (TmapTable) table = tmap_record_dup_table (record, NULL);
  if (table != NULL)
    hand_over (store, record, table, nick);
  record->session.has_other_owner = FALSE;
  return table != NULL;
}

char *
tmap_identity_dup_local (const char *nick, const char *sender)
{
  const char *bridge = strchr (sender, TMAP_BRIDGE_MARK), *theirs = strchr (nick, TMAP_BRIDGE_MARK);
  if (bridge == NULL || *nick == '\0')
    return g_strdup (nick);
  return theirs != NULL ? g_strndup (nick, theirs - nick) : g_strconcat (nick, bridge, NULL);
}
